import { posix } from "node:path";
import { UserError, type RepositoryFiles } from "@agent-card-lint/core";
import { ancestorsOf } from "@agent-card-lint/core/node";
import { attempt, type Attempt } from "../attempt.ts";
import { routeOf } from "./paths.ts";
import type { Snapshot } from "./snapshot.ts";

/** The token has 1,000 requests an hour. */
const MOST_FETCHED_FILES = 200;
const MOST_ROUNDS = 50;

export interface WithNeighbours<T> {
  value: T;
  /** Why a file that was asked for is lacking, so that `value` may be wrong. */
  gap: string | undefined;
}

/** The names in each folder. The root is `""`. */
function foldersOf(paths: Iterable<string>): Map<string, Set<string>> {
  const folders = new Map<string, Set<string>>();
  for (const path of paths) {
    for (const step of ancestorsOf(path).slice(0, -1)) {
      const folder = posix.dirname(step).replace(/^\.$/, "");
      folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(posix.basename(step)));
    }
  }
  return folders;
}

/**
 * Gives core the files around a card, such as manifests, from one version of the repository. Core reads them
 * synchronously and the API does not, so the work is repeated until all that it asks for has been fetched.
 */
export class Neighbours {
  #folders: Attempt<Map<string, Set<string>>> | undefined;
  readonly #contents = new Map<string, Attempt<Uint8Array | undefined>>();
  #paths: Promise<ReadonlySet<string>> | undefined;
  #fetched = 0;
  /** What the current round asked for and did not get. */
  readonly #misses = new Map<string, () => Promise<void>>();
  #gap: string | undefined;
  #files = this.#newFiles();
  #turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly snapshot: Snapshot) {}

  /** Callers take turns, so that each finds what those before it have fetched. */
  use<T>(work: (files: RepositoryFiles) => T): Promise<WithNeighbours<T>> {
    const result = this.#turn.then(() => this.#repeat(work));
    this.#turn = attempt(() => result);
    return result;
  }

  async #repeat<T>(work: (files: RepositoryFiles) => T): Promise<WithNeighbours<T>> {
    for (let round = 1; ; round++) {
      const value = work(this.#files);
      const [misses, gap] = [[...this.#misses.values()], this.#gap];
      this.#misses.clear();
      this.#gap = undefined;
      // Core remembers what it learns from one object, and what it has just learnt is incomplete.
      if (misses.length > 0 || gap !== undefined) this.#files = this.#newFiles();
      if (misses.length === 0) return { value, gap };
      if (round === MOST_ROUNDS) return { value, gap: `Its files lead on to others more than ${MOST_ROUNDS} times.` };
      await Promise.all(misses.map((fetch) => fetch()));
    }
  }

  #newFiles(): RepositoryFiles {
    return {
      list: (folder) => {
        if (!this.#folders) this.#misses.set("", () => this.#fetchFolders());
        this.#gap ??= this.#folders?.reason;
        return [...(this.#folders?.value?.get(folder) ?? [])];
      },
      read: (path, maxBytes) => {
        const key = `${maxBytes} ${path}`;
        const known = this.#contents.get(key);
        if (!known) {
          this.#misses.set(key, async () => {
            this.#contents.set(key, await attempt(() => this.#fetchFile(path, maxBytes)));
          });
        }
        this.#gap ??= known?.reason;
        return known?.value;
      },
    };
  }

  #list(): Promise<ReadonlySet<string>> {
    return (this.#paths ??= this.snapshot.list());
  }

  async #fetchFolders(): Promise<void> {
    this.#folders ??= await attempt(async () => foldersOf(await this.#list()));
  }

  async #fetchFile(path: string, maxBytes: number): Promise<Uint8Array | undefined> {
    const { realPath, links } = await routeOf(this.snapshot, path);
    if (links.length > 0 && realPath === path) return undefined;
    const withinLimit = (content: Uint8Array | undefined) =>
      content && content.length <= maxBytes ? content : undefined;
    // What the disk refuses, such as a folder, the CLI takes for no file too.
    if (await this.snapshot.isLocal(realPath)) {
      return withinLimit((await attempt(() => this.snapshot.read(realPath, maxBytes))).value);
    }
    if (!(await this.#list()).has(realPath)) return undefined;
    if (++this.#fetched > MOST_FETCHED_FILES) {
      throw new UserError(`At most ${MOST_FETCHED_FILES} such files are read through the API. Check out the change.`);
    }
    const content = await this.snapshot.read(realPath, maxBytes);
    if (!content) throw new UserError(`GitHub lists ${realPath}, but does not give it.`);
    return withinLimit(content);
  }
}
