import { applyPatch, parsePatch, reversePatch } from "diff";
import type { ChangedFile } from "../github/changes.ts";
import { blobIdOf, isCheckoutOf } from "./blobs.ts";
import type { WorkspaceDisk } from "./disk.ts";

function patched(content: Uint8Array, patch: string, direction: "forward" | "back"): Uint8Array | undefined {
  try {
    const [parsed] = parsePatch(patch);
    const text =
      parsed && applyPatch(Buffer.from(content).toString(), direction === "back" ? reversePatch(parsed) : parsed);
    return typeof text === "string" ? Buffer.from(text) : undefined;
  } catch {
    // A patch that does not parse only means that the file is fetched.
    return undefined;
  }
}

/**
 * The blobs of any commit that cost no request: those fetched before, those in the checkout, and those that the
 * change's patches make of the checkout's. Each is checked against its id.
 */
export class BlobStore {
  readonly #known = new Map<string, Uint8Array>();
  readonly #byPath: Map<string | undefined, ChangedFile>;
  readonly #byOldPath: Map<string | undefined, ChangedFile>;

  constructor(
    private readonly disk: WorkspaceDisk,
    changes: readonly ChangedFile[],
  ) {
    this.#byPath = new Map(changes.map((file) => [file.path, file]));
    this.#byOldPath = new Map(changes.map((file) => [file.oldPath, file]));
  }

  add(content: Uint8Array): void {
    this.#known.set(blobIdOf(content), content);
  }

  /** The blob that a commit has at `path`. */
  find(id: string, path: string, maxBytes: number): Uint8Array | undefined {
    const known = this.#known.get(id);
    if (known) return known;
    for (const content of this.#candidatesFor(path, maxBytes)) {
      if (!content || !isCheckoutOf(id, content)) continue;
      this.#known.set(id, content);
      return content;
    }
    return undefined;
  }

  *#candidatesFor(path: string, maxBytes: number): Generator<Uint8Array | undefined> {
    const onDisk = (name: string | undefined) =>
      name === undefined ? new Uint8Array() : this.disk.tryRead(name, maxBytes);
    const across = (name: string | undefined, patch: string | undefined, direction: "forward" | "back") => {
      const content = onDisk(name);
      return content && patch !== undefined ? patched(content, patch, direction) : content;
    };
    yield onDisk(path);
    const [asOld, asNew] = [this.#byOldPath.get(path), this.#byPath.get(path)];
    if (asOld) yield across(asOld.path, asOld.patch, "back");
    // Under `pull_request_target` the checkout holds the base.
    if (asNew) yield across(asNew.oldPath, asNew.patch, "forward");
  }
}
