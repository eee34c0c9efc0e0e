import * as posix from "pathe";
import { PYTHON_EXTENSIONS } from "../../config/content-paths.ts";
import { foldersUpFrom } from "../../sdk/ecosystem.ts";
import type { ImportRules } from "../analysis/dialect.ts";

/** `from a.b import (c,\n d)` and `import a.b`. */
const IMPORT_STATEMENT = /(?:\bfrom[ \t]+[\w.]+[ \t]+)?\bimport[ \t]*(?:\([^)]{0,5000}|(?:[^\n\\]|\\\r?\n){0,1000})/g;

const folderOf = (path: string): string => path.split("/").slice(0, -1).join("/");

/** `cards` for `app/cards.py` and for `app/cards/__init__.py`. */
const moduleNameOf = (path: string): string => posix.basename(path.replace(/(?:\/?__init__)?\.py$/, ""));

export const pythonImports: ImportRules = {
  extensions: PYTHON_EXTENSIONS,
  resolve(specifier, importer, files) {
    const levels = specifier.search(/[^.]|$/);
    const below = specifier.slice(levels).split(".").filter(Boolean);
    const folders = foldersUpFrom(folderOf(importer));
    // Where a project is run from is not written down, so any folder above the file may be on `sys.path`.
    const roots =
      levels > 0 ? folders.slice(levels - 1, levels) : folders.flatMap((folder) => [folder, posix.join(folder, "src")]);
    const [first] = below;
    const bases = roots
      .filter((root) => first === undefined || files.namesIn(root).has(first) || files.namesIn(root).has(`${first}.py`))
      .map((root) => [root, ...below].filter(Boolean).join("/"));
    const file = bases
      .flatMap((base) => [posix.join(base, "__init__.py"), ...(first === undefined ? [] : [`${base}.py`])])
      .find((path) => files.has(path) && (levels > 0 || path !== importer || path.endsWith("__init__.py")));
    if (file !== undefined) return [file];
    // A folder without `__init__.py` is a package too.
    return first === undefined || bases.some((base) => files.has(base)) ? [] : undefined;
  },
  subpackage: (specifier, name) => (specifier.endsWith(".") ? specifier + name : `${specifier}.${name}`),
  importedWords(text, path) {
    const statements = (text.match(IMPORT_STATEMENT) ?? []).join(" ");
    // `from . import x` and `from .. import x` name no package.
    const packages = /from\s+\.+\s/.test(statements) ? folderOf(path).split("/") : [];
    return [...(statements.match(/\w+/g) ?? []), ...packages];
  },
  wordsFor: (path) => [moduleNameOf(path)],
  reexport: /import\s*\*/,
};
