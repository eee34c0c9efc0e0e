import { join } from "node:path";
import type { RepositoryFiles } from "@agent-card-lint/core";
import { foldersOf, isInside, pathFrom } from "@agent-card-lint/core/node";
import type { DiskCache } from "./disk-cache.ts";

/** The disk with the editor's unsaved texts laid over it, at one moment. Its paths are absolute. */
export class FilesView {
  /** Each file and folder that was looked at, present or not. A change to one may change the result. */
  readonly dependencies = new Set<string>();
  readonly #repositories = new Map<string, RepositoryFiles>();

  constructor(
    private readonly disk: DiskCache,
    readonly openTexts: ReadonlyMap<string, string>,
  ) {}

  dependOn(path: string): void {
    this.disk.watch(path);
    this.dependencies.add(path);
  }

  /** The same object for each root, since core caches by it. */
  repositoryAt(root: string): RepositoryFiles {
    const repository = this.#repositories.get(root) ?? this.#createRepository(root);
    this.#repositories.set(root, repository);
    return repository;
  }

  #createRepository(root: string): RepositoryFiles {
    // A new file may be open before it is first saved.
    const openPaths = [...this.openTexts.keys()].filter((path) => isInside(root, path));
    const openNames = foldersOf(openPaths.map((path) => pathFrom(root, path)));
    return {
      list: (folder) => {
        const path = join(root, folder);
        this.dependencies.add(path);
        return [...new Set([...this.disk.list(root, path), ...(openNames.get(folder) ?? [])])];
      },
      read: (file, maxBytes) => {
        const path = join(root, file);
        this.dependencies.add(path);
        const text = this.openTexts.get(path);
        if (text === undefined) return this.disk.read(root, path, maxBytes);
        return isInside(root, path) && Buffer.byteLength(text) <= maxBytes ? text : undefined;
      },
    };
  }
}
