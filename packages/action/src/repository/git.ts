import { join } from "node:path";
import { parseTree, runGit, type GitTree } from "@agent-card-lint/core/node";

export interface Commit {
  sha: string;
  parents: string[];
}

/** Runs a read-only command. There is no output if git is missing, or fails. */
function git(root: string, args: string[], input?: string): Buffer | undefined {
  // In a container the checkout has another owner, and git then takes it only by name. Old versions ignore `-c safe.directory`.
  const { status, stdout } = runGit(root, [`--git-dir=${join(root, ".git")}`, `--work-tree=${root}`, ...args], {
    input,
  });
  return status === 0 ? stdout : undefined;
}

/** Reads the raw object, which names its parents even in a shallow clone. */
export function readCommit(root: string, name: string): Commit | undefined {
  const [header = ""] = git(root, ["cat-file", "--batch"], `${name}\n`)?.toString().split("\n\n") ?? [];
  const sha = /^([\da-f]+) commit /.exec(header)?.[1];
  return sha === undefined ? undefined : { sha, parents: header.match(/(?<=^parent )[\da-f]+$/gm) ?? [] };
}

/** The commit that was checked out, before any that earlier steps made on top of it. */
export function lastFetchedCommit(root: string): Commit | undefined {
  const log =
    git(root, ["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", "HEAD", "--"])?.toString() ?? "";
  const madeHere = new Set(log.match(/^[\da-f]+(?= commit(?: \(amend\))?:)/gm));
  const sha = log.match(/^[\da-f]+/gm)?.find((visited) => !madeHere.has(visited));
  return sha === undefined ? undefined : readCommit(root, sha);
}

export function readTree(root: string, commit: string): GitTree | undefined {
  const listing = git(root, ["ls-tree", "-r", "-z", commit]);
  return listing && parseTree(listing.toString());
}

/** The files that git tracks, and those that it would not ignore. */
export function unignoredFiles(root: string): string[] | undefined {
  const paths = git(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"])?.toString().split("\0");
  return paths?.filter((path) => path !== "" && !path.endsWith("/"));
}

export const readCommittedFile = (root: string, commit: string, path: string): Uint8Array | undefined =>
  git(root, ["cat-file", "blob", `${commit}:${path}`]);
