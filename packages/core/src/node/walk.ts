import { lstatSync, readdirSync } from "node:fs";
import { sep } from "node:path";
import type { PathTest } from "../config/card-paths.ts";
import { CONFIG_FILE_NAME } from "../contract/config.ts";
import { ignoreFilesAbove, isIgnored, trackedDespiteIgnores, withIgnoreFile, type IgnoreFiles } from "./git-ignores.ts";

/** `isPlain` is false for a link, a pipe or a device. */
export type FileTest = (path: string, isPlain: boolean) => boolean;

/** Every path here is absolute. */
export interface Searcher {
  isExcluded: PathTest;
  onConfig: (folder: string) => void;
  onFailure: (folder: string, error: unknown) => void;
}

/** Links to folders are not followed, so a loop of them cannot trap the search. */
export function walk(start: string, isWanted: FileTest, searcher: Searcher): string[] {
  const { isExcluded, onConfig, onFailure } = searcher;
  const found: string[] = [];
  const ignored: string[] = [];
  const visit = (folder: string, inherited: IgnoreFiles): void => {
    const entries = readdirSync(folder, { withFileTypes: true });
    const holds = (wanted: string) => entries.some(({ name }) => name === wanted);
    if (folder !== start && holds(".git")) {
      // A submodule has its own tracked files, and the patterns of the repository around it do not reach in.
      for (const path of walk(folder, isWanted, searcher)) found.push(path);
      return;
    }
    if (holds(CONFIG_FILE_NAME)) onConfig(folder);
    const ignoreFiles = holds(".gitignore") ? withIgnoreFile(inherited, folder) : inherited;
    const prefix = folder.endsWith(sep) ? folder : folder + sep;
    for (const entry of entries) {
      const path = prefix + entry.name;
      const isFolder = entry.isDirectory();
      if (isFolder ? entry.name === ".git" || isExcluded(path) : !isWanted(path, entry.isFile())) continue;
      if (isIgnored(ignoreFiles, path, isFolder)) ignored.push(path);
      else if (isFolder) tryVisit(path, ignoreFiles);
      else if (entry.isFile() || entry.isSymbolicLink()) found.push(path);
    }
  };
  const tryVisit = (folder: string, inherited: IgnoreFiles): void => {
    try {
      visit(folder, inherited);
    } catch (error) {
      onFailure(folder, error);
    }
  };
  tryVisit(start, ignoreFilesAbove(start));
  return [
    ...found,
    ...(ignored.length > 0
      ? trackedDespiteIgnores(start).filter((path) => isWanted(path, lstatSync(path).isFile()))
      : []),
  ].sort();
}
