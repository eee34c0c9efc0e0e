import { MAX_BYTES, UserError } from "@agent-card-lint/core";
import * as v from "valibot";
import { attempt } from "../attempt.ts";
import { isMissing, isRefusal } from "../github/api-error.ts";
import { checkReply, ObjectId, type Connect } from "../github/client.ts";
import { isCheckoutOf } from "./blobs.ts";
import type { WorkspaceDisk } from "./disk.ts";
import { routeOf } from "./paths.ts";
import { filesOf, treeEntry, type ReadLocal, type Snapshot, type Tree } from "./snapshot.ts";

const TreeReply = v.object({
  truncated: v.boolean(),
  tree: v.array(v.object({ path: v.string(), mode: v.string(), type: v.string(), sha: ObjectId })),
});
const BlobReply = v.object({ content: v.string(), size: v.nullish(v.number()) });
const ContentReply = v.union([
  v.object({ type: v.literal("file"), size: v.number(), encoding: v.literal("base64"), content: v.string() }),
  v.object({ type: v.literal("file"), size: v.number(), encoding: v.literal("none"), sha: ObjectId }),
  v.object({ type: v.picklist(["symlink", "submodule"]) }),
  v.pipe(
    v.array(v.object({ path: v.string() })),
    v.transform(() => ({ type: "folder" }) as const),
  ),
]);

function unreadable(what: string, { reason, error }: { reason: string; error: unknown }): UserError {
  const hint = isRefusal(error) ? ' The job may lack the permission "contents: read".' : "";
  return new UserError(`Cannot read ${what} through the API. ${reason}${hint}`);
}

function decode({ content, size }: v.InferOutput<typeof BlobReply>): Buffer {
  const bytes = Buffer.from(content, "base64");
  if (bytes.length !== (size ?? bytes.length)) throw new UserError("GitHub's answer holds only a part of the file.");
  return bytes;
}

/** A commit, read through the REST API. Nothing is asked for twice. */
export class ApiSnapshot implements Snapshot {
  #tree: Promise<Tree> | undefined;
  readonly #contents = new Map<string, Promise<v.InferOutput<typeof ContentReply>>>();
  readonly #blobs = new Map<string, Promise<Buffer>>();

  constructor(
    private readonly connect: Connect,
    private readonly disk: WorkspaceDisk,
    readonly commit: string,
  ) {}

  async tree(): Promise<Tree> {
    const tree = await attempt(() => (this.#tree ??= this.#fetchTree()));
    if (tree.reason !== undefined) throw unreadable(`the files of commit ${this.commit.slice(0, 7)}`, tree);
    return tree.value;
  }

  async list(): Promise<ReadonlySet<string>> {
    return new Set(filesOf(await this.tree()));
  }

  async read(path: string, maxBytes = MAX_BYTES): Promise<Uint8Array | undefined> {
    // Asking for the tree would cost the very request that the disk can save.
    const local = this.#tree && (await this.localFiles())(path, maxBytes);
    if (local) return local;
    const content = await attempt(() => this.#readFile(path, maxBytes));
    if (content.reason === undefined) return content.value;
    if (isMissing(content.error)) return undefined;
    throw unreadable(path, content);
  }

  async readLink(path: string): Promise<string | undefined> {
    const { value: tree } = await attempt(() => this.tree());
    const entry = tree?.get(path);
    return entry?.kind === "link" ? (await this.#blob(entry.id)).toString() : undefined;
  }

  /** Most files of a commit are the same in the checkout, whichever commit that holds. */
  async localFiles(): Promise<ReadLocal> {
    const { value: tree } = await attempt(() => this.tree());
    return (path, maxBytes) => {
      const entry = tree?.get(path);
      const content = entry?.kind === "file" ? this.disk.tryRead(path, maxBytes) : undefined;
      return content && isCheckoutOf(entry?.id, content) ? content : undefined;
    };
  }

  async #fetchTree(): Promise<Tree> {
    const { octokit, repo } = this.connect();
    const { data } = await octokit.rest.git.getTree({ ...repo, tree_sha: this.commit, recursive: "1" });
    const { truncated, tree } = checkReply(TreeReply, data);
    if (truncated) throw new UserError("The repository has more files than GitHub lists.");
    return new Map(
      tree.filter(({ type }) => type !== "tree").map(({ path, mode, sha }) => [path, treeEntry(mode, sha)]),
    );
  }

  async #readFile(path: string, maxBytes: number): Promise<Uint8Array | undefined> {
    const reply = await this.#content(path);
    if (reply.type === "file") {
      if (reply.size > maxBytes) return new Uint8Array(maxBytes + 1);
      return reply.encoding === "none" ? this.#blob(reply.sha) : decode(reply);
    }
    // GitHub itself follows only a link that leads straight to a file.
    const { realPath } = await routeOf(this, path);
    if (realPath !== path) return this.#readFile(realPath, maxBytes);
    throw new UserError("It is no file, or a link that leads to no file in the repository.");
  }

  #content(path: string) {
    const { octokit, repo } = this.connect();
    const reply =
      this.#contents.get(path) ??
      octokit.rest.repos
        .getContent({ ...repo, path, ref: this.commit })
        .then(({ data }) => checkReply(ContentReply, data));
    this.#contents.set(path, reply);
    return reply;
  }

  #blob(id: string): Promise<Buffer> {
    const { octokit, repo } = this.connect();
    const blob =
      this.#blobs.get(id) ??
      octokit.rest.git.getBlob({ ...repo, file_sha: id }).then(({ data }) => decode(checkReply(BlobReply, data)));
    this.#blobs.set(id, blob);
    return blob;
  }
}
