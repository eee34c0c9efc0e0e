import type { Place, TextFile } from "../../../contract/place.ts";
import { memoize } from "../../../util/memoize.ts";
import { Module } from "../../tree/module.ts";
import type { Dialect } from "../dialect.ts";

export type Parsed = Module | { file: TextFile; syntaxError: Place };

/** In characters of source. A tree takes about forty times as many bytes. */
const CAPACITY = 4_000_000;
/** A comparison reads two versions of a path in turn, and a fix makes a third. */
const VERSIONS_OF_A_PATH = 3;

/** Keeps the latest trees, so that an editor or a second version of a repository parses only what has changed. */
class ParseCache {
  /** The least recently used first. */
  readonly #versions = new Map<string, Parsed[]>();
  #size = 0;

  constructor(private readonly dialect: Dialect) {}

  parse(path: string | undefined, text: string, extension: string): Parsed {
    const key = path ?? `.${extension}`;
    const versions = this.#take(key);
    const parsed = versions.find(({ file }) => file.text === text) ?? this.#lower({ path, text }, extension);
    const kept = [parsed, ...versions.filter((other) => other !== parsed)].slice(0, VERSIONS_OF_A_PATH);
    for (const oldest of this.#versions.keys()) {
      if (this.#size < CAPACITY) break;
      this.#take(oldest);
    }
    this.#versions.set(key, kept);
    for (const { file } of kept) this.#size += file.text.length;
    return parsed;
  }

  #take(key: string): Parsed[] {
    const versions = this.#versions.get(key) ?? [];
    this.#versions.delete(key);
    for (const { file } of versions) this.#size -= file.text.length;
    return versions;
  }

  #lower(file: TextFile, extension: string): Parsed {
    const lowered = this.dialect.lower(file, extension);
    if ("syntaxError" in lowered) return { file, syntaxError: { file, range: lowered.syntaxError } };
    return new Module(file, lowered);
  }
}

export const parseCacheOf = memoize((dialect: Dialect) => new ParseCache(dialect), new WeakMap());
