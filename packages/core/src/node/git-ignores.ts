import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { isCheckout, runGit } from "./git.ts";
import { ancestorsOf, pathFrom } from "./paths.ts";
import { logRead } from "./read-log.ts";

/** The ignore files that apply in a folder, outermost first. */
export type IgnoreFiles = readonly { folder: string; patterns: Ignore }[];

export function withIgnoreFile(inherited: IgnoreFiles, folder: string, name = ".gitignore"): IgnoreFiles {
  const path = join(folder, name);
  if (!existsSync(path)) return inherited;
  logRead(path);
  return [...inherited, { folder, patterns: ignore({ ignorecase: false }).add(readFileSync(path, "utf8")) }];
}

/** The ignore files between the repository's root and a folder, without that folder's own. */
export function ignoreFilesAbove(folder: string): IgnoreFiles {
  const ancestors = ancestorsOf(folder);
  const rootIndex = ancestors.findIndex(isCheckout);
  const root = ancestors[rootIndex];
  if (root === undefined) return [];
  const inherited = ancestors
    .slice(1, rootIndex + 1)
    .reduceRight((files, ancestor) => withIgnoreFile(files, ancestor), withIgnoreFile([], root, ".git/info/exclude"));
  // An ignored folder that the user names is searched all the same.
  return folder !== root && isIgnored(inherited, folder, true) ? [] : inherited;
}

export function isIgnored(files: IgnoreFiles, path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of files.toReversed()) {
    const { ignored, unignored } = patterns.test(pathFrom(folder, path) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Git does not ignore a file that it tracks, whatever the patterns say. Outside a repository there are none. */
export function trackedDespiteIgnores(folder: string): string[] {
  const { status, stdout } = runGit(folder, ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]);
  const paths = status === 0 ? stdout.toString().split("\0").filter(Boolean) : [];
  return paths.map((path) => join(folder, path)).filter((path) => existsSync(path));
}
