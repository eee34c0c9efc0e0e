import type { Settings } from "@agent-card-lint/core";
import {
  compareFiles,
  type Change,
  type Comparison,
  type FileComparison,
  type FileHistory,
} from "@agent-card-lint/core/compare";
import { Histories, openVersion, type TrackedFile } from "@agent-card-lint/core/history";
import type { LintedCard } from "./lint-card.ts";
import { TrackedFiles, type ChangeUnderCheck } from "./tracked-files.ts";

export interface CardComparison extends FileComparison {
  /** Compares the same file across a part of the change. Without `to`, up to the version that was linted. */
  across: (from: string, to: string | undefined) => Promise<Comparison[]>;
}

/** Compares each card with its earlier version. It throws only if the earlier commit is out of reach. */
export async function compareWithEarlier(
  underCheck: ChangeUnderCheck,
  linted: readonly LintedCard[],
  settings: Settings,
): Promise<CardComparison[]> {
  const { selection, sources } = underCheck;
  const files = new TrackedFiles(underCheck);
  const cards = selection.cards.filter((card) => sources.mayDiffer(card));
  const toHeads = new Map(linted.map(({ path, toHead }) => [path, toHead]));

  async function onHeadLines(path: string, change: Change): Promise<Change> {
    const { position, imported } = change;
    const importToHead = imported && (await sources.importToHead(imported.path));
    return {
      ...change,
      position: position && (toHeads.get(path)?.(position) ?? position),
      ...(importToHead && { imported: { ...imported, position: importToHead(imported.position) } }),
    };
  }

  async function complete(comparison: FileComparison): Promise<CardComparison> {
    const { path, oldPath } = comparison;
    const card = cards.find(({ realPath }) => realPath === path);
    const readBefore = (file: TrackedFile) => openVersion(file, file.before);
    const readAt = async (commit: string) =>
      (await readBefore(files.at(card?.path ?? path, card, commit))) ??
      (oldPath === undefined ? undefined : readBefore(files.at(oldPath, undefined, commit)));
    const across: CardComparison["across"] = async (from, to) => {
      const current = files.at(path, card);
      const after = await (to === undefined ? openVersion(current, current.after) : readAt(to));
      return compareFiles([{ before: await readAt(from), after }], settings);
    };
    return {
      ...comparison,
      across,
      changes: await Promise.all(comparison.changes.map((one) => onHeadLines(path, one))),
    };
  }

  // A new card has no callers to break, and why it cannot be read is reported already.
  const isComparable = ({ before, after, likelyOldPath }: FileHistory) =>
    (before ?? likelyOldPath) !== undefined || after?.unreadable === undefined;
  const compared = await new Histories(await files.of(cards)).compare(settings, isComparable);
  const comparisons = await Promise.all(compared.map(complete));
  // A link to a card would repeat that card's changes.
  const keyOf = ({ path, card, changes, notCompared }: FileComparison) =>
    JSON.stringify([path, card, changes, notCompared]);
  return [...new Map(comparisons.map((one) => [keyOf(one), one])).values()];
}
