// The one statement of which files are searched for cards. Each host brings the paths: from a walk, git or an API.
import { isBuildOutput } from "../config/build-output.ts";
import { cardPathsOf, type CardPaths } from "../config/card-paths.ts";
import { isOwnSource, isSearchedByContent } from "../config/content-paths.ts";
import type { Config } from "../contract/config.ts";
import type { RepositoryFiles } from "../contract/repository.ts";
import { otherLanguageOf } from "./other-languages.ts";

export type SearchMode = NonNullable<Config["search"]>;

export const searchModeOf = ({ search, files }: Config): SearchMode => search ?? (files ? "names" : "content");

interface SearchStart {
  files: Pick<RepositoryFiles, "list">;
  /** The folder that is searched, as a path of `files`. */
  folder: string;
  /** Turns a path of `files` into one from the config's folder, where its globs start. */
  toProjectPath: (path: string) => string;
}

/** A search of one folder under one config. */
export class SearchScope {
  readonly #cardPaths: CardPaths;
  readonly #mode: SearchMode;

  constructor(
    config: Config,
    private readonly start: SearchStart,
  ) {
    this.#cardPaths = cardPathsOf(config);
    this.#mode = searchModeOf(config);
  }

  /** `name`: the config's `files`, or the usual names, match the path. `content`: the file is opened to look for a card. */
  matchOf(path: string): "name" | "content" | undefined {
    const { files, folder, toProjectPath } = this.start;
    const prefix = folder && `${folder}/`;
    if (!path.startsWith(prefix)) return undefined;
    const projectPath = toProjectPath(path);
    if (this.#cardPaths.isCard(projectPath)) return "name";
    const isOpened =
      this.#mode === "content" &&
      isSearchedByContent(path.slice(prefix.length)) &&
      !isBuildOutput(path, files, folder) &&
      !this.#cardPaths.isExcluded(projectPath);
    return isOpened ? "content" : undefined;
  }

  /** Whether a search by content would open the file, if its language could be read. */
  isInOtherLanguage(path: string): boolean {
    if (this.#mode !== "content" || otherLanguageOf(path) === undefined) return false;
    const { files, folder, toProjectPath } = this.start;
    const prefix = folder && `${folder}/`;
    return (
      path.startsWith(prefix) &&
      isOwnSource(path.slice(prefix.length)) &&
      !isBuildOutput(path, files, folder) &&
      !this.#cardPaths.isExcluded(toProjectPath(path))
    );
  }
}
