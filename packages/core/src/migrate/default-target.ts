// What becomes of a card when the user states no `target`. See docs/migrating.md.
import type { CardContext } from "../contract/rule.ts";
import { saysV1 } from "../model/card.ts";
import { isV1 } from "../model/interfaces.ts";
import { findProjectSdk, type ProjectSdk } from "../sdk/project-sdk.ts";
import type { Target } from "../spec/versions.ts";

/** A card with what decides its migration: the user's settings, and the project around it. */
export type CardInProject = Pick<CardContext, "card" | "settings" | "file">;

const isUnstated = ({ settings }: CardInProject): boolean =>
  settings.target === undefined && settings.migrateTo === undefined;

/**
 * The project's SDK, where it is of 0.x and so needs the card's v0.3 layout. The `url` may be blank or absent, for the
 * server to fill in. A stated `target` or `migrateTo` overrides the SDK, and then no manifest is read.
 */
export function findOldSdk(context: CardInProject): ProjectSdk | undefined {
  const { root } = context.card;
  if (!isUnstated(context) || (root.field("supportedInterfaces") && !root.member("url"))) return undefined;
  const sdk = findProjectSdk(context.file.repository);
  return sdk?.generation === "0.x" ? sdk : undefined;
}

/** Whether the v0.3 layout stays, because nothing says that the card's server and clients have left it. */
export const keepsOldLayout = (context: CardInProject): boolean =>
  isUnstated(context) && context.card.interfaces.length === 0 && !saysV1(context.card);

/** The layout that a card is held to, where neither the config nor an SDK's class states one. */
export function defaultTarget(context: CardInProject): Target {
  const { card, settings } = context;
  if (settings.migrateTo !== undefined) return card.interfaces.some(isV1) ? card.target : "1.0";
  if (card.target === "dual" || !findOldSdk(context)) return card.target;
  return card.interfaces.length > 0 ? "dual" : "0.3";
}
