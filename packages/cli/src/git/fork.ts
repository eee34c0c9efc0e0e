import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { MAX_BYTES, UserError, type Source } from "@agent-card-lint/core";
import { describeSystemError, parseTree, runGit } from "@agent-card-lint/core/node";
import { CommitFiles } from "./commit-files.ts";

/** How the working tree differs from a commit. Paths start at the repository's root. */
interface TreeChanges {
  added: Set<string>;
  modified: Set<string>;
  deleted: Set<string>;
  /** For an added path, the deleted one that git finds most like it. */
  renamed: Map<string, string>;
}

/** The commit where HEAD forked from a ref, and how the working tree differs from it. */
export class Fork {
  readonly root: string;
  readonly changes: TreeChanges;
  /** The files at the fork, for the imports and manifests of a card. */
  readonly files: CommitFiles;
  readonly #base: string;

  /** `flag` names the option that asks for git, for messages. */
  constructor(
    cwd: string,
    ref: string,
    private readonly flag: string,
  ) {
    this.root = resolve(this.#git(cwd, "rev-parse", "--show-toplevel")?.trimEnd() ?? cwd);
    const commit = this.#commitAt(ref);
    if (commit === undefined) {
      throw new UserError(
        `Git knows no commit "${ref}". A remote's branch is named as in origin/main, and a shallow clone must fetch it first.`,
      );
    }
    // During a merge the working tree holds both histories.
    const heads = ["HEAD", "MERGE_HEAD"].flatMap((head) => this.#commitAt(head) ?? []);
    const base = heads.length > 0 ? this.#git(this.root, "merge-base", commit, ...heads)?.trim() : undefined;
    if (base === undefined) {
      throw new UserError(`HEAD has no common ancestor with "${ref}". In a shallow clone, run git fetch --unshallow.`);
    }
    this.#base = base;
    this.changes = this.#findChanges();
    const { modified, deleted } = this.changes;
    const tree = parseTree(this.#git(this.root, "ls-tree", "-r", "-z", base) ?? "");
    // A sparse checkout leaves unchanged files off the disk.
    const isUnchanged = (path: string) =>
      !modified.has(path) && !deleted.has(path) && existsSync(join(this.root, path));
    this.files = new CommitFiles(this.root, base, tree, isUnchanged);
  }

  /** The files that git tracks or would track. A tracked one may be missing from the disk. */
  currentPaths(): string[] {
    return [...new Set([...this.#list("ls-files", "--cached"), ...this.#untracked()])];
  }

  #findChanges(): TreeChanges {
    const changes: TreeChanges = { added: new Set(), modified: new Set(), deleted: new Set(), renamed: new Map() };
    const fields = this.#list("diff", "--name-status", "--find-renames", this.#base, "--").reverse();
    const next = () => fields.pop() ?? "";
    while (fields.length > 0) {
      const [status, path] = [next(), next()];
      if (status.startsWith("R")) {
        const newPath = next();
        changes.deleted.add(path);
        changes.added.add(newPath);
        changes.renamed.set(newPath, path);
      } else changes[status === "A" ? "added" : status === "D" ? "deleted" : "modified"].add(path);
    }
    // A file that was only taken out of the index is still there.
    for (const path of this.#untracked()) changes[changes.deleted.delete(path) ? "modified" : "added"].add(path);
    return changes;
  }

  /** A file as it was at the fork, through any links, and no further than just past the size limit. */
  read(path: string): Source {
    const content = this.files.read(path, MAX_BYTES) ?? this.files.readStart(path, MAX_BYTES);
    if (!content) throw new UserError(`Git cannot read it from commit ${this.#base}.`);
    return content;
  }

  /** Gives nothing where git fails with no message, which is how it says "not found". */
  #git(cwd: string, ...args: string[]): string | undefined {
    const { error, status, stdout, stderr } = runGit(cwd, args);
    if (error) throw new UserError(`${this.flag} needs git, which cannot be run: ${describeSystemError(error)}.`);
    if (status === 0) return stdout.toString();
    if (stderr.length === 0) return undefined;
    const [complaint = ""] = stderr.toString().split("\n");
    throw new UserError(`${this.flag} needs a git repository that it can read. Git says: ${complaint}`);
  }

  #commitAt(ref: string): string | undefined {
    return this.#git(this.root, "rev-parse", "--quiet", "--verify", "--end-of-options", `${ref}^{commit}`)?.trim();
  }

  #untracked(): string[] {
    return this.#list("ls-files", "--others", "--exclude-standard");
  }

  #list(command: string, ...args: string[]): string[] {
    return (this.#git(this.root, command, "-z", ...args) ?? "").split("\0").filter(Boolean);
  }
}
