import type { GitTree } from "@agent-card-lint/core/node";
import { attempt } from "../attempt.ts";
import type { ApiSnapshot } from "./api-snapshot.ts";
import { isCheckoutOf } from "./blobs.ts";
import type { WorkspaceDisk } from "./disk.ts";
import { submoduleOf } from "./paths.ts";
import { filesOf, type ReadLocal, type Snapshot } from "./snapshot.ts";

/** The largest file that GitHub takes into a repository. */
const LARGEST_BLOB = 100 * 1024 * 1024;

/** What the disk held before the workflow's steps wrote to it. */
export type Checkout =
  /** Git tells. `unignored` are the files on disk that it does not ignore. */
  | { kind: "same-commit" | "other-commit"; tree: GitTree; unignored: readonly string[] }
  /** No git: perhaps an archive of the commit, or of one of `candidates`. With `isOfBase`, certainly of the first. */
  | { kind: "archive"; candidates: ApiSnapshot[]; isOfBase: boolean }
  /** No git and no API, so the disk is all that there is. */
  | { kind: "unknown" };

/** A commit, and over it the files that earlier steps wrote to the disk. */
export class WorkspaceSnapshot implements Snapshot {
  readonly #written = new Map<string, Promise<boolean>>();

  constructor(
    readonly disk: WorkspaceDisk,
    readonly commit: ApiSnapshot,
    private readonly checkout: Checkout,
  ) {}

  /** Whether `list` has the new files that git does not ignore. */
  get listsNewFiles(): boolean {
    return this.checkout.kind !== "archive";
  }

  /** Whether the earlier steps are known to have worked on another commit. */
  get isWrittenFromOtherCommit(): boolean {
    const { checkout } = this;
    return checkout.kind === "archive" ? checkout.isOfBase : checkout.kind === "other-commit";
  }

  async tree(): Promise<GitTree> {
    const { checkout } = this;
    if (checkout.kind === "unknown") return new Map();
    return checkout.kind === "same-commit" ? checkout.tree : this.commit.tree();
  }

  async list(): Promise<ReadonlySet<string>> {
    const { checkout } = this;
    if (checkout.kind === "unknown") return new Set(this.disk.filesAt(".", Infinity));
    const added = checkout.kind === "archive" ? [] : checkout.unignored.filter((path) => !checkout.tree.has(path));
    return new Set([...filesOf(await this.tree()), ...added]);
  }

  /** Whether an earlier step made or changed the file or link. */
  isWritten(path: string): Promise<boolean> {
    const isWritten = this.#written.get(path) ?? this.#differsFromCheckout(path);
    this.#written.set(path, isWritten);
    return isWritten;
  }

  /** Whether this version's file is the one on disk. */
  async isLocal(path: string): Promise<boolean> {
    const { kind } = this.checkout;
    return kind === "same-commit" || kind === "unknown" ? this.disk.has(path) : this.isWritten(path);
  }

  async localFiles(): Promise<ReadLocal> {
    const { kind } = this.checkout;
    return kind === "same-commit" || kind === "unknown" ? this.disk.tryRead : this.commit.localFiles();
  }

  async read(path: string, maxBytes?: number): Promise<Uint8Array | undefined> {
    if (await this.isLocal(path)) return this.disk.read(path, maxBytes);
    const { checkout } = this;
    // A sparse checkout leaves committed files off the disk.
    const isAbsent = checkout.kind === "unknown" || (checkout.kind === "same-commit" && !checkout.tree.has(path));
    return isAbsent ? undefined : this.commit.read(path, maxBytes);
  }

  async readLink(path: string): Promise<string | undefined> {
    const { checkout } = this;
    const onDisk = this.disk.readLink(path);
    if (checkout.kind === "unknown" || (onDisk !== undefined && (await this.isLocal(path)))) return onDisk;
    if (checkout.kind === "same-commit" && checkout.tree.get(path)?.kind !== "link") return undefined;
    const committed = await this.commit.readLink(path);
    return committed === undefined || (await this.isWritten(path)) ? undefined : committed;
  }

  async #differsFromCheckout(path: string): Promise<boolean> {
    const { checkout, disk } = this;
    if (checkout.kind === "unknown") return false;
    const target = disk.readLink(path);
    const content = target === undefined ? disk.tryRead(path, LARGEST_BLOB) : Buffer.from(target);
    if (!content) return false;
    const holdsIt = (tree: GitTree) =>
      isCheckoutOf(tree.get(path)?.id, content) || submoduleOf(tree, path) !== undefined;
    // A step's output counts only if the file that it started from is the same in this commit.
    const agreesWithCommit = async (tree: GitTree) => tree.get(path)?.id === (await this.commit.tree()).get(path)?.id;

    if (checkout.kind !== "archive") {
      return !holdsIt(checkout.tree) && (checkout.kind === "same-commit" || agreesWithCommit(checkout.tree));
    }
    for (const candidate of [this.commit, ...checkout.candidates]) {
      const { value: tree } = await attempt(() => candidate.tree());
      if (tree && holdsIt(tree)) return false;
    }
    const [base] = checkout.candidates;
    return !checkout.isOfBase || (base !== undefined && agreesWithCommit(await base.tree()));
  }
}
