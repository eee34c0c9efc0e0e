import { isCodePath, MAX_BYTES, UserError, type RepositoryFiles } from "@agent-card-lint/core";
import { ancestorsOf, foldersOf } from "@agent-card-lint/core/node";
import { attempt, type Attempt } from "../attempt.ts";
import { routeOf } from "./paths.ts";
import type { ReadLocal, Snapshot } from "./snapshot.ts";

/** The token has 1,000 requests an hour. */
export const MOST_FETCHED_FILES = 200;

/** The most source files that are fetched so that importers can be found. */
const MOST_FETCHED_FOR_IMPORTERS = MOST_FETCHED_FILES / 2;

export interface WithNeighbours<T> {
  value: T;
  /** Why a file that was asked for could not be read, so that `value` may be wrong. */
  gap: string | undefined;
}

interface Listing {
  paths: ReadonlySet<string>;
  /** The names in each folder. The root is `""`. */
  folders: Map<string, Set<string>>;
  readLocal: ReadLocal;
}

/**
 * Gives core the files around a card, its imports, importers and manifests, from one version of the repository. Core reads them
 * synchronously and the API does not, so the work is repeated until all that it asks for has been fetched.
 */
export class Neighbours {
  #listing: Attempt<Listing> | undefined;
  readonly #contents = new Map<string, Attempt<Uint8Array | undefined>>();
  #fetched = 0;
  #isRemote: boolean | undefined;
  /** What the current round asked for and did not get, and how to get it. */
  readonly #misses = new Map<string, () => Promise<void>>();
  #gap: string | undefined;
  #files = this.#newFiles();
  #turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly snapshot: Snapshot) {}

  /** Calls run one after another, so that each reuses the files that earlier ones fetched. */
  use<T>(work: (files: RepositoryFiles) => T): Promise<WithNeighbours<T>> {
    const result = this.#turn.then(() => this.#repeat(work));
    this.#turn = attempt(() => result);
    return result;
  }

  async #repeat<T>(work: (files: RepositoryFiles) => T): Promise<WithNeighbours<T>> {
    for (;;) {
      const value = work(this.#files);
      const [misses, gap] = [[...this.#misses.values()], this.#gap];
      this.#misses.clear();
      this.#gap = undefined;
      // Core caches what it learns from one object, and what it has just learnt is incomplete.
      if (misses.length > 0 || gap !== undefined) this.#files = this.#newFiles();
      if (misses.length === 0) return { value, gap };
      await Promise.all(misses.map((fetch) => fetch()));
    }
  }

  #newFiles(): RepositoryFiles {
    const isRemote = () => this.#lacksSources();
    return {
      get isRemote() {
        return isRemote();
      },
      list: (folder) => [...(this.#listed()?.folders.get(folder) ?? [])],
      read: (path, maxBytes) => {
        const listing = this.#listed();
        const content = listing && (listing.readLocal(path, maxBytes) ?? this.#remote(listing, path, maxBytes));
        return content && content.length <= maxBytes ? content : undefined;
      },
    };
  }

  /** Whether reading every source file would cost too much. With a checkout, at most the changed ones are fetched. */
  #lacksSources(): boolean {
    const listing = this.#listed();
    if (!listing) return true;
    if (this.#isRemote === undefined) {
      const sources = [...listing.paths].filter(isCodePath);
      const missing = sources.filter((path) => !listing.readLocal(path, MAX_BYTES)).length;
      this.#isRemote = missing > Math.min(MOST_FETCHED_FOR_IMPORTERS, sources.length - missing);
    }
    return this.#isRemote;
  }

  #listed(): Listing | undefined {
    if (!this.#listing) {
      this.#misses.set("", async () => {
        this.#listing = await attempt(() => this.#fetchListing());
      });
    }
    this.#gap ??= this.#listing?.reason;
    return this.#listing?.value;
  }

  #remote(listing: Listing, path: string, maxBytes: number): Uint8Array | undefined {
    // A listed ancestor is a link to a folder. Without one the file is absent, and asking would cost a round.
    if (!ancestorsOf(path).some((step) => listing.paths.has(step))) return undefined;
    const key = `${maxBytes} ${path}`;
    const known = this.#contents.get(key);
    if (!known) {
      this.#misses.set(key, async () => {
        this.#contents.set(key, await attempt(() => this.#fetchFile(listing, path, maxBytes)));
      });
    }
    this.#gap ??= known?.reason;
    return known?.value;
  }

  async #fetchListing(): Promise<Listing> {
    const paths = await this.snapshot.list();
    return { paths, folders: foldersOf(paths), readLocal: await this.snapshot.localFiles() };
  }

  async #fetchFile({ paths }: Listing, path: string, maxBytes: number): Promise<Uint8Array | undefined> {
    const { realPath, links } = await routeOf(this.snapshot, path);
    const isBrokenLink = links.length > 0 && realPath === path;
    if (isBrokenLink || !paths.has(realPath)) return undefined;
    if (++this.#fetched > MOST_FETCHED_FILES) {
      throw new UserError(`At most ${MOST_FETCHED_FILES} such files are read through the API. Check out the change.`);
    }
    const content = await this.snapshot.read(realPath, maxBytes);
    if (!content) throw new UserError(`GitHub lists ${realPath}, but does not give it.`);
    return content;
  }
}
