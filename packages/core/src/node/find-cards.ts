import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { cardPathsOf, isOldCardPath, matchGlobs, type CardPaths } from "../config/card-paths.ts";
import { isCodePath, isSearchedByContent } from "../config/content-paths.ts";
import { CONFIG_FILE_NAME } from "../contract/config.ts";
import { jsonByContent } from "../front-ends/json-by-content.ts";
import { jsonFrontEnd } from "../front-ends/json.ts";
import { mayHoldCard } from "../front-ends/may-hold-card.ts";
import { MAX_BYTES } from "../json/limits.ts";
import { holdsCard } from "../setup/front-ends.ts";
import { UserError } from "../user-error.ts";
import type { Disk } from "./disk-files.ts";
import { describeSystemError, readLimited } from "./files.ts";
import { isInside, pathFrom, toSlashes } from "./paths.ts";
import { describeFile, type Project } from "./project.ts";
import { splitGlob } from "./split-glob.ts";
import { walk, type FileTest, type Searcher } from "./walk.ts";

const LEFT_OUT = "outside what is excluded or ignored by git";

/** Code over the size limit is searched for a card's keys up to this size, so that its card is refused and not missed. */
const MOST_SEARCHED_BYTES = 32 * MAX_BYTES;

function kindAt(path: string): "folder" | "file" | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && (stats.isDirectory() ? "folder" : "file");
  } catch {
    // Something is there, and reading it will say what is wrong with it.
    return "file";
  }
}

function readForSearch(path: string): Uint8Array {
  const start = readLimited(path);
  const isCutShort = start.length > MAX_BYTES && isCodePath(path) && statSync(path).size <= MOST_SEARCHED_BYTES;
  return isCutShort ? readFileSync(path) : start;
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

/** Resolves files, folders and globs. A named file is taken whatever its name; a search obeys the config and git. */
export class CardSearch {
  /** Absolute paths, each with whether a search found it. */
  readonly files = new Map<string, boolean>();
  /** One line for each folder or file that could not be searched. */
  readonly failures: string[] = [];
  /** The absolute paths of the config files that a search passed outside the project's own folder. */
  readonly otherConfigs = new Set<string>();
  /** The folders in which the usual names found cards, so that the content was not searched. */
  readonly #searchedByNames: string[] = [];
  readonly #cardPaths: CardPaths;

  constructor(
    private readonly cwd: string,
    private readonly project: Project,
    private readonly disk: Disk,
  ) {
    this.#cardPaths = cardPathsOf(project.config);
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

  /** Gives the number of files that it found. */
  async addFolder(start: string): Promise<number> {
    const { search, files } = this.project.config;
    const onFailure = this.#failOn.bind(this);
    const listed = this.#listedBelow(start);
    for (const path of listed) this.files.set(path, false);
    const isNamed: FileTest = (path) => this.#cardPaths.isCard(pathFrom(this.project.folder, path));
    // The default names all end in `.json`, which is quicker to test than a glob.
    const named = walk(
      start,
      (path, isPlain) => (files !== undefined || path.endsWith(".json")) && isNamed(path, isPlain),
      this.#searcher(onFailure),
    );
    const hasCard = named.some((path) => !this.#isForeign(path));
    if (search === undefined && hasCard) this.#searchedByNames.push(start);

    const goesByContent = search === "content" || (search === undefined && !hasCard && !files);
    const taken = new Set([...listed, ...named]);
    const others = goesByContent ? await this.#byContent(start, (path) => !taken.has(path), onFailure) : [];
    this.#take([...named, ...others].sort());
    return taken.size + others.length;
  }

  /** The files that hold a card and were not taken, because `search` is unset and the usual names found cards. */
  async passedOver(): Promise<string[]> {
    const isOther: FileTest = (path) => !this.files.has(path);
    const found: string[] = [];
    for (const folder of this.#searchedByNames)
      found.push(...(await this.#byContent(folder, isOther, () => undefined)));
    return [...new Set(found)];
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
    const { search, files } = this.project.config;
    const names = files?.join(", ") ?? "agent-card.json and the other usual names";
    const goesByContent = search === "content" || (search === undefined && !files);
    const where = goesByContent ? `${names}, and into JSON, Python, TypeScript and JavaScript apart from tests` : names;
    return `No agent card found in ${pattern} (looked for ${where}, ${LEFT_OUT}). Name the file to lint it, or for another language the URL that serves the card.`;
  }

  async #byContent(start: string, isWanted: FileTest, onFailure: Searcher["onFailure"]): Promise<string[]> {
    const contents = new Map<string, Uint8Array>();
    const isCandidate: FileTest = (path, isPlain) => {
      if (!isPlain || !isWanted(path, isPlain) || !isSearchedByContent(toSlashes(path.slice(start.length))))
        return false;
      try {
        const content = readForSearch(path);
        if (!mayHoldCard(path, content) || this.#isExcluded(path)) return false;
        contents.set(path, content);
      } catch (error) {
        if (!this.#isExcluded(path)) onFailure(path, error);
      }
      return contents.has(path);
    };
    const cards: string[] = [];
    for (const path of walk(start, isCandidate, this.#searcher(onFailure))) {
      const file = describeFile(this.project.folder, path, true, this.disk);
      if (await holdsCard(path, contents.get(path) ?? "", file)) cards.push(path);
    }
    return cards;
  }

  #expandGlob(pattern: string): string[] {
    const split = splitGlob(pattern, this.cwd);
    if (!split) throw new UserError(`No such file or folder: ${pattern}`);
    const { start, glob } = split;
    const matches = matchGlobs([glob]);
    const isWanted: FileTest = (file) => matches(pathFrom(start, file)) && !this.#isExcluded(file);
    const cards = kindAt(start) === "folder" ? walk(start, isWanted, this.#searcher(this.#failOn.bind(this))) : [];
    if (cards.length === 0) throw new UserError(`No file matches ${pattern} (${LEFT_OUT}).`);
    return cards;
  }

  /** Other protocols use the name `.well-known/agent.json` too. */
  #isForeign(path: string): boolean {
    if (!isOldCardPath(toSlashes(path))) return false;
    try {
      return jsonFrontEnd.read(readLimited(path), describeFile(this.project.folder, path, true)).cards.length === 0;
    } catch {
      // Linting it will say why it cannot be read.
      return false;
    }
  }

  #isExcluded(path: string): boolean {
    return this.#cardPaths.isExcluded(pathFrom(this.project.folder, path));
  }

  #failOn(path: string, error: unknown): void {
    const failure = `Cannot search ${pathFrom(this.cwd, path) || "."}: ${describeSystemError(error)}.`;
    if (!this.failures.includes(failure)) this.failures.push(failure);
  }

  #searcher(onFailure: Searcher["onFailure"]): Searcher {
    return {
      isExcluded: (path) => this.#isExcluded(path),
      onConfig: (folder) => {
        // One in the working directory is either in use, or set aside on purpose.
        const isOther = folder !== this.cwd && pathFrom(this.project.folder, folder) !== "";
        if (isOther) this.otherConfigs.add(resolve(folder, CONFIG_FILE_NAME));
      },
      onFailure,
    };
  }
}
