import { MAX_BYTES, UserError } from "@agent-card-lint/core";
import { treeEntry, type GitTree } from "@agent-card-lint/core/node";
import * as v from "valibot";
import { attempt } from "../attempt.ts";
import { isMissing, isRefusal } from "../github/api-error.ts";
import { checkReply, ObjectId, type Connect } from "../github/client.ts";
import type { BlobStore } from "./blob-store.ts";
import { routeOf } from "./paths.ts";
import { filesOf, type ReadLocal, type Snapshot } from "./snapshot.ts";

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
  #tree: Promise<GitTree> | undefined;
  readonly #contents = new Map<string, Promise<v.InferOutput<typeof ContentReply>>>();
  readonly #blobs = new Map<string, Promise<Buffer>>();

  constructor(
    private readonly connect: Connect,
    private readonly store: BlobStore,
    readonly commit: string,
  ) {}

  async tree(): Promise<GitTree> {
    const tree = await attempt(() => (this.#tree ??= this.#fetchTree(this.commit, "")));
    if (tree.reason !== undefined) throw unreadable(`the files of commit ${this.commit.slice(0, 7)}`, tree);
    return tree.value;
  }

  async list(): Promise<ReadonlySet<string>> {
    return new Set(filesOf(await this.tree()));
  }

  async read(path: string, maxBytes = MAX_BYTES): Promise<Uint8Array | undefined> {
    // The store needs the tree, and fetching that for one file would save no request.
    const local = this.#tree && (await this.localFiles())(path, maxBytes);
    if (local) return local;
    const content = await attempt(() => this.#readFile(path, maxBytes));
    if (content.value) this.store.add(content.value);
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
      return entry?.kind === "file" ? this.store.find(entry.id, path, maxBytes) : undefined;
    };
  }

  /** GitHub truncates a listing at 100,000 entries. Its advice is then to list one level, and each folder apart. */
  async #fetchTree(id: string, prefix: string): Promise<GitTree> {
    const { octokit, repo } = this.connect();
    const list = async (depth: { recursive?: "1" }) =>
      checkReply(TreeReply, (await octokit.rest.git.getTree({ ...repo, tree_sha: id, ...depth })).data);
    const whole = await list({ recursive: "1" });
    const { truncated, tree } = whole.truncated ? await list({}) : whole;
    if (truncated) throw new UserError(`The folder ${prefix || "/"} has more entries than GitHub lists.`);
    const folders = whole.truncated ? tree.filter(({ type }) => type === "tree") : [];
    const inner = await Promise.all(folders.map(({ path, sha }) => this.#fetchTree(sha, `${prefix}${path}/`)));
    const files = tree.filter(({ type }) => type !== "tree");
    return new Map([
      ...files.map(({ path, mode, sha }) => [prefix + path, treeEntry(mode, sha)] as const),
      ...inner.flatMap((entries) => [...entries]),
    ]);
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
