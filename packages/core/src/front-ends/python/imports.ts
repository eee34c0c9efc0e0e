import * as posix from "pathe";
import { CODE_LANGUAGES } from "../../contract/code-languages.ts";
import { foldersUpFrom } from "../../sdk/ecosystem.ts";
import type { ImportRules } from "../analysis/dialect.ts";
import type { SourceFiles } from "../analysis/modules/source-files.ts";

/** `from a.b import (c,\n d)` and `import a.b`. */
const IMPORT_STATEMENT = /(?:\bfrom[ \t]+[\w.]+[ \t]+)?\bimport[ \t]*(?:\([^)]{0,5000}|(?:[^\n\\]|\\\r?\n){0,1000})/g;

const folderOf = (path: string): string => path.split("/").slice(0, -1).join("/");

/** `cards` for `app/cards.py` and for `app/cards/__init__.py`. */
const moduleNameOf = (path: string): string => posix.basename(path.replace(/(?:\/?__init__)?\.py$/, ""));

/** The modules of the standard library that code around a card uses, or that projects name their own files after. */
const STANDARD_LIBRARY = new Set(
  "abc asyncio collections copy dataclasses datetime enum functools http inspect json logging os pathlib pprint sys textwrap types typing urllib".split(
    " ",
  ),
);
/** The installed packages that the tables name, or that a project's own subpackage is often named after. */
const FRAMEWORKS = new Set("a2a fastapi flask google mcp pydantic starlette".split(" "));

const topPackageOf = (specifier: string): string => specifier.split(".", 1).join("");

export const isKnownPackage = (specifier: string): boolean =>
  [STANDARD_LIBRARY, FRAMEWORKS].some((names) => names.has(topPackageOf(specifier)));

/** The folders that an absolute import may start from. */
function rootsFor(name: string, folders: string[], files: SourceFiles): string[] {
  if (STANDARD_LIBRARY.has(name)) return [];
  // Where a project is run from is not written down, so any folder above the file may be on `sys.path`.
  const roots = folders.flatMap((folder) => [folder, posix.join(folder, "src")]);
  // In the package `app`, `a2a` is the SDK even beside `app/a2a`.
  return FRAMEWORKS.has(name) ? roots.filter((root) => !files.namesIn(root).has("__init__.py")) : roots;
}

function resolve(specifier: string, importer: string, files: SourceFiles): string[] | undefined {
  const levels = specifier.search(/[^.]|$/);
  const names = specifier.slice(levels).split(".").filter(Boolean);
  const folders = foldersUpFrom(folderOf(importer));
  const [first] = names;
  if (first === undefined) {
    const own = folders.slice(levels - 1, levels).map((folder) => posix.join(folder, "__init__.py"));
    return own.filter((path) => files.has(path));
  }
  const bases = (levels > 0 ? folders.slice(levels - 1, levels) : rootsFor(first, folders, files))
    .filter((root) => files.namesIn(root).has(first) || files.namesIn(root).has(`${first}.py`))
    .map((root) => posix.join(root, ...names));
  // A file that imports its own name means another module.
  const file = bases
    .flatMap((base) => [`${base}/__init__.py`, ...(`${base}.py` === importer && levels === 0 ? [] : [`${base}.py`])])
    .find((path) => files.has(path));
  if (file !== undefined) return [file];
  // A folder without `__init__.py` is a package too.
  return bases.some((base) => files.has(base)) ? [] : undefined;
}

export const pythonImports: ImportRules = {
  extensions: CODE_LANGUAGES.python.extensions,
  resolve,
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
