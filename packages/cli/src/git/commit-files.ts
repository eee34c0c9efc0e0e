import { extensionOf, type RepositoryFiles, type Source } from "@agent-card-lint/core";
import { filesOnDisk, foldersOf, runGit, type GitTree } from "@agent-card-lint/core/node";

const BLOB_HEADER = /^[0-9a-f]+ blob (\d+)\n/;
const LONGEST_HEADER = 100;

/** The content that follows a header of `git cat-file --batch`, and where the next header starts. */
function blobAt(output: Buffer, start: number): { content: Uint8Array; next: number } | undefined {
  const header = BLOB_HEADER.exec(output.toString("latin1", start, start + LONGEST_HEADER));
  if (!header) return undefined;
  const end = start + header[0].length + Number(header[1]);
  return { content: output.subarray(start + header[0].length, end), next: end + 1 };
}

/** The files of a commit. One that the working tree has unchanged is read from there, and the rest in batches. */
export class CommitFiles implements RepositoryFiles {
  readonly #folders;
  readonly #workingTree: RepositoryFiles;
  readonly #blobs = new Map<string, Uint8Array>();
  readonly #batches = new Set<string>();

  constructor(
    private readonly root: string,
    private readonly commit: string,
    readonly tree: GitTree,
    private readonly isUnchanged: (path: string) => boolean,
  ) {
    this.#folders = foldersOf(tree.keys());
    this.#workingTree = filesOnDisk(root);
  }

  list(folder: string): string[] {
    return [...(this.#folders.get(folder) ?? [])];
  }

  read(path: string, maxBytes: number): Source | undefined {
    const entry = this.tree.get(path);
    if (entry?.kind === "file" && this.isUnchanged(path)) return this.#workingTree.read(path, maxBytes);
    if (entry?.kind === "file") this.#loadBatch(extensionOf(path), maxBytes);
    const content = entry?.kind === "link" ? this.readStart(path, maxBytes) : entry && this.#blobs.get(entry.id);
    return content && content.length <= maxBytes ? content : undefined;
  }

  /** One file, through any links, and no further than just past `maxBytes`. */
  readStart(path: string, maxBytes: number): Uint8Array | undefined {
    // Git reads one name from each line, so it would answer for another file.
    if (path.includes("\n")) return undefined;
    const { stdout } = runGit(this.root, ["cat-file", "--batch", "--follow-symlinks"], {
      input: `${this.commit}:${path}\n`,
      maxBuffer: maxBytes + LONGEST_HEADER,
    });
    return blobAt(stdout, 0)?.content;
  }

  /** A search for importers reads every file of a language, so the first such read loads them all. */
  #loadBatch(extension: string, maxBytes: number): void {
    const key = `${extension} ${maxBytes}`;
    if (this.#batches.has(key)) return;
    this.#batches.add(key);
    const catFile = (mode: string, ids: string[]) =>
      runGit(this.root, ["cat-file", mode], { input: ids.map((id) => `${id}\n`).join("") }).stdout;

    const wanted = [...this.tree]
      .filter(([path, { kind }]) => kind === "file" && extensionOf(path) === extension && !this.isUnchanged(path))
      .map(([, { id }]) => id);
    const sizes = catFile("--batch-check", wanted)
      .toString()
      .matchAll(/^(\w+) blob (\d+)$/gm);
    const ids = [...sizes].flatMap(([, id = "", size]) => (Number(size) <= maxBytes ? id : []));
    const output = catFile("--batch", ids);
    let start = 0;
    for (const id of ids) {
      const blob = blobAt(output, start);
      if (!blob) return;
      this.#blobs.set(id, blob.content);
      start = blob.next;
    }
  }
}
