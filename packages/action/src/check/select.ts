import { describeOtherLanguages, isCodePath, quotedList, UserError } from "@agent-card-lint/core";
import { attempt } from "../attempt.ts";
import type { Changes } from "../github/changes.ts";
import type { Inputs } from "../inputs.ts";
import { isUnder, routeOf, submoduleOf } from "../repository/paths.ts";
import type { Versions } from "../repository/versions.ts";
import type { CardFilter, FilesEntry } from "./card-filter.ts";
import { findUnlisted, withoutAliases, type RepositoryCard } from "./find-cards.ts";
import { searchCards, type Search } from "./search.ts";
import type { CardSources } from "./sources.ts";

export interface Selection extends Search {
  /** The cards to lint. */
  chosen: RepositoryCard[];
  isEveryCard: boolean;
  notes: string[];
}

export const touchedBy = ({ files }: Changes): Set<string> =>
  new Set(files.flatMap(({ path, oldPath }) => [path ?? [], oldPath ?? []].flat()));

/** GitHub lists the head's paths. If the base has moved a file, the test merge has that change in an unknown place. */
export async function asMerged(changes: Changes, { subject, head }: Versions): Promise<Changes> {
  if (!head) return changes;
  const merged = await subject.tree();
  const moved = changes.files.filter(({ path }) => path !== undefined && !merged.has(path));
  if (!moved[0]) return changes;
  return {
    files: changes.files.filter((file) => !moved.includes(file)),
    doubt: `The base has moved ${moved[0].path ?? ""}, which this pull request changes.`,
  };
}

function whyEveryCard(inputs: Inputs, changes: Changes, touchesConfig: boolean): string | undefined {
  if (inputs.scope === "all") return 'The input "scope" is "all".';
  if (inputs.probe) return "A probe's result does not depend on the change.";
  return changes.doubt ?? (touchesConfig ? "The config changed." : undefined);
}

/** A mistyped input would otherwise lint nothing, and pass for ever. */
function checkInputs(
  filter: CardFilter,
  files: ReadonlySet<string>,
  touched: ReadonlySet<string>,
  search: Search,
  isFilesInput: boolean,
): void {
  const paths = [...files, ...touched];
  const found = new Set(search.cards.map(({ path }) => path));
  // Code that a glob matches must hold a card, unless it is deleted or the search could not read it.
  const mayBeCard = (path: string) =>
    !isCodePath(path) || found.has(path) || !files.has(path) || search.warnings.length + search.failures.length > 0;
  for (const { written, path: start, matches } of filter.inputPatterns) {
    const hasCard =
      paths.some((path) => matches(path) && mayBeCard(path)) || search.cards.some(({ path }) => isUnder(start, path));
    if (isFilesInput && !hasCard) throw new UserError(`No card matches "${written}" in the input "files".`);
    if (!isFilesInput && start !== "." && !paths.some((path) => isUnder(start, path))) {
      throw new UserError(`The working directory ${start} holds no file of the repository.`);
    }
  }
}

function describeUnmatched(patterns: FilesEntry[]): string {
  const entries = quotedList([...new Set(patterns.map(({ written }) => written))], "or");
  return `No card matches ${entries} under "files" in the config. Correct it, or generate the card in an earlier step.`;
}

/** Chooses the cards that a change can have spoiled; in any doubt, all of them. */
export async function selectCards(
  { subject, whyUnknown }: Versions,
  sources: CardSources,
  changes: Changes,
  touchesConfig: boolean,
  filter: CardFilter,
  inputs: Inputs,
): Promise<Selection> {
  const why = whyEveryCard(inputs, changes, touchesConfig);
  const isEveryCard = why !== undefined;
  const notes = isEveryCard ? [`Every card was linted. ${why}`] : [];
  const warnings: string[] = [];

  const listing = await attempt(async () => ({ paths: await subject.list(), tree: await subject.tree() }));
  if (listing.reason !== undefined) {
    // Any changed file can be one that a card in code imports.
    const readsCode =
      filter.search === "content" ||
      [...filter.inputPatterns, ...filter.configPatterns].some(({ path }) => isCodePath(path));
    if (isEveryCard || readsCode) throw listing.error;
    warnings.push(`A card that links to a changed file, or imports one, may have been missed. ${listing.reason}`);
  }
  const changedPaths = changes.files.flatMap(({ path }) => path ?? []);
  const listed = [...(listing.value?.paths ?? []), ...changedPaths.filter((path) => !listing.value?.tree.has(path))];
  const isFilesInput = inputs.files.length > 0;
  const named = [...(isFilesInput ? filter.inputPatterns : []), ...filter.configPatterns];
  const files = new Set(listed);
  for (const path of findUnlisted(subject, named, listed)) {
    // In a checkout of another commit, the disk also has that commit's own files.
    const { realPath } = await routeOf(subject, path);
    const isInSubmodule = listing.value && submoduleOf(listing.value.tree, realPath) !== undefined;
    if (files.has(realPath) || isInSubmodule || (await subject.isLocal(realPath))) files.add(path);
  }
  const touched = touchedBy(changes);
  const search = await searchCards({ subject, sources, filter, files, changes, touched });
  const { cards } = search;
  warnings.push(...search.warnings);
  if (search.inOtherLanguages.length > 0) {
    // A warning is an annotation, which a change to other files does not deserve.
    const matters = !search.hasCard || search.inOtherLanguages.some((path) => touched.has(path));
    (matters ? warnings : notes).push(describeOtherLanguages(search.inOtherLanguages));
  }

  if (listing.value) {
    const paths = [...files];
    checkInputs(filter, files, touched, search, isFilesInput);
    const unmatched = isFilesInput ? [] : filter.lastingPatterns.filter(({ matches }) => !paths.some(matches));
    if (cards.length === 0 && whyUnknown !== undefined) {
      throw new UserError(`The workspace is no git checkout and holds no card. ${whyUnknown}`);
    }
    const { lastingPatterns } = filter;
    const listsCard = cards.some(
      ({ path, isByContent, mayHoldCard }) =>
        mayHoldCard && (isByContent || lastingPatterns.some(({ matches }) => matches(path))),
    );
    if (!isFilesInput && lastingPatterns.length > 0 && !listsCard)
      throw new UserError(describeUnmatched(lastingPatterns));
    const isInReach = ({ path }: FilesEntry) => filter.inputPatterns.some((start) => isUnder(start.path, path));
    if (unmatched.some(isInReach)) warnings.push(describeUnmatched(unmatched.filter(isInReach)));
  }
  const chosen = withoutAliases(cards).filter(({ isAffected }) => isEveryCard || isAffected);
  return { ...search, chosen, isEveryCard, notes, warnings };
}
