import type { AnalysedCard } from "../contract/analysis.ts";
import type { ProjectSdk } from "../sdk/project-sdk.ts";
import type { Target } from "../spec/versions.ts";

export interface CardWithSdk extends AnalysedCard {
  sdk: ProjectSdk | undefined;
}

function targetOf({ source, card, sdk }: CardWithSdk): Target | "unstated" | undefined {
  if (source.framework !== undefined) return "unstated";
  if (source.layout) return source.layout;
  if (!card) return undefined;
  if (card.target === "dual" || card.interfaces.length > 0) return card.target;
  if (card.oldInterfaces.length === 0 && !source.unknowns) return undefined;
  // A card in the old layout says that its server speaks 0.3, and only a 1.x SDK says otherwise.
  // Then the target "1.0" would let a plain fix drop the fields that its v0.3 clients read.
  return sdk?.generation === "1.x" ? "unstated" : "0.3";
}

/** The layout that a repository's servers speak. None where its cards differ, so that each is held to its own. */
export function fittingTarget(cards: CardWithSdk[], projectSdk: ProjectSdk | undefined): Target | undefined {
  // A card that an SDK's class builds keeps that SDK's layout under any target.
  const untyped = cards.filter(({ source }) => !source.layout);
  const targets = new Set((untyped.length > 0 ? untyped : cards).flatMap((card) => targetOf(card) ?? []));
  const [target] = targets;
  if (targets.size > 1 || target === "unstated") return undefined;
  return target ?? (projectSdk?.generation === "0.x" ? "0.3" : "1.0");
}
