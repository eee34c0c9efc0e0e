import * as posix from "pathe";
import { CODE_LANGUAGES } from "../../contract/code-languages.ts";
import { foldersUpFrom } from "../../sdk/ecosystem.ts";
import { memoize } from "../../util/memoize.ts";
import type { ImportRules } from "../analysis/dialect.ts";
import type { SourceFiles } from "../analysis/modules/source-files.ts";

/** The specifier of a file's own package, whose names need no import. */
export const OWN_PACKAGE = ".";

const MODULE_LINE = /^[ \t]*module[ \t]+"?([^\s"]+)/m;
/** `replace example.com/shared => ../shared` */
const LOCAL_REPLACEMENT = /^[ \t]*(?:replace[ \t]+)?(\S+)[ \t]+(?:v\S+[ \t]+)?=>[ \t]*(\.\S*)/gm;
const IMPORT_DECLARATION = /^import[ \t]*(?:\([^)]{0,20000}|.*)/gm;
/** The tables say more about the SDK than its source, even in its own repository. */
const SDK_MODULE = /^github\.com\/a2aproject\/a2a-go\b/;

const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

/** By convention: `yaml` for `gopkg.in/yaml.v3`, and `chi` for `github.com/go-chi/chi/v5`. */
export const packageNameOf = (specifier: string): string =>
  posix.basename(specifier.replace(/[/.]v\d+$/, "")).replace(/^go-|-go$|-/g, "");

/** The modules that the files of a folder find in the repository, the longest path first. */
const modulesSeenFrom = memoize(
  (files: SourceFiles) =>
    memoize((folder: string) =>
      foldersUpFrom(folder)
        .flatMap((root) => {
          const manifest = files.textOf(posix.join(root, "go.mod")) ?? "";
          const own = MODULE_LINE.exec(manifest)?.[1];
          const replaced = [...manifest.matchAll(LOCAL_REPLACEMENT)].map(([, path = "", to = ""]) => ({
            path,
            root: posix.join(root, to),
          }));
          return own === undefined ? [] : [{ path: own, root }, ...replaced];
        })
        .filter(({ path, root }) => !SDK_MODULE.test(path) && !root.startsWith(".."))
        .sort((a, b) => b.path.length - a.path.length),
    ),
  new WeakMap(),
);

function folderFor(specifier: string, importer: string, files: SourceFiles): string | undefined {
  if (specifier === OWN_PACKAGE) return folderOf(importer);
  const module = modulesSeenFrom(files)(folderOf(importer)).find(({ path }) => `${specifier}/`.startsWith(`${path}/`));
  return module && folderOf(posix.join(module.root, `.${specifier.slice(module.path.length)}`, "file"));
}

function resolve(specifier: string, importer: string, files: SourceFiles): string[] | undefined {
  const folder = folderFor(specifier, importer, files);
  if (folder === undefined) return undefined;
  const seesTests = specifier === OWN_PACKAGE && importer.endsWith("_test.go");
  return [...files.namesIn(folder)]
    .filter((name) => name.endsWith(".go") && (seesTests || !name.endsWith("_test.go")))
    .map((name) => posix.join(folder, name));
}

/** `var (` to its closing bracket, or else a declaration up to its first bracket or its value. */
const DECLARATION = /^(?:var|const|type)[ \t]*\([^]*?(?:^\)|$(?![^]))|^(?:func|var|const|type)[ \t][^\n(={]*/gm;

/** A package is a folder, so the word for a file is its folder. */
export const goImports: ImportRules = {
  extensions: CODE_LANGUAGES.go.extensions,
  resolve,
  declaredNames: (text) => (text.match(DECLARATION) ?? []).join(" ").match(/[\p{L}\d_]+/gu) ?? [],
  extendersOf: (struct, method, path, files) =>
    (resolve(OWN_PACKAGE, path, files) ?? []).filter((each) => files.textOf(each)?.includes(`${struct}) ${method}(`)),
  maxImporterText: 500_000,
  importedWords(text, path, files) {
    const quoted = (text.match(IMPORT_DECLARATION) ?? []).join().match(/"[^"\n]+"/g) ?? [];
    const specifiers = [OWN_PACKAGE, ...quoted.map((each) => each.slice(1, -1))];
    return specifiers.flatMap((specifier) => folderFor(specifier, path, files) ?? []);
  },
  wordsFor: (path) => [folderOf(path)],
};
