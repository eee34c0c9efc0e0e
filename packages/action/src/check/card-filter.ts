import { posix } from "node:path";
import {
  cardPathsOf,
  currentPathBeside,
  DEFAULT_FILES,
  isCodePath,
  isOldCardPath,
  matchGlobs,
  otherLanguageOf,
  searchModeOf,
  SearchScope,
  type CardFile,
  type SearchMode,
} from "@agent-card-lint/core";
import { foldersOf } from "@agent-card-lint/core/node";
import type { Inputs } from "../inputs.ts";
import { isUnder, leadsOutside, relativeTo, resolveInside } from "../repository/paths.ts";
import type { CommittedConfig } from "./project.ts";

/** An entry of `files`, in the input or in the config. */
export interface FilesEntry {
  written: string;
  /** From the repository's root, as is the path that `matches` takes. */
  path: string;
  matches: (path: string) => boolean;
}

function configPatternsOf({ folder, settings: { config } }: CommittedConfig): FilesEntry[] {
  return (config.files ?? []).flatMap((written) => {
    const { isCard } = cardPathsOf({ ...config, files: [written] });
    const path = posix.join(folder, written).replace(/\/$/, "");
    return leadsOutside(path) ? [] : { written, path, matches: (candidate) => isCard(relativeTo(folder, candidate)) };
  });
}

/** Decides which paths are cards, as the CLI does with the files, folders and globs that it is given. */
export class CardFilter {
  /** Without the input `files`, the working directory. */
  readonly inputPatterns: FilesEntry[];
  readonly configPatterns: FilesEntry[];
  /** Those of the config that holds after the merge. */
  readonly lastingPatterns: FilesEntry[];
  readonly search: SearchMode;
  readonly #isExcluded: (path: string) => boolean;

  /** `proposed` is a pull request's config that the run does not obey. It can add cards, and take none away. */
  constructor(
    private readonly project: CommittedConfig,
    workingFolder: string,
    { files, search }: Pick<Inputs, "files" | "search">,
    proposed?: CommittedConfig,
  ) {
    const { isExcluded } = cardPathsOf(project.settings.config);
    const projects = proposed ? [project, proposed] : [project];
    const tests = projects.map(({ folder, settings }) => ({ folder, ...cardPathsOf(settings.config) }));
    this.#isExcluded = (path) => isExcluded(relativeTo(project.folder, path));
    const modes = projects.map(({ settings }) => searchModeOf(settings.config));
    this.search = search ?? (modes.includes("content") ? "content" : "names");
    this.configPatterns = projects.flatMap(configPatternsOf);
    this.lastingPatterns = configPatternsOf(proposed ?? project);
    this.inputPatterns = (files.length > 0 ? files : ["."]).map((written) => {
      const start = resolveInside(workingFolder, written);
      const matchesGlob = matchGlobs([relativeTo(workingFolder, start) || "."]);
      const matches = (path: string) => {
        if (isUnder(start, path)) return tests.some(({ folder, isCard }) => isCard(relativeTo(folder, path)));
        if (path === start) return true;
        return matchesGlob(relativeTo(workingFolder, path)) && !this.#isExcluded(path);
      };
      return { written, path: start, matches };
    });
  }

  readonly isCard = (path: string): boolean => this.inputPatterns.some(({ matches }) => matches(path));

  #scopesAmong(paths: Iterable<string>): SearchScope[] {
    const folders = foldersOf(paths);
    const files = { list: (folder: string) => [...(folders.get(folder) ?? [])] };
    const config = { ...this.project.settings.config, search: this.search };
    const toProjectPath = (path: string) => relativeTo(this.project.folder, path);
    return this.inputPatterns.map(
      ({ path }) => new SearchScope(config, { files, folder: path === "." ? "" : path, toProjectPath }),
    );
  }

  /** The files that a search by content would open, if their language could be read. */
  inOtherLanguages(paths: ReadonlySet<string>): string[] {
    const candidates = [...paths].filter(otherLanguageOf);
    const scopes = candidates.length > 0 ? this.#scopesAmong(paths) : [];
    return candidates.filter((path) => scopes.some((scope) => scope.isInOtherLanguage(path)));
  }

  /** Tests whether a file is opened to look for a card. `paths` are all that there are. */
  contentTestAmong(paths: Iterable<string>): (path: string) => boolean {
    const scopes = this.#scopesAmong(paths);
    return (path) =>
      this.isCard(path)
        ? isCodePath(path) && !this.isDeclared(path)
        : scopes.some((scope) => scope.matchOf(path) === "content");
  }

  /**
   * Whether a file must hold a card. That is not so for `agent.json`, a name that other protocols use too, nor for the
   * code that a glob matches.
   */
  isDeclared(path: string): boolean {
    if (this.#isNamedByInput(path)) return true;
    if (isCodePath(path)) return this.configPatterns.some((pattern) => pattern.path === path);
    if (!isOldCardPath(path)) return this.isCard(path);
    const ownEntries = this.configPatterns.filter(({ written }) => !DEFAULT_FILES.includes(written));
    return matchGlobs(ownEntries.map((entry) => entry.path))(path);
  }

  /** What the rules need to know about a card. `files` are those of its commit. */
  describe(path: string, files: ReadonlySet<string>): CardFile {
    return {
      path: relativeTo(this.project.folder, path),
      isDiscovered: isCodePath(path) ? !this.isDeclared(path) : !this.#isNamedByInput(path),
      ...(isOldCardPath(path) && { hasCurrentNameBeside: files.has(currentPathBeside(path)) }),
    };
  }

  #isNamedByInput(path: string): boolean {
    return this.inputPatterns.some((pattern) => pattern.path === path);
  }
}
