/** A longer chain of names, calls and members ends in an unknown value, well before the stack does. */
const MAX_DEPTH = 300;

/** The files that one result was read from, and the results that it used. */
interface Sources {
  paths: string[];
  used: Sources[];
}

export interface Tracked<Result> {
  result: Result;
  /** The files that it depends on. */
  paths: () => string[];
}

/** Memoises the analysis, and remembers which files each result depends on. */
export class Memo {
  #current: Sources = { paths: [], used: [] };
  #depth = 0;

  /** A cycle, or too deep a chain, gives the fallback. */
  of<Key, Result>(compute: (key: Key) => Result, fallback: (key: Key) => Result): (key: Key) => Result {
    const known = new Map<Key, { result: Result; sources: Sources } | "running">();
    return (key) => {
      let entry = known.get(key);
      if (entry === "running" || (!entry && this.#depth >= MAX_DEPTH)) return fallback(key);
      if (!entry) {
        known.set(key, "running");
        try {
          known.set(key, (entry = this.#run(() => compute(key))));
        } finally {
          // A search that is given up leaves no answer behind.
          if (!entry) known.delete(key);
        }
      }
      const { paths, used } = entry.sources;
      if (paths.length + used.length > 0) this.#current.used.push(entry.sources);
      return entry.result;
    };
  }

  /** Records that the result being computed depends on a file. */
  note(path: string | undefined): void {
    if (path !== undefined && this.#current.paths.at(-1) !== path) this.#current.paths.push(path);
  }

  /** Runs a computation whose dependencies are not added to those of the current one. */
  apart<Result>(compute: () => Result): Tracked<Result> {
    const { result, sources } = this.#run(compute);
    const paths = () => {
      const all = new Set([sources]);
      for (const { used } of all) for (const other of used) all.add(other);
      return [...new Set([...all].flatMap((each) => each.paths))];
    };
    return { result, paths };
  }

  #run<Result>(compute: () => Result): { result: Result; sources: Sources } {
    const outer = this.#current;
    const sources = (this.#current = { paths: [], used: [] });
    this.#depth++;
    try {
      return { result: compute(), sources };
    } finally {
      this.#depth--;
      this.#current = outer;
    }
  }
}
