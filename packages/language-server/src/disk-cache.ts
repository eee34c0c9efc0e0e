import { isUtf8 } from "node:buffer";
import { statSync } from "node:fs";
import type { Source } from "@agent-card-lint/core";
import { filesOnDisk, pathFrom } from "@agent-card-lint/core/node";

interface CachedFile {
  stamp: string;
  /** By the root, which decides whether a link may be followed, and the size limit. */
  contents: Map<string, Source | undefined>;
  /** By the root. */
  listings: Map<string, readonly string[]>;
}

/** Differs once the file or folder has changed. Empty where there is none. */
function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";
  } catch {
    return "";
  }
}

/**
 * What was read from the disk, by absolute path. Changes are found by polling: Neovim and Helix report none that other
 * programs make, and `fs.watch` misses those on a mounted folder and locks folders on Windows.
 */
export class DiskCache {
  readonly #entries = new Map<string, CachedFile>();

  /** An unchanged file gives the identical string, which is how core knows that it need not parse it again. */
  read(root: string, path: string, maxBytes: number): Source | undefined {
    const { contents } = this.watch(path);
    const key = `${maxBytes} ${root}`;
    if (!contents.has(key)) {
      const content = filesOnDisk(root).read(pathFrom(root, path), maxBytes);
      contents.set(key, content instanceof Buffer && isUtf8(content) ? content.toString() : content);
    }
    return contents.get(key);
  }

  list(root: string, folder: string): readonly string[] {
    const { listings } = this.watch(folder);
    const names = listings.get(root) ?? filesOnDisk(root).list(pathFrom(root, folder));
    listings.set(root, names);
    return names;
  }

  /** Call this before reading the path, so that a change in between is not missed. */
  watch(path: string): CachedFile {
    const entry = this.#entries.get(path) ?? { stamp: stampOf(path), contents: new Map(), listings: new Map() };
    this.#entries.set(path, entry);
    return entry;
  }

  /** Forgets what has changed, and gives those paths. */
  dropChanged(): string[] {
    const changed = [...this.#entries].filter(([path, { stamp }]) => stampOf(path) !== stamp).map(([path]) => path);
    for (const path of changed) this.#entries.delete(path);
    return changed;
  }

  keepOnly(isNeeded: (path: string) => boolean): void {
    for (const path of this.#entries.keys()) if (!isNeeded(path)) this.#entries.delete(path);
  }
}
