// Finds the file that an import names, as Node, TypeScript and the bundlers do.
import * as posix from "pathe";
import { CODE_LANGUAGES } from "../../../contract/code-languages.ts";
import { memoize } from "../../../util/memoize.ts";
import type { ImportRules } from "../../analysis/dialect.ts";
import type { SourceFiles } from "../../analysis/modules/source-files.ts";
import { SDK_PACKAGE } from "../library.ts";
import { MAY_REPLACE_EXPORTS } from "../lowering/modules.ts";
import { packageFinder } from "./packages.ts";
import { aliasFinder } from "./tsconfig.ts";

const IMPLIED_EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".json", ".d.ts"];
const READABLE = /\.(?:[cm]?[jt]s|[jt]sx|json)$/;
const OUTSIDE = /^(?:\.\.)?\/|(?:^|\/)node_modules\//;
/** A lookahead, so that a string which ends in `from` hides no import after it. */
const SPECIFIER =
  /\b(?:from|import|require)(?=(?:[\s(]|\/\*[^*]{0,200}\*\/|\/\/[^\n]{0,200}\n){0,200}["'`]([^"'`\n]{1,300}))/g;

const isRelative = (specifier: string): boolean => /^\.\.?(?:\/|$)/.test(specifier);

/** TypeScript imports `card.ts` as `./card.js`. */
function filesFor(path: string): string[] {
  const sources = [path.replace(/\.([cm]?)js$/, ".$1ts"), path.replace(/\.jsx?$/, ".tsx"), path];
  const completed = [path, posix.join(path, "index")].flatMap((stem) => IMPLIED_EXTENSIONS.map((end) => stem + end));
  return [...sources.filter((source) => READABLE.test(source)), ...completed];
}

/** Gives the repository's path of what a folder's files import. None for installed code, which the SDK always is. */
const pathFinderOf = memoize((files: SourceFiles) => {
  const finders = [aliasFinder(files), packageFinder(files)];
  const existing = memoize((path: string) => filesFor(path).find((file) => !OUTSIDE.test(file) && files.has(file)));
  return memoize((folder: string) =>
    memoize((specifier: string): string | undefined => {
      if (isRelative(specifier)) return existing(posix.join(folder, specifier));
      if (specifier.startsWith(SDK_PACKAGE) || specifier.startsWith("node:")) return undefined;
      return finders
        .flatMap((find) => find(specifier, folder))
        .map(existing)
        .find(Boolean);
    }),
  );
}, new WeakMap());

/** `card` for `src/card.ts`, `./card.js` and `src/card/index.ts`. */
const moduleNameOf = (path: string): string =>
  path
    .split("/")
    .map((name) => name.replace(/(?<=.)\..*/, ""))
    .findLast((name) => !["", ".", "index"].includes(name)) ?? "";

export const scriptImports: ImportRules = {
  extensions: CODE_LANGUAGES.javascript.extensions,
  resolve(specifier, importer, files) {
    const path = pathFinderOf(files)(posix.dirname(importer))(specifier);
    return path === undefined ? undefined : [path];
  },
  importedWords(text, importer, files) {
    const folder = posix.dirname(importer);
    return [...text.matchAll(SPECIFIER)].flatMap(([, specifier = ""]) => {
      // A relative path shows its word. An alias or a package may lead anywhere.
      const path = isRelative(specifier) ? posix.join(folder, specifier) : pathFinderOf(files)(folder)(specifier);
      return path === undefined ? [] : moduleNameOf(path);
    });
  },
  wordsFor: (path) => [moduleNameOf(path)],
  whole: new RegExp(String.raw`${MAY_REPLACE_EXPORTS.source}|^\s*[{[]`),
  reexport: /\b(?:ex|im)port\s*(?:type\s*)?\*|\bexports\s*=\s*require\b/,
};
