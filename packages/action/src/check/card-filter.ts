import { posix } from "node:path";
import {
  cardPathsOf,
  currentPathBeside,
  DEFAULT_FILES,
  isOldCardPath,
  matchGlobs,
  type CardFile,
} from "@agent-card-lint/core";
import { isUnder, leadsOutside, relativeTo, resolveInside } from "../repository/paths.ts";
import type { Project } from "./project.ts";

/** An entry of `files`, in the input or in the config. */
export interface Pattern {
  written: string;
  /** From the repository's root, as is the path that `matches` takes. */
  path: string;
  matches: (path: string) => boolean;
}

function configPatternsOf({ folder, settings: { config } }: Project): Pattern[] {
  return (config.files ?? []).flatMap((written) => {
    const { isCard } = cardPathsOf({ ...config, files: [written] });
    const path = posix.join(folder, written).replace(/\/$/, "");
    return leadsOutside(path) ? [] : { written, path, matches: (candidate) => isCard(relativeTo(folder, candidate)) };
  });
}

/** Decides which paths are cards, as the CLI does with the files, folders and globs that it is given. */
export class CardFilter {
  /** Without the input `files`, the working directory. */
  readonly inputPatterns: Pattern[];
  readonly configPatterns: Pattern[];
  /** Those of the config that holds after the merge. */
  readonly lastingPatterns: Pattern[];

  /** `proposed` is a pull request's config that the run does not obey. It can add cards, and take none away. */
  constructor(
    private readonly project: Project,
    workingFolder: string,
    files: readonly string[],
    proposed?: Project,
  ) {
    const { isExcluded } = cardPathsOf(project.settings.config);
    const projects = proposed ? [project, proposed] : [project];
    const tests = projects.map(({ folder, settings }) => ({ folder, ...cardPathsOf(settings.config) }));
    this.configPatterns = projects.flatMap(configPatternsOf);
    this.lastingPatterns = configPatternsOf(proposed ?? project);
    this.inputPatterns = (files.length > 0 ? files : ["."]).map((written) => {
      const start = resolveInside(workingFolder, written);
      const matchesGlob = matchGlobs([relativeTo(workingFolder, start) || "."]);
      const matches = (path: string) => {
        if (isUnder(start, path)) return tests.some(({ folder, isCard }) => isCard(relativeTo(folder, path)));
        if (path === start) return true;
        return matchesGlob(relativeTo(workingFolder, path)) && !isExcluded(relativeTo(project.folder, path));
      };
      return { written, path: start, matches };
    });
  }

  readonly isCard = (path: string): boolean => this.inputPatterns.some(({ matches }) => matches(path));

  /** Whether more than its name says that a file is a card. Other protocols use the name `agent.json` too. */
  isDeclared(path: string): boolean {
    if (!isOldCardPath(path) || this.#isNamedByInput(path)) return true;
    const ownEntries = this.configPatterns.filter(({ written }) => !DEFAULT_FILES.includes(written));
    return matchGlobs(ownEntries.map((entry) => entry.path))(path);
  }

  /** What the rules need to know about a card. `files` are those of its commit. */
  describe(path: string, files: ReadonlySet<string>): CardFile {
    return {
      path: relativeTo(this.project.folder, path),
      isDiscovered: !this.#isNamedByInput(path),
      ...(isOldCardPath(path) && { hasCurrentNameBeside: files.has(currentPathBeside(path)) }),
    };
  }

  #isNamedByInput(path: string): boolean {
    return this.inputPatterns.some((pattern) => pattern.path === path);
  }
}
