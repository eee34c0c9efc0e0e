import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { cardPathsOf, matchGlobs, type CardPaths } from "../config/card-paths.ts";
import { CONFIG_FILE_NAME } from "../contract/config.ts";
import { jsonByContent } from "../front-ends/json-by-content.ts";
import { mayHoldCard } from "../front-ends/may-hold-card.ts";
import { describeOtherLanguages, seemsToBuildCard } from "../search/other-languages.ts";
import { searchModeOf, SearchScope } from "../search/scope.ts";
import { holdsCard } from "../setup/front-ends.ts";
import { UserError } from "../user-error.ts";
import { filesOnDisk, type Disk } from "./disk-files.ts";
import { describeSystemError, linkTargetTest, readLimited } from "./files.ts";
import { isInside, pathFrom } from "./paths.ts";
import { describeFile, type Project } from "./project.ts";
import { splitGlob } from "./split-glob.ts";
import { walk, type FileTest, type Searcher } from "./walk.ts";

const LEFT_OUT = "outside what is excluded or ignored by git";

function kindAt(path: string): "folder" | "file" | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && (stats.isDirectory() ? "folder" : "file");
  } catch {
    // Something is there, and reading it will say what is wrong with it.
    return "file";
  }
}

/** Whether a JSON file is a card by its content. One that cannot be read is none. */
export function isJsonCard(path: string): boolean {
  try {
    const content = readLimited(path);
    return mayHoldCard(path, content) && jsonByContent.read(content, {}).cards.length > 0;
  } catch {
    return false;
  }
}

/** A file in another language is only named in a note, so one that cannot be read fails nothing. */
function buildsCard(path: string): boolean {
  try {
    return seemsToBuildCard(readLimited(path));
  } catch {
    return false;
  }
}

/** A search of a folder on disk, for paths from that folder. */
export function scopeOnDisk(folder: string, { folder: projectFolder, config }: Project): SearchScope {
  const isAbove = !isInside(projectFolder, folder);
  const prefix = pathFrom(projectFolder, folder).replace(/.$/, "$&/");
  const toProjectPath = (path: string) => (isAbove ? pathFrom(projectFolder, join(folder, path)) : prefix + path);
  return new SearchScope(config, { files: filesOnDisk(folder), folder: "", toProjectPath });
}

/** Resolves files, folders and globs. A named file is taken whatever its name; a search obeys the config and git. */
export class CardSearch {
  /** Absolute paths, each with whether a search found it. */
  readonly files = new Map<string, boolean>();
  /** One line for each folder or file that could not be searched. */
  readonly failures: string[] = [];
  /** The absolute paths of the config files that a search passed outside the project's own folder. */
  readonly otherConfigs = new Set<string>();
  readonly #inOtherLanguages = new Set<string>();
  readonly #cardPaths: CardPaths;

  constructor(
    private readonly cwd: string,
    private readonly project: Project,
    private readonly disk: Disk,
  ) {
    this.#cardPaths = cardPathsOf(project.config);
  }

