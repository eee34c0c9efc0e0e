import { posix } from "node:path";
import { extensionOf } from "../../config/content-paths.ts";
import type { RepositoryFiles } from "../../contract/repository.ts";
import { MAX_BYTES } from "../../json/limits.ts";
import { memoize } from "../../util/memoize.ts";

const MAX_FOLDERS = 2_000;
const MAX_FILES = 2_000;
const NOT_THE_PROJECT = /\.|^(?:node_modules|site-packages|venv|__pycache__)$/;

function readAll(files: RepositoryFiles, extensions: readonly string[]): Map<string, string> | undefined {
  const texts = new Map<string, string>();
  const folders = [""];
  for (const folder of folders) {
    for (const name of files.list(folder)) {
      const path = posix.join(folder, name);
      if (extensions.includes(extensionOf(name))) {
        const source = files.read(path, MAX_BYTES);
        if (source === undefined) return undefined;
        texts.set(path, Buffer.from(source).toString());
      } else if (!NOT_THE_PROJECT.test(name)) folders.push(path);
      if (folders.length > MAX_FOLDERS || texts.size > MAX_FILES) return undefined;
    }
  }
  return texts;
}

const readerFor = memoize(
  (files: RepositoryFiles) => memoize((extensions: readonly string[]) => readAll(files, extensions)),
  new WeakMap(),
);

/** A repository's files of one language, with their text. None where there are too many, or one cannot be read. */
export const projectFilesIn = (
  files: RepositoryFiles,
  extensions: readonly string[],
): Map<string, string> | undefined => readerFor(files)(extensions);

/** The name by which other files import a file: `cards` for `app/cards.py` and for `app/cards/index.ts`. */
export function moduleNameOf(path: string): string {
  const { name, dir } = posix.parse(path);
  return name === "__init__" || name === "index" ? posix.basename(dir) : name;
}
