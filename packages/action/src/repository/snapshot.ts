import type { GitTree } from "@agent-card-lint/core/node";

/** Reads a file synchronously. None where that would cost an API request, or where the path holds no file. */
export type ReadLocal = (path: string, maxBytes: number) => Uint8Array | undefined;

/** One version of the repository. Paths start from its root and have forward slashes. */
export interface Snapshot {
  /** Every file, links included. */
  list(): Promise<ReadonlySet<string>>;
  /**
   * A file's content, through any link; none if it is absent. Throws rather than read outside the repository.
   * Past `maxBytes`, which by default is a card's limit, only the length means anything.
   */
  read(path: string, maxBytes?: number): Promise<Uint8Array | undefined>;
  /** What a symbolic link holds; none for any other path. */
  readLink(path: string): Promise<string | undefined>;
  localFiles(): Promise<ReadLocal>;
}

export const filesOf = (tree: GitTree): string[] =>
  [...tree].filter(([, { kind }]) => kind !== "submodule").map(([path]) => path);
