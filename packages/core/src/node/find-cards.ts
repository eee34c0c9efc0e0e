import { readdirSync, statSync } from "node:fs";
import { resolve, sep } from "node:path";
import { cardPathsOf, matchGlobs, type PathTest } from "../config/card-paths.ts";
import { CONFIG_FILE_NAME } from "../contract/config.ts";
import { UserError } from "../user-error.ts";
import { describeSystemError } from "./files.ts";
import { ignoreFilesAbove, isIgnored, trackedDespiteIgnores, withIgnoreFile, type IgnoreFiles } from "./git-ignores.ts";
import { pathFrom } from "./paths.ts";
import type { Project } from "./project.ts";
import { splitGlob } from "./split-glob.ts";

export interface FoundCards {
  /** Absolute paths, each with whether a search found it. */
  files: Map<string, boolean>;
  /** One line for each folder that could not be searched. */
  failures: string[];
  /** The absolute paths of the config files that a search passed outside the project's own folder. */
  otherConfigs: Set<string>;
}

/** Every path here is absolute. */
interface Searcher {
  isExcluded: PathTest;
  onConfig: (folder: string) => void;
  onFailure: (folder: string, error: unknown) => void;
}

/** Links to folders are not followed, so a loop of them cannot trap the search. */
function search(start: string, isWanted: PathTest, searcher: Searcher): string[] {
  const { isExcluded, onConfig, onFailure } = searcher;
  const found: string[] = [];
  const ignored: string[] = [];
  const visit = (folder: string, inherited: IgnoreFiles): void => {
    const entries = readdirSync(folder, { withFileTypes: true });
    const holds = (wanted: string) => entries.some(({ name }) => name === wanted);
    if (folder !== start && holds(".git")) {
      // A submodule has its own tracked files, and the patterns of the repository around it do not reach in.
      for (const path of search(folder, isWanted, searcher)) found.push(path);
      return;
    }
    if (holds(CONFIG_FILE_NAME)) onConfig(folder);
    const ignoreFiles = holds(".gitignore") ? withIgnoreFile(inherited, folder) : inherited;
    const prefix = folder.endsWith(sep) ? folder : folder + sep;
    for (const entry of entries) {
      const path = prefix + entry.name;
      const isFolder = entry.isDirectory();
      if (isFolder ? entry.name === ".git" || isExcluded(path) : !isWanted(path)) continue;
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
  return [...found, ...(ignored.length > 0 ? trackedDespiteIgnores(start).filter(isWanted) : [])].sort();
}

function kindAt(path: string): "folder" | "file" | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && (stats.isDirectory() ? "folder" : "file");
  } catch {
    // Something is there, and reading it will say what is wrong with it.
    return "file";
  }
}

const LEFT_OUT = "outside what is excluded or ignored by git";

/** Resolves files, folders and globs. A named file is taken whatever its name; a search obeys the config and git. */
export function findCards(patterns: readonly string[], cwd: string, { folder, config }: Project): FoundCards {
  const cardPaths = cardPathsOf(config);
  const isCard: PathTest = (path) => cardPaths.isCard(pathFrom(folder, path));
  const files = new Map<string, boolean>();
  const failures: string[] = [];
  const otherConfigs = new Set<string>();
  const searcher: Searcher = {
    isExcluded: (path) => cardPaths.isExcluded(pathFrom(folder, path)),
    onConfig(path) {
      // One in the working directory is either in use, or set aside on purpose.
      if (path !== cwd && pathFrom(folder, path) !== "") otherConfigs.add(resolve(path, CONFIG_FILE_NAME));
    },
    onFailure(path, error) {
      failures.push(`Cannot search ${pathFrom(cwd, path) || "."}: ${describeSystemError(error)}.`);
    },
  };

  const expand = (pattern: string): string[] => {
    const path = resolve(cwd, pattern);
    if (kindAt(path) === "folder") {
      const cards = search(path, isCard, searcher);
      const names = config.files?.join(", ") ?? "agent-card.json and the other usual names";
      if (cards.length > 0 || failures.length > 0) return cards;
      throw new UserError(
        `No agent card found in ${pattern} (looked for ${names}, ${LEFT_OUT}). Name the file to lint it.`,
      );
    }
    const split = splitGlob(pattern, cwd);
    const hint = /^[\w.-]+:\d+(?:\/|$)/.test(pattern) ? ". A URL starts with http:// or https://." : "";
    if (!split) throw new UserError(`No such file or folder: ${pattern}${hint}`);
    const { start, glob } = split;
    const matches = matchGlobs([glob]);
    const isWanted: PathTest = (file) => matches(pathFrom(start, file)) && !searcher.isExcluded(file);
    const cards = kindAt(start) === "folder" ? search(start, isWanted, searcher) : [];
    if (cards.length === 0) throw new UserError(`No file matches ${pattern} (${LEFT_OUT}).`);
    return cards;
  };

  for (const pattern of patterns) {
    const path = resolve(cwd, pattern);
    if (kindAt(path) === "file") files.set(path, false);
    else for (const card of expand(pattern)) files.set(card, files.get(card) ?? true);
  }
  return { files, failures, otherConfigs };
}
