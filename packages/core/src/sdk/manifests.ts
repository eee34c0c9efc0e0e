import * as posix from "pathe";
import type { RepositoryFiles } from "../contract/repository.ts";
import { textOf } from "../util/bytes.ts";
import { memoize } from "../util/memoize.ts";
import {
  INDIRECT,
  UNDECIDED,
  type Ecosystem,
  type ManifestEntry,
  type ManifestFormat,
  type ManifestReader,
} from "./ecosystem.ts";
import { loadEncoding } from "./libraries.cjs";

/** An entry, with the file that holds it. */
export type Statement = Exclude<ManifestEntry, { kind: "include" }> & { path: string };
export type RangeStatement = Extract<Statement, { kind: "range" }>;

export interface Manifest {
  path: string;
  format: ManifestFormat;
}

const MAX_MANIFEST_BYTES = 16 * 1024 * 1024;
const MAX_ENTRIES = 20;
const MAX_INCLUDES = 20;
const COMMENT = /(?:^|\s)#.*/gm;

/** Finds and reads one language's manifests and lock files in a repository. */
export class Manifests {
  /** The most trusted first. */
  readonly in = memoize((folder: string): Manifest[] => {
    const listed = this.files.list(folder);
    const below = listed.includes("requirements") ? this.files.list(posix.join(folder, "requirements")) : [];
    const names = [...listed, ...below.map((name) => `requirements/${name}`)].sort();
    const { formats } = this.ecosystem;
    const found = names.flatMap((name) => {
      const format = formats.find(({ fileName }) => fileName.test(name));
      return format ? [{ path: posix.join(folder, name), format }] : [];
    });
    return found.sort((a, b) => formats.indexOf(a.format) - formats.indexOf(b.format));
  });

  /** Empty for a file that says nothing of the SDK, and none for one that is missing or too large. */
  readonly #textAt = memoize((path: string): string | undefined => {
    const source = this.files.read(path, MAX_MANIFEST_BYTES);
    if (source === undefined) return undefined;
    // PowerShell's `pip freeze > requirements.txt` writes UTF-16 with a byte order mark.
    const text = typeof source === "string" ? textOf(source) : loadEncoding().legacyHookDecode(source);
    const { mention, indirectMention } = this.ecosystem;
    return mention.test(text) || indirectMention?.test(text) ? text : "";
  });

  constructor(
    private readonly files: RepositoryFiles,
    private readonly ecosystem: Ecosystem,
  ) {}

  /** Whether a file names the SDK outside its comments. */
  namesSdk(path: string): boolean {
    return this.ecosystem.mention.test(this.#textAt(path)?.replace(COMMENT, "") ?? "");
  }

  /** What a file and those that it includes say of the SDK of the project in a folder. */
  read(start: string, reader: ManifestReader, project: string): Statement[] {
    const seen = new Set<string>();
    const follow = (path: string, read: ManifestReader): Statement[] => {
      if (seen.has(path)) return [];
      const entries = seen.add(path).size > MAX_INCLUDES ? [UNDECIDED] : this.#entriesOf(path, read, project);
      return entries.flatMap((entry) =>
        entry.kind === "include" ? follow(posix.join(posix.dirname(path), entry.path), entry.read) : { ...entry, path },
      );
    };
    return follow(start, reader);
  }

  /** A file that an editor has not saved yet is missing, and says nothing. */
  readScript(path: string, reader: ManifestReader): Statement[] {
    return this.#textAt(path) ? this.read(path, reader, "") : [];
  }

  #entriesOf(path: string, reader: ManifestReader, project: string): ManifestEntry[] {
    const text = path.startsWith("../") ? undefined : this.#textAt(path);
    if (text === undefined) return [INDIRECT];
    try {
      const folderBelow = posix.relative(`/${posix.dirname(path)}`, `/${project}`);
      return text === "" ? [] : reader(text, folderBelow).slice(0, MAX_ENTRIES);
    } catch {
      return [];
    }
  }
}
