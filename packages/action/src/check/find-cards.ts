import { currentPathBeside, isCodePath, isOldCardPath, type CardFile } from "@agent-card-lint/core";
import { attempt } from "../attempt.ts";
import { routeOf, submoduleOf, touchedOn } from "../repository/paths.ts";
import type { WorkspaceSnapshot } from "../repository/workspace-snapshot.ts";
import type { CardFilter, FilesEntry } from "./card-filter.ts";

const WILDCARD = /[*?[{(]/;

export interface RepositoryCard {
  path: string;
  /** Where its content is, which for a link is another path. */
  realPath: string;
  file: CardFile;
  isInSubmodule: boolean;
  /** Whether it must be a card whatever it holds, and so cannot be another protocol's file. */
  isDeclared: boolean;
  /** Whether it was found by its content, and not by its name. */
  isByContent: boolean;
  /** False for a file that is known to hold no card, though it may have held one before the change. */
  mayHoldCard: boolean;
  /** Whether an earlier step wrote its content. No list of changes covers that. */
  isGenerated: boolean;
  /** Whether the change touches it, a link or submodule on the way to its content, or a file that it rests on, now or before. */
  isChanged: boolean;
  /** Whether it can differ though `isChanged` is false: its manifest changed, or an earlier step wrote an import. */
  hasChangedContext?: boolean;
  /** Whether its findings can differ from those of the earlier commit. */
  isAffected: boolean;
}

/**
 * The files on disk that the patterns name, though git ignores them. A folder or `**` would reach into virtual
 * environments and build output, so it is searched only if it matches nothing that is `listed`.
 */
export function findUnlisted(subject: WorkspaceSnapshot, patterns: FilesEntry[], listed: readonly string[]): string[] {
  return patterns.flatMap(({ path, matches }) => {
    const parts = path.split("/");
    const fixedParts = parts.findIndex((part) => WILDCARD.test(part));
    const isDeep = fixedParts < 0 || path.includes("**");
    if (isDeep && subject.listsNewFiles && listed.some(matches)) return [];
    const start = fixedParts < 0 ? path : parts.slice(0, fixedParts).join("/") || ".";
    return subject.disk.filesAt(start, isDeep ? Infinity : parts.length - fixedParts).filter(matches);
  });
}

/** Works out how the change and the earlier steps bear on each of the `paths`. `files` are all that there are. */
export async function describeCards(
  paths: readonly string[],
  subject: WorkspaceSnapshot,
  filter: CardFilter,
  files: ReadonlySet<string>,
  touched: ReadonlySet<string>,
): Promise<RepositoryCard[]> {
  const cards: RepositoryCard[] = [];
  const { value: tree } = await attempt(() => subject.tree());
  for (const path of paths.toSorted()) {
    const route = await routeOf(subject, path);
    const file = filter.describe(path, files);
    const isChanged = touchedOn(route, touched).length > 0;
    const isGenerated = await subject.isWritten(route.realPath);
    const hasNewLink = (await Promise.all(route.links.map((link) => subject.isWritten(link)))).includes(true);
    const lostItsSuccessor = isOldCardPath(path) && !file.hasCurrentNameBeside && touched.has(currentPathBeside(path));
    const isAffected = isChanged || isGenerated || hasNewLink || lostItsSuccessor;
    const isDeclared = filter.isDeclared(path);
    const isByContent = isCodePath(path) ? !isDeclared : !filter.isCard(path);
    const { realPath } = route;
    const isInSubmodule = tree !== undefined && submoduleOf(tree, realPath) !== undefined;
    cards.push({
      path,
      realPath,
      file,
      isInSubmodule,
      isDeclared,
      isByContent,
      mayHoldCard: true,
      isGenerated,
      isChanged,
      isAffected,
    });
  }
  return cards;
}

/** One card for each content, so that a link to another card does not repeat its findings. */
export function withoutAliases(cards: readonly RepositoryCard[]): RepositoryCard[] {
  const byContent = new Map<string, RepositoryCard>();
  for (const card of cards) {
    const other = byContent.get(card.realPath) ?? card;
    byContent.set(card.realPath, {
      ...(card.path === card.realPath ? card : other),
      isDeclared: card.isDeclared || other.isDeclared,
      isChanged: card.isChanged || other.isChanged,
      hasChangedContext: card.hasChangedContext === true || other.hasChangedContext,
      isAffected: card.isAffected || other.isAffected,
    });
  }
  return [...byContent.values()];
}
