import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Position } from "@agent-card-lint/core";
import type { Range } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";

/** By the protocol's language id. Other ids, such as `go`, are their own extension. */
const EXTENSIONS: Partial<Record<string, string>> = {
  csharp: "cs",
  javascript: "js",
  javascriptreact: "jsx",
  jsonc: "json",
  python: "py",
  typescript: "ts",
  typescriptreact: "tsx",
};

/** None for a URI that names no file on this machine. */
export function pathOfUri(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

/** The editor's open documents, by absolute path. */
export class Documents {
  readonly #byPath = new Map<string, TextDocument>();
  readonly #pathsByUri = new Map<string, string>();

  /** An untitled document is linted as a new file in `folder`. Other schemes, such as `git:`, show old versions. */
  add(document: TextDocument, folder: string): string | undefined {
    const { uri, languageId } = document;
    const untitledPath = () => join(folder, `${encodeURIComponent(uri)}.${EXTENSIONS[languageId] ?? languageId}`);
    const path = uri.startsWith("untitled:") ? untitledPath() : pathOfUri(uri);
    if (path === undefined) return undefined;
    this.#byPath.set(path, document);
    this.#pathsByUri.set(uri, path);
    return path;
  }

  remove(uri: string): string | undefined {
    const path = this.pathOf(uri);
    this.#pathsByUri.delete(uri);
    if (path !== undefined) this.#byPath.delete(path);
    return path;
  }

  get paths(): Iterable<string> {
    return this.#byPath.keys();
  }

  at(path: string): TextDocument | undefined {
    return this.#byPath.get(path);
  }

  pathOf(uri: string): string | undefined {
    return this.#pathsByUri.get(uri);
  }

  /** In the editor's own spelling, where it has the file open. */
  uriOf(path: string): string {
    return this.at(path)?.uri ?? pathToFileURL(path).href;
  }

  /** Core counts from 1, and leaves out a byte order mark, which some editors send. */
  rangeOf(path: string, { line, column, endLine, endColumn }: Position): Range {
    const bomLength = this.at(path)?.getText().startsWith("\uFEFF") ? 1 : 0;
    const at = (row: number, col: number) => ({ line: row - 1, character: col - 1 + (row === 1 ? bomLength : 0) });
    return { start: at(line, column), end: at(endLine, endColumn) };
  }
}
