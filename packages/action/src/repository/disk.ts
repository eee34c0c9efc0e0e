import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { MAX_BYTES, UserError } from "@agent-card-lint/core";
import { describeSystemError, isCheckout, pathFrom, readLimited, toSlashes } from "@agent-card-lint/core/node";
import { lfsIdOf } from "./blobs.ts";
import { readCommittedFile } from "./git.ts";
import { leadsOutside, outsideError } from "./paths.ts";
import type { ReadLocal } from "./snapshot.ts";

/** The workspace's files as they are, whatever git knows of them. `root` is a real path. */
export class WorkspaceDisk {
  constructor(private readonly root: string) {}

  /** The file at a path, or those up to `depth` levels below it. Other checkouts and links to folders are not entered. */
  filesAt(path: string, depth: number): string[] {
    const absolute = join(this.root, path);
    if (!existsSync(absolute)) return [];
    if (!statSync(absolute).isDirectory()) return [path];
    return readdirSync(absolute, { withFileTypes: true }).flatMap((entry) => {
      const inner = posix.join(path, entry.name);
      if (entry.name === ".git" || entry.name === "node_modules") return [];
      if (!entry.isDirectory()) return inner;
      return depth > 1 && !isCheckout(join(this.root, inner)) ? this.filesAt(inner, depth - 1) : [];
    });
  }

  /** As `Snapshot.read`. */
  read(path: string, maxBytes = MAX_BYTES): Uint8Array | undefined {
    try {
      if (!this.has(path)) return undefined;
      const real = realpathSync.native(join(this.root, path));
      const inside = pathFrom(this.root, real);
      // The checkout's token is kept under .git.
      if (leadsOutside(inside) || /(?:^|\/)\.git(?:\/|$)/i.test(inside)) throw outsideError(path);
      return statSync(real).size > maxBytes ? new Uint8Array(maxBytes + 1) : readFileSync(real);
    } catch (error) {
      throw new UserError(`Cannot read ${path}: ${describeSystemError(error)}.`);
    }
  }

  /** None for what `read` refuses, such as a folder or a link that leads outside. */
  readonly tryRead: ReadLocal = (path, maxBytes) => {
    try {
      return this.read(path, maxBytes);
    } catch {
      return undefined;
    }
  };

  readLink(path: string): string | undefined {
    return this.#statOf(path)?.isSymbolicLink() ? toSlashes(readlinkSync(join(this.root, path))) : undefined;
  }

  has(path: string): boolean {
    return this.#statOf(path) !== undefined;
  }

  /** A file of Git LFS, if it was downloaded: to the local store, or to the `path` of its pointer. */
  readLfsObject(id: string, path: string): Uint8Array | undefined {
    const stored = join(this.root, ".git/lfs/objects", id.slice(0, 2), id.slice(2, 4), id);
    if (existsSync(stored)) return readLimited(stored);
    const content = this.read(path);
    return content && lfsIdOf(content) === id ? content : undefined;
  }

  /** A file of a submodule at one of its commits, if that commit was fetched. */
  readInSubmodule(submodule: string, commit: string, path: string): Uint8Array | undefined {
    return readCommittedFile(join(this.root, submodule), commit, path.slice(submodule.length + 1));
  }

  #statOf(path: string) {
    try {
      return lstatSync(join(this.root, path), { throwIfNoEntry: false });
    } catch {
      // A folder on the way is a file, or a loop of links.
      return undefined;
    }
  }
}
