// In Java and C#, an import names a package or a namespace, which any file of the repository may declare.
import * as posix from "pathe";
import { groupBy } from "../../util/group-by.ts";
import { memoize } from "../../util/memoize.ts";
import type { ImportRules } from "../analysis/dialect.ts";
import type { SourceFiles } from "../analysis/modules/source-files.ts";

/** These are read from text, since they only choose the files to parse. */
export interface PackageRules {
  extension: string;
  /** The packages that a file's types belong to. The unnamed one is "". */
  packagesOf: (text: string) => string[];
  /** Set for the packages that the tables describe, even in the repository that has their source. */
  isInstalled?: (specifier: string) => boolean;
  /** The further packages that an import brings. */
  impliedBy?: (specifier: string, importer: string, files: SourceFiles) => readonly string[];
  /** Where a package is looked for when the repository cannot be searched, besides the importer's folder. */
  folderOf?: (specifier: string, importer: string, files: SourceFiles) => string;
}

const TYPE_DECLARATION = /\b(?:class|interface|enum|record|struct)\s+(?=(\w+))/g;

/** The folders that two paths share. The importer follows its neighbours, which may hold the rest of a partial class. */
function nearnessOf(path: string, importer: string): number {
  const [names, others] = [path.split("/"), importer.split("/")];
  return path === importer ? names.length - 1.5 : names.findIndex((name, index) => name !== others[index]);
}

export function packageImports({ extension, packagesOf, isInstalled, impliedBy, folderOf }: PackageRules): ImportRules {
  const byPackage = (paths: string[], files: SourceFiles) =>
    groupBy(
      paths.flatMap((path) => packagesOf(files.textOf(path) ?? "").map((name) => ({ name, path }))),
      ({ name }) => name,
    );
  const indexOf = memoize((files: SourceFiles) => {
    const paths = files.withExtension([extension]);
    return paths && byPackage(paths, files);
  }, new WeakMap());

  function filesOf(specifier: string, importer: string, files: SourceFiles): string[] {
    const nearby = () =>
      [...new Set([posix.join(importer, ".."), folderOf?.(specifier, importer, files) ?? []].flat())]
        .map((folder) => (folder === "." ? "" : folder))
        .flatMap((folder) => [...files.namesIn(folder)].map((name) => posix.join(folder, name)))
        .filter((path) => path.endsWith(`.${extension}`));
    return ((indexOf(files) ?? byPackage(nearby(), files)).get(specifier) ?? []).map(({ path }) => path);
  }

  return {
    extensions: [extension],
    resolve(specifier, importer, files) {
      if (isInstalled?.(specifier)) return undefined;
      const names = [specifier, ...(impliedBy?.(specifier, importer, files) ?? [])];
      // The projects of one repository often repeat a package and its class names, so the nearest file comes first.
      const paths = names
        .flatMap((name) => filesOf(name, importer, files))
        .map((path) => ({ path, nearness: nearnessOf(path, importer) }))
        .sort((a, b) => b.nearness - a.nearness);
      return paths.length > 0 ? paths.map(({ path }) => path) : undefined;
    },
    maxImporterText: 500_000,
    declaredNames: (text) => Array.from(text.matchAll(TYPE_DECLARATION), ([, name = ""]) => name),
    // Another file can reach nothing of this one without naming one of its types.
    importedWords: (text) => text.match(/\b[A-Z]\w*/g) ?? [],
    wordsFor: (_, { exports }) => exports.keys(),
  };
}
