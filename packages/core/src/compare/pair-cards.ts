import type { CardVersion, FileHistory, FileVersion } from "./file-version.ts";
import { pairUp, type PairingKey } from "./pair-up.ts";
import { fingerprint } from "./values.ts";

/** A card of a file. A file that cannot be read stands for whatever cards it holds, and has no `version`. */
export interface CardInFile {
  holder: FileVersion;
  history: FileHistory;
  version?: CardVersion;
}

/** One card before and after a change. It lacks one side if it was added or removed. */
export interface CardPair {
  before?: CardInFile;
  after?: CardInFile;
}

type CardKey = PairingKey<CardInFile>;

const contentOf: CardKey = ({ version }) => version && fingerprint(version.card.root.node.value);
const variableOf: CardKey = ({ version }) => version?.source.name;
const nameOf: CardKey = ({ version }) => version?.card.root.text("name")?.value;
const urlOf: CardKey = ({ version }) => (version?.card.oldInterfaces[0] ?? version?.card.interfaces[0])?.url?.value;
const oldPathOf: CardKey = ({ holder, history }) => (holder === history.before ? holder.path : history.likelyOldPath);

function skillsOf({ version }: CardInFile): string | undefined {
  const ids = version?.card.skills.flatMap(({ id }) => id?.value ?? []) ?? [];
  return ids.length > 0 ? JSON.stringify(ids.sort()) : undefined;
}

/** Matches where the first key does, and the others are equal or both lacking. */
const allOf =
  (first: CardKey, ...others: CardKey[]): CardKey =>
  (card) =>
    first(card) && JSON.stringify([first, ...others].map((key) => key(card)));

function cardsOf(history: FileHistory, holder: FileVersion | undefined): CardInFile[] {
  if (!holder) return [];
  if (holder.unreadable !== undefined) return [{ holder, history }];
  return holder.cards.map((version) => ({ holder, history, version }));
}

function pairWithinFile(history: FileHistory) {
  const [before, after] = [cardsOf(history, history.before), cardsOf(history, history.after)];
  const [[old], [current]] = [before, after];
  const isUnreadable = history.before?.unreadable !== undefined || history.after?.unreadable !== undefined;
  if (old && current && (isUnreadable || before.length + after.length === 2)) {
    return { pairs: [{ before: old, after: current }], removed: [], added: [] };
  }
  const keys = [allOf(variableOf, nameOf, urlOf), contentOf, allOf(nameOf, variableOf), allOf(nameOf, urlOf), nameOf];
  const { pairs, removed, added } = pairUp(before, after, ...keys, variableOf, skillsOf, urlOf);
  return { pairs: pairs.map(([before, after]) => ({ before, after })), removed, added };
}

/**
 * Finds each card's earlier version: in the same file, or else among the cards that other files lost. Git's guess at a
 * rename comes last: cards are so alike that git pairs the wrong ones, and it misses one that was also reformatted.
 */
export function pairCards(histories: readonly FileHistory[]): CardPair[] {
  const inFiles = histories.map(pairWithinFile);
  const { pairs, removed, added } = pairUp(
    inFiles.flatMap((file) => file.removed),
    inFiles.flatMap((file) => file.added),
    allOf(nameOf, urlOf, oldPathOf),
    allOf(nameOf, urlOf),
    nameOf,
    allOf(oldPathOf, variableOf),
    oldPathOf,
  );
  return [
    ...inFiles.flatMap((file) => file.pairs),
    ...pairs.map(([before, after]) => ({ before, after })),
    ...removed.map((before) => ({ before })),
    ...added.map((after) => ({ after })),
  ];
}
