import { isCodePath, MAX_BYTES, seemsToBuildCard } from "@agent-card-lint/core";
import type { Failure } from "../attempt.ts";
import type { Changes } from "../github/changes.ts";
import type { WorkspaceSnapshot } from "../repository/workspace-snapshot.ts";
import type { CardFilter } from "./card-filter.ts";
import { searchContent } from "./content-search.ts";
import { describeCards, type RepositoryCard } from "./find-cards.ts";
import { CardReader } from "./read-cards.ts";
import type { CardSources } from "./sources.ts";

interface SearchInput {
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
  cards: RepositoryCard[];
  hasCard: boolean;
  /** Whether a file at this path is opened to look for a card. */
  isSearched: (path: string) => boolean;
  /** The files that build a card in a language that is not read. */
  inOtherLanguages: string[];
  failures: Failure[];
  warnings: string[];
}

/** Reads no more files than it must, since each can cost an API request. */
async function holdsAny(cards: readonly RepositoryCard[], reader: CardReader): Promise<boolean> {
  if (cards.some(({ isDeclared }) => isDeclared)) return true;
  for (const card of cards) if ((await reader.read(card)).mayHoldCard) return true;
  return false;
}

/** They are only named, which is not worth an API request for each. So only the workspace is searched. */
async function buildingCards(paths: readonly string[], subject: WorkspaceSnapshot): Promise<string[]> {
  if (paths.length === 0) return [];
  const readLocal = await subject.localFiles();
  return paths.filter((path) => seemsToBuildCard(readLocal(path, MAX_BYTES) ?? ""));
}

/** Finds the cards by their names and by their content, as the CLI does in each folder that it is given. */
export async function searchCards({ subject, sources, filter, files, changes, touched }: SearchInput): Promise<Search> {
  const reader = new CardReader(subject, sources, changes, touched);
  const describe = (paths: readonly string[]) => describeCards(paths, subject, filter, files, touched);
  const read = async (paths: readonly string[]) =>
    Promise.all((await describe(paths)).map((card) => reader.read(card)));
  const isSearched = filter.contentTestAmong([...files, ...touched]);

  const patches = new Map(changes.files.map(({ path, patch }) => [path, patch]));
  const { paths, failures, warnings } = await searchContent([...files].filter(isSearched), subject, patches);
  const byName = [...files].filter((path) => filter.isCard(path) && !isSearched(path));
  const named = [
    ...(await describe(byName.filter((path) => !isCodePath(path)))),
    ...(await read(byName.filter(isCodePath))),
  ];
  const byContent = (await read(paths)).filter(({ mayHoldCard, isChanged }) => mayHoldCard || isChanged);
  const sorted = [...named, ...byContent].sort((a, b) => (a.path < b.path ? -1 : 1));
  const cards = await Promise.all(sorted.map((card) => reader.withSdkChange(card)));
  const hasCard = byContent.some(({ mayHoldCard }) => mayHoldCard) || (await holdsAny(named, reader));
  const inOtherLanguages = await buildingCards(filter.inOtherLanguages(files), subject);
  return { cards, hasCard, isSearched, inOtherLanguages, failures, warnings };
}
