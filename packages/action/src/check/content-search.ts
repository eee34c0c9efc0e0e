import { isCodePath, MAX_BYTES, MAX_SEARCHED_BYTES, mayHoldCard, plural } from "@agent-card-lint/core";
import { attempt, type Failure } from "../attempt.ts";
import { MOST_FETCHED_FILES } from "../repository/neighbours.ts";
import type { WorkspaceSnapshot } from "../repository/workspace-snapshot.ts";

const SHORTER_THAN_A_CARD = 200;

interface Shortlist {
  /** The files whose text suggests a card. */
  paths: string[];
  /** Changed files that could not be searched. */
  failures: Failure[];
  warnings: string[];
}

const suggestsCard = (path: string, content: Uint8Array): boolean =>
  mayHoldCard(path, isCodePath(path) ? content : content.subarray(0, MAX_BYTES + 1));

/** The patch is searched too, so that a file which the change emptied of its card is still opened. */
function isShortlisted(path: string, content: Uint8Array, patches: Patches): boolean {
  if (suggestsCard(path, content)) return true;
  const patch = patches.get(path);
  if (patch !== undefined) return suggestsCard(path, Buffer.concat([content, Buffer.from(patch)]));
  // GitHub gives no patch for a large change, such as the one that empties a card.
  return patches.has(path) && !isCodePath(path) && content.length < SHORTER_THAN_A_CARD;
}

/** The patch of each changed file, where GitHub gives one. */
type Patches = ReadonlyMap<string | undefined, string | undefined>;

/** Searches the files that are in the workspace, and lists the others as `remote`. As in the CLI, a search opens no link. */
async function searchOnDisk(paths: readonly string[], subject: WorkspaceSnapshot, patches: Patches) {
  const [found, remote]: [string[], string[]] = [[], []];
  if (paths.length === 0) return { found, remote };
  const readLocal = await subject.localFiles();
  const { value: tree } = await attempt(() => subject.tree());
  for (const path of paths.filter((one) => tree?.get(one)?.kind !== "link")) {
    const content = readLocal(path, MAX_SEARCHED_BYTES);
    if (!content) remote.push(path);
    else if (isShortlisted(path, content, patches) && subject.disk.readLink(path) === undefined) found.push(path);
  }
  return { found, remote };
}

/** Searches the disk, and then the API for what the disk lacks. If that is too much, only for the changed files. */
export async function searchContent(
  paths: readonly string[],
  subject: WorkspaceSnapshot,
  patches: Patches,
): Promise<Shortlist> {
  const { found, remote } = await searchOnDisk(paths, subject, patches);
  const wanted = remote.length > MOST_FETCHED_FILES ? remote.filter((path) => patches.has(path)) : remote;
  const fetched = wanted.slice(0, MOST_FETCHED_FILES);
  const failures: Failure[] = [];
  const search = async (path: string) => {
    const { value: content, reason } = await attempt(() => subject.read(path, MAX_SEARCHED_BYTES));
    if (reason !== undefined) failures.push({ path, message: reason });
    else if (!content) failures.push({ path, message: `GitHub lists ${path}, but does not give it.` });
    else if (isShortlisted(path, content, patches)) found.push(path);
  };
  await Promise.all(fetched.map(search));

  const unsearched = (count: number, noun: string) =>
    `The search for cards left out ${plural(count, noun)} that the workspace lacks, since at most ${MOST_FETCHED_FILES} are read through the API. Check out the repository in full, or narrow the search with "files" or "exclude".`;
  const [changed, unchanged] = [wanted.length - fetched.length, remote.length - wanted.length];
  if (changed > 0) failures.push({ message: unsearched(changed, "changed file") });
  return { paths: found, failures, warnings: unchanged > 0 ? [unsearched(unchanged, "file")] : [] };
}
