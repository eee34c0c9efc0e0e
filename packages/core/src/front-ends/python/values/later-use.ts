import { fold } from "../../../text/words.ts";

/** What the rest of the program does with one list, dict or instance. Keys match in any casing. */
export class LaterUse {
  /** Anything about it may change. */
  isRewritten = false;
  /** A list may get more items. */
  grows = false;
  /** It is the start of a larger dict, as in `{**base, "url": url}`. */
  isExtended = false;
  /** A class reads it, as in `Card(**data)`, so its keys are not yet those of the wire. */
  isParsed = false;
  readonly #changed = new Set<string>();
  readonly #reached = new Set<string>();
  readonly #read = new Set<string>();

  /** An unknown key may be any. */
  change(key: string | undefined): void {
    if (key === undefined) this.isRewritten = true;
    else this.#changed.add(fold(key));
  }

  read(key: string | undefined): void {
    if (key !== undefined) this.#read.add(fold(key));
  }

  /** `card.skills.append(x)` fills a field of a protobuf message that the constructor was not given. */
  reachInto(key: string | undefined): void {
    this.read(key);
    if (key !== undefined) this.#reached.add(fold(key));
  }

  sets(key: string): boolean {
    return this.#changed.has(fold(key));
  }

  mayChange(key: string): boolean {
    return this.isRewritten || this.sets(key);
  }

  reads(key: string): boolean {
    return this.#read.has(fold(key));
  }

  mayAddTo(keys: string[]): boolean {
    const present = new Set(keys.map(fold));
    return this.isRewritten || [...this.#changed, ...this.#reached].some((key) => !present.has(key));
  }
}
