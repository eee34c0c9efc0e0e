import type { Settings } from "@agent-card-lint/core";
import {
  compareCards,
  joinRenames,
  notCompared,
  type CardHistory,
  type Comparison,
  type FileComparison,
} from "@agent-card-lint/core/compare";
import { attempt, type Attempt } from "../attempt.ts";
import type { Changes } from "../github/changes.ts";
import type { Versions } from "../repository/versions.ts";
import type { CardFilter } from "./card-filter.ts";
import type { FoundCard } from "./find-cards.ts";
import type { LintedCard } from "./lint-card.ts";
import type { CardSources } from "./sources.ts";

export interface CardComparison extends FileComparison {
  /** Compares the same card across a part of the change. Without `to`, up to the version that was linted. */
  across: (from: string, to: string | undefined) => Promise<Comparison>;
}

export interface CompareContext {
  /** Every card that there is. */
  cards: readonly FoundCard[];
  linted: readonly LintedCard[];
  changes: Changes;
  versions: Versions;
  sources: CardSources;
  filter: CardFilter;
  settings: Settings;
}

type Content = Uint8Array | undefined;

interface History extends CardHistory {
  /** The content at `oldPath`. */
  before?: Attempt<Content>;
}

/** Each card that may have changed. One that moved is listed twice, as deleted and as added. */
async function findHistories({ cards, changes, versions, sources, filter }: CompareContext): Promise<History[]> {
  const oldFiles = changes.doubt ? await (await versions.earlier()).list() : undefined;
  const present = cards
    .filter((card) => sources.mayDiffer(card))
    .map((card): CardHistory => {
      const [{ path }, oldPath] = [card, sources.oldPathOf(card)];
      // A path that leads through a link or a submodule is in no commit's list.
      const isListable = path === card.realPath && !card.isInSubmodule;
      const wasThere = oldFiles && isListable ? oldFiles.has(path) : oldPath === path;
      return wasThere ? { oldPath: path, path } : { path, likelyOldPath: oldPath };
    });
  const surviving = new Set(cards.map(({ path }) => path));
  const oldPaths = oldFiles ?? changes.files.flatMap(({ oldPath }) => oldPath ?? []);
  const gone = [...oldPaths].filter((path) => !surviving.has(path) && filter.isCard(path));
  return Promise.all(
    [...present, ...gone.map((oldPath) => ({ oldPath }))].map(async (history) => {
      const { oldPath } = history;
      return oldPath === undefined ? history : { ...history, before: await attempt(() => sources.earlier(oldPath)) };
    }),
  );
}

/** Compares each card with its earlier version. It throws only if the earlier commit is out of reach. */
export async function compareWithEarlier(context: CompareContext): Promise<CardComparison[]> {
  const { cards, linted, sources, filter, settings } = context;
  const subjects = new Map(linted.map(({ path, subject }) => [path, subject]));
  const foreign = new Set(linted.filter(({ isForeign }) => isForeign).map(({ path }) => path));
  const present = new Map(cards.map((card) => [card.path, { ...card, after: subjects.get(card.realPath) }]));
  const cardOf = ({ path = "" }: History) => present.get(path);

  async function compareHistory(history: History): Promise<CardComparison[]> {
    const { oldPath, path = oldPath ?? "", before } = history;
    const card = cardOf(history);
    const file = card?.file ?? filter.describe(path, new Set());

    const compareWithLinted = async (earlier: Content): Promise<Comparison> => {
      if (!card) return compareCards(earlier, undefined, settings, file);
      const { after } = card;
      if (!after) return notCompared("The new card could not be read.");
      const baseline = await attempt(() => sources.baseline(card, earlier, after.content));
      if (baseline.reason !== undefined) return notCompared(baseline.reason);
      const comparison = compareCards(baseline.value, after.content, settings, file);
      const changes = comparison.changes.map((one) => ({
        ...one,
        position: one.position && after.toHead(one.position),
      }));
      return { ...comparison, changes };
    };
    const readAt = async (commit: string) =>
      (await sources.earlier(path, commit)) ?? (await sources.earlier(oldPath ?? path, commit));
    const across: CardComparison["across"] = async (from, to) =>
      to === undefined
        ? compareWithLinted(await readAt(from))
        : compareCards(await readAt(from), await readAt(to), settings, file);

    if (card && foreign.has(card.realPath)) return [];
    const comparison =
      before?.reason === undefined
        ? await compareWithLinted(before?.value)
        : notCompared(`The old card could not be read. ${before.reason}`);
    // A new card has no callers to break, and why it cannot be read is reported already.
    if (oldPath === undefined && !card?.isGenerated && comparison.notCompared !== undefined) return [];
    return [{ ...comparison, across, path: card?.realPath ?? path, ...(oldPath !== path && { oldPath }) }];
  }

  const histories = await findHistories(context);
  const joined = joinRenames(histories, (history) => history.before?.value ?? cardOf(history)?.after?.content);
  const comparisons = (await Promise.all(joined.map(compareHistory))).flat();
  // A link to a card would repeat that card's changes.
  const distinct = new Map(comparisons.map((one) => [JSON.stringify([one.path, one.changes, one.notCompared]), one]));
  return [...distinct.values()].filter(({ isForeign }) => !isForeign);
}
