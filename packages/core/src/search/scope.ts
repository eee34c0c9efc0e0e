// The one statement of which files are searched for cards. Each host brings the paths: from a walk, git or an API.
import { isBuildOutput } from "../config/build-output.ts";
import { cardPathsOf, type CardPaths, type PathTest } from "../config/card-paths.ts";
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
  readonly #prefix: string;

  constructor(
    config: Config,
    private readonly start: SearchStart,
  ) {
    this.#cardPaths = cardPathsOf(config);
    this.#mode = searchModeOf(config);
    this.#prefix = start.folder && `${start.folder}/`;
  }

  /** `name`: the config's `files`, or the usual names, match the path. `content`: the file is opened to look for a card. */
  matchOf(path: string): "name" | "content" | undefined {
    if (!path.startsWith(this.#prefix)) return undefined;
    if (this.#cardPaths.isCard(this.start.toProjectPath(path))) return "name";
    return this.#opens(path, isSearchedByContent) ? "content" : undefined;
  }

  /** Whether a search by content would open the file, if its language could be read. */
  isInOtherLanguage(path: string): boolean {
    return otherLanguageOf(path) !== undefined && path.startsWith(this.#prefix) && this.#opens(path, isOwnSource);
  }

  /** `isWanted` takes the path from the searched folder, since that folder's own name does not count. */
  #opens(path: string, isWanted: PathTest): boolean {
    const { files, folder, toProjectPath } = this.start;
    return (
      this.#mode === "content" &&
      isWanted(path.slice(this.#prefix.length)) &&
      !isBuildOutput(path, files, folder) &&
      !this.#cardPaths.isExcluded(toProjectPath(path))
    );
  }
}
