import type { Source } from "../json/document.ts";
import { readPastTrailingCommas } from "../edit/trailing-commas.ts";
import { readCard } from "../model/card.ts";
import { pairUp } from "./pair-up.ts";

/** A card's place before and after a change. It lacks one if it was added or deleted. */
export interface CardHistory {
  oldPath?: string;
  path?: string;
  /** For an added card, the path that git takes it to have come from. */
  likelyOldPath?: string;
}

function readAgent(source: Source | undefined): { name?: string; url?: string } {
  const card = readCard(readPastTrailingCommas(source ?? "", " "));
  const first = card?.oldInterfaces[0] ?? card?.interfaces[0];
  return { name: card?.root.text("name")?.value, url: first?.url?.value };
}

/**
 * Makes one history of a deleted card and the added one that names the same agent, those with the same URL first. Git's
 * guess comes last: cards are so alike that git pairs the wrong ones, and it misses a card that was also reformatted or
 * migrated. `read` gives the only version of a deleted or added card.
 */
export function joinRenames<T extends CardHistory>(histories: T[], read: (history: T) => Source | undefined): T[] {
  const deleted = histories.filter(({ path }) => path === undefined);
  const added = histories.filter(({ oldPath }) => oldPath === undefined);
  if (deleted.length === 0 || added.length === 0) return histories;
  const agents = new Map([...deleted, ...added].map((card) => [card, readAgent(read(card))]));
  const guessOf = (card: T) => card.oldPath ?? card.likelyOldPath;
  const nameOf = (card: T) => agents.get(card)?.name;
  const nameAndUrlOf = (card: T) => nameOf(card) && JSON.stringify(agents.get(card));
  const allOf = (card: T) => nameOf(card) && JSON.stringify([agents.get(card), guessOf(card)]);
  const { pairs } = pairUp(deleted, added, allOf, nameAndUrlOf, nameOf, guessOf);
  const paired = new Set(pairs.flat());
  return [...histories.filter((card) => !paired.has(card)), ...pairs.map(([old, { path }]) => ({ ...old, path }))];
}
