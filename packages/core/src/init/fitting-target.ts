import type { AnalysedCard } from "../contract/analysis.ts";
import type { ProjectSdk } from "../sdk/project-sdk.ts";
import type { Target } from "../spec/versions.ts";

export interface CardWithSdk extends AnalysedCard {
  sdk: ProjectSdk | undefined;
}

function targetOf({ source, card, sdk }: CardWithSdk): Target | "unstated" | undefined {
  if (source.framework !== undefined) return "unstated";
  // Under SDK 1.x, no target fits a card in the old layout: "0.3" contradicts the SDK, and "1.0" would let a plain fix
  // drop the fields that its v0.3 clients read.
  const forOldLayout = sdk?.generation === "1.x" ? "unstated" : "0.3";
  if (source.layout) return source.layout === "0.3" ? forOldLayout : source.layout;
  if (!card) return undefined;
  if (card.target === "dual" || card.interfaces.length > 0) return card.target;
  return card.oldInterfaces.length > 0 || source.unknowns ? forOldLayout : undefined;
}

/** The layout that a repository's servers speak. None where its cards differ or nothing tells, so that each is held to its own. */
export function fittingTarget(cards: CardWithSdk[], projectSdk: ProjectSdk | undefined): Target | undefined {
  // A card that an SDK's class builds keeps that SDK's layout under any target.
  const untyped = cards.filter(({ source }) => !source.layout);
  const targets = new Set((untyped.length > 0 ? untyped : cards).flatMap((card) => targetOf(card) ?? []));
  const [target] = targets;
  if (targets.size > 1 || target === "unstated") return undefined;
  return target ?? (projectSdk?.generation === "0.x" ? "0.3" : undefined);
}