  /** The files that build a card in a language that is not read, from the working directory. */
  get inOtherLanguages(): string[] {
    return [...this.#inOtherLanguages].map((path) => pathFrom(this.cwd, path));
  }

  /** A note that names those files, if there are any. */
  get otherLanguages(): string | undefined {
    const paths = this.inOtherLanguages;
    return paths.length > 0 ? describeOtherLanguages(paths) : undefined;
  }

  async add(pattern: string): Promise<void> {
    const path = resolve(this.cwd, pattern);
    const kind = kindAt(path);
    if (kind === "file") {
      this.files.set(path, false);
      return;
    }
    if (kind === undefined) this.#take(this.#expandGlob(pattern));
    else if ((await this.addFolder(path)) + this.failures.length === 0) throw new UserError(this.#noCardIn(pattern));
  }

  /** Gives the number of files that it found. `confirm` judges each whose text suggests a card. */
  async addFolder(start: string, confirm = holdsCard): Promise<number> {
    const listed = this.#listedBelow(start);
    for (const path of listed) this.files.set(path, false);
    const scope = scopeOnDisk(start, this.project);
    const shortlist = new Map<string, Uint8Array>();
    const unreadable = new Map<string, unknown>();
    const links: string[] = [];
    const others = new Set<string>();
    const isWanted: FileTest = (path, isPlain) => {
      const relative = pathFrom(start, path);
      const match = scope.matchOf(relative);
      if (!match && isPlain && scope.isInOtherLanguage(relative) && buildsCard(path)) {
        others.add(path);
        return true;
      }
      if (match === "name" && !isPlain) links.push(path);
      if (match !== "content" || !isPlain) return match === "name";
      try {
        const content = readLimited(path);
        if (mayHoldCard(path, content)) shortlist.set(path, content);
      } catch (error) {
        unreadable.set(path, error);
      }
      return shortlist.has(path) || unreadable.has(path);
    };
    const paths = walk(start, isWanted, this.#searcher());
    const isLinked = linkTargetTest(links);
    const found: string[] = [];
    for (const path of paths) {
      const content = shortlist.get(path);
      const describe = () => describeFile(this.project.folder, path, true, this.disk);
      if (others.has(path)) this.#inOtherLanguages.add(path);
      else if (unreadable.has(path)) this.#failOn(path, unreadable.get(path));
      else if (!content || (!isLinked(path) && (await confirm(path, content, describe())))) found.push(path);
    }
    this.#take(found);
    return new Set([...listed, ...found]).size;
  }

  #take(found: string[]): void {
    for (const path of found) this.files.set(path, this.files.get(path) ?? true);
  }

  /** A file that `files` lists by its own path is a card, even one that git ignores or that looks like none. */
  #listedBelow(start: string): string[] {
    const { folder, config } = this.project;
    return (config.files ?? [])
      .map((entry) => join(folder, entry))
      .filter((path) => isInside(start, path) && kindAt(path) === "file" && !this.#isExcluded(path));
  }

  #noCardIn(pattern: string): string {
    if (this.otherLanguages !== undefined)
      return `No agent card found in ${pattern} that can be read. ${this.otherLanguages}`;
    const { config } = this.project;
    const names = config.files?.join(", ") ?? "agent-card.json and the other usual names";
    const where = searchModeOf(config) === "content" ? `${names}, and into JSON and code apart from tests` : names;
    return `No agent card found in ${pattern} (looked for ${where}, ${LEFT_OUT}). Name the file to lint it, or for another language the URL that serves the card.`;
  }

  #expandGlob(pattern: string): string[] {
    const split = splitGlob(pattern, this.cwd);
    if (!split) throw new UserError(`No such file or folder: ${pattern}`);
    const { start, glob } = split;
    const matches = matchGlobs([glob]);
    const isWanted: FileTest = (file) => matches(pathFrom(start, file)) && !this.#isExcluded(file);
    const cards = kindAt(start) === "folder" ? walk(start, isWanted, this.#searcher()) : [];
    if (cards.length === 0) throw new UserError(`No file matches ${pattern} (${LEFT_OUT}).`);
    return cards;
  }

  #isExcluded(path: string): boolean {
    return this.#cardPaths.isExcluded(pathFrom(this.project.folder, path));
  }

  #failOn(path: string, error: unknown): void {
    const failure = `Cannot search ${pathFrom(this.cwd, path) || "."}: ${describeSystemError(error)}.`;
    if (!this.failures.includes(failure)) this.failures.push(failure);
  }

  #searcher(): Searcher {
    return {
      isExcluded: (path) => this.#isExcluded(path),
      onConfig: (folder) => {
        // A config in the working directory is in use, or was overridden with `--config`.
        const isOther = folder !== this.cwd && pathFrom(this.project.folder, folder) !== "";
        if (isOther) this.otherConfigs.add(resolve(folder, CONFIG_FILE_NAME));
      },
      onFailure: (path, error) => {
        this.#failOn(path, error);
      },
    };
  }
}
