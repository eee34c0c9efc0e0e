import { isCodePath, listed } from "@agent-card-lint/core";
import type { Changes } from "../github/changes.ts";
import type { Failure } from "../outcome.ts";
import type { WorkspaceSnapshot } from "../repository/workspace-snapshot.ts";
import type { CardFilter, Pattern } from "./card-filter.ts";
import { searchContent, searchOnDisk } from "./content-search.ts";
import { describeCards, type FoundCard } from "./find-cards.ts";
import { CardReader } from "./read-cards.ts";
import type { CardSources } from "./sources.ts";

const MOST_FETCHED_FOR_A_NOTE = 20;

interface SearchContext {
  subject: WorkspaceSnapshot;
  sources: CardSources;
  filter: CardFilter;
  /** Every file that there is. */
  files: ReadonlySet<string>;
  changes: Changes;
  touched: ReadonlySet<string>;
}

export interface Search {
  /** Every card that there is, and the changed files that may have held one. */
  cards: FoundCard[];
  hasCard: boolean;
  /** Whether a file at this path is a card's if its content says so. */
  isSearched: (path: string) => boolean;
  failures: Failure[];
  warnings: string[];
  notes: string[];
}

/** Reads no more files than it must, since each can take a request. */
async function holdsAny(cards: readonly FoundCard[], reader: CardReader): Promise<boolean> {
  if (cards.some(({ isDeclared }) => isDeclared)) return true;
  for (const card of cards) if ((await reader.read(card)).mayHoldCard) return true;
  return false;
}

/** Finds the cards by their names and by their content, as the CLI does in each folder that it is given. */
export async function searchCards({
  subject,
  sources,
  filter,
  files,
  changes,
  touched,
}: SearchContext): Promise<Search> {
  const reader = new CardReader(subject, sources, changes, touched);
  const describe = (paths: readonly string[]) => describeCards(paths, subject, filter, files, touched);
  const read = async (paths: readonly string[]) =>
    Promise.all((await describe(paths)).map((card) => reader.read(card)));
  const isMatchedCode = (path: string) => isCodePath(path) && filter.isCard(path) && !filter.isDeclared(path);

  const byName = new Set([...files].filter((path) => filter.isCard(path) && !isMatchedCode(path)));
  const others = [...files].filter((path) => !byName.has(path));
  const named = [
    ...(await describe([...byName].filter((path) => !isCodePath(path)))),
    ...(await read([...byName].filter(isCodePath))),
  ];
  const withNamedCard: Pattern[] = [];
  for (const folder of filter.inputPatterns) {
    const inside = named.filter(({ path }) => folder.matches(path));
    if (await holdsAny(inside, reader)) withNamedCard.push(folder);
  }
  const goesByContent = (folder: Pattern) =>
    filter.search === undefined
      ? filter.configPatterns.length === 0 && !withNamedCard.includes(folder)
      : filter.search === "content";
  const searched = filter.inputPatterns.filter(goesByContent);
  const isSearched = (path: string) =>
    isMatchedCode(path) || (!filter.isCard(path) && filter.isSearched(path, searched));

  const patches = new Map(changes.files.map(({ path, patch }) => [path, patch]));
  const { paths, failures, warnings } = await searchContent(others.filter(isSearched), subject, patches);
  const byContent = (await read(paths)).filter(({ mayHoldCard, isChanged }) => mayHoldCard || isChanged);
  const cards = [...named, ...byContent].sort((a, b) => (a.path < b.path ? -1 : 1));
  const hasCard = withNamedCard.length > 0 || byContent.some(({ mayHoldCard }) => mayHoldCard);

  const unsearched = filter.search === undefined ? filter.inputPatterns.filter((folder) => !goesByContent(folder)) : [];
  const isLeftOut = (path: string) => filter.isSearched(path, unsearched) && !isSearched(path);
  const { found, remote } = await searchOnDisk(others.filter(isLeftOut), subject);
  const changedCode = remote.filter((path) => touched.has(path) && isCodePath(path)).slice(0, MOST_FETCHED_FOR_A_NOTE);
  const candidates = [...found, ...(await searchContent(changedCode, subject, new Map())).paths];
  const passedOver = (await read(candidates)).filter(({ mayHoldCard }) => mayHoldCard).map(({ path }) => path);
  // Before the first card under a usual name was added, the search went by content. The card may have come from there.
  const hadNamedCard = named.some((card) => filter.isCard(sources.oldPathOf(card) ?? ""));
  const wasSearched = (path: string) =>
    !hadNamedCard && filter.configPatterns.length === 0 && isLeftOut(path) && !files.has(path);
  const note = `Not checked: the cards in ${listed(passedOver)}. Set "search" to "content" to check them too, or to "names" to leave them out.`;
  return {
    cards,
    hasCard,
    isSearched: (path) => isSearched(path) || wasSearched(path),
    failures,
    warnings,
    notes: passedOver.length > 0 ? [note] : [],
  };
}
