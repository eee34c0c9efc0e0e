import type { TextFile } from "../../contract/front-end.ts";
import type { RepositoryFiles } from "../../contract/repository.ts";
import { decodeText } from "../../json/document.ts";
import { MAX_BYTES } from "../../json/limits.ts";

/** How many other files one file's cards may be read from. What lies beyond them is unknown. */
const MAX_IMPORTS = 64;

/** Opens the files that one linted file imports, each once. */
export class Imports {
  readonly #opened = new Map<string, TextFile | undefined>();

  constructor(
    private readonly files: RepositoryFiles | undefined,
    private readonly linted: TextFile,
  ) {}

  /** The files that were opened. A change to one of them can change a card. */
  get paths(): string[] {
    return [...this.#opened.keys()];
  }

  /** Whether the repository has a file or folder at a path. This opens nothing. */
  has(path: string): boolean {
    const slash = path.lastIndexOf("/");
    return this.files?.list(path.slice(0, Math.max(slash, 0))).includes(path.slice(slash + 1)) ?? false;
  }

  /** None for a file that is missing, is no text, or is past a limit. The linted file may differ from the saved one. */
  open(path: string): TextFile | undefined {
    if (path === this.linted.path) return this.linted;
    if (this.#opened.has(path)) return this.#opened.get(path);
    if (this.#opened.size >= MAX_IMPORTS || !this.has(path)) return undefined;
    const source = this.files?.read(path, MAX_BYTES);
    const decoded = source === undefined ? undefined : decodeText(source);
    const file = decoded && "text" in decoded ? { path, text: decoded.text } : undefined;
    this.#opened.set(path, file);
    return file;
  }
}
