import type { CardContext } from "../contract/rule.ts";
import { findProjectSdk, type ProjectSdk } from "../sdk/project-sdk.ts";

/** A card with what decides its migration: the user's settings, and the project around it. */
export type CardInProject = Pick<CardContext, "card" | "settings" | "file">;

/**
 * The project's SDK, where it is of 0.x and so needs the card's v0.3 layout. The `url` may be blank or absent, for the
 * server to fill in. A stated `target` or `migrateTo` overrides the SDK, and then no manifest is read.
 */
export function findOldSdk({ card, settings, file }: CardInProject): ProjectSdk | undefined {
  if (settings.target !== undefined || settings.migrateTo !== undefined) return undefined;
  if (card.interfaces.length > 0 && !card.root.member("url")) return undefined;
  const sdk = findProjectSdk(file.repository);
  return sdk?.generation === "0.x" ? sdk : undefined;
}
