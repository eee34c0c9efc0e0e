// Finds the file that an import names, as Node, TypeScript and the bundlers do.
import * as posix from "pathe";
import { parse } from "jsonc-parser";
import { isObject, type Json } from "../../json/value.ts";
import { memoize } from "../../util/memoize.ts";
import { JAVASCRIPT_EXTENSIONS } from "../../config/content-paths.ts";
import type { ImportRules } from "../analysis/dialect.ts";
import type { SourceFiles } from "../analysis/modules/source-files.ts";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".json"];
const READABLE = /\.(?:[cm]?[jt]s|[jt]sx|json)$/;
const CONFIG_NAMES = ["tsconfig.json", "jsconfig.json"];
const MAX_EXTENDS = 4;

/** TypeScript imports `card.ts` as `./card.js`. */
function filesFor(path: string): string[] {
  const sources = [path.replace(/\.([cm]?)js$/, ".$1ts"), path.replace(/\.jsx?$/, ".tsx"), path];
  const completed = [path, posix.join(path, "index")].flatMap((stem) => EXTENSIONS.map((end) => stem + end));
  return [...sources.filter((source) => READABLE.test(source)), ...completed];
}

/** `baseUrl` and `paths` of a tsconfig, from the repository's root. */
interface Aliases {
  baseUrl?: string;
  /** `{ "@/*": ["./src/*"] }`, and the folder of the file that says so. */
  paths?: { folder: string; patterns: [string, Json][] };
}

function parseConfig(text: string): Json {
  try {
    const config: unknown = parse(text);
    return isConfig(config) ? config : null;
  } catch {
    // Nested too deeply for the parser's stack.
    return null;
  }
}

const isConfig = (value: unknown): value is Record<string, Json> => typeof value === "object" && value !== null;

function readAliases(files: SourceFiles, path: string, depth = 0): Aliases {
  const config = parseConfig(files.textOf(path) ?? "");
  if (!isObject(config) || depth > MAX_EXTENDS) return {};
  const folder = posix.dirname(path);
  const base =
    typeof config.extends === "string" ? posix.join(folder, config.extends.replace(/(?<!\.json)$/, ".json")) : "";
  const inherited = base === "" ? {} : readAliases(files, base, depth + 1);
  const { baseUrl, paths } = isObject(config.compilerOptions) ? config.compilerOptions : {};
  return {
    baseUrl: typeof baseUrl === "string" ? posix.join(folder, baseUrl) : inherited.baseUrl,
    paths: isObject(paths) ? { folder, patterns: Object.entries(paths) } : inherited.paths,
  };
}

/** What the `*` of a pattern stands for in a source. */
function starIn(source: string, pattern: string): string | undefined {
  const [prefix = "", suffix] = pattern.split("*");
  if (suffix === undefined) return source === pattern ? "" : undefined;
  const fits = source.startsWith(prefix) && source.endsWith(suffix);
  return fits ? source.slice(prefix.length, source.length - suffix.length) : undefined;
}

function aliasedPaths(source: string, { baseUrl, paths }: Aliases): string[] {
  // An exact pattern wins, and then the one with the longest prefix.
  const rank = ([pattern]: [string, Json]) => (pattern.includes("*") ? pattern.indexOf("*") : source.length + 1);
  const mapped = (paths?.patterns ?? [])
    .toSorted((a, b) => rank(b) - rank(a))
    .flatMap(([pattern, targets]) => {
      const star = starIn(source, pattern);
      if (star === undefined || !Array.isArray(targets)) return [];
      return targets.filter((target) => typeof target === "string").map((target) => target.replace("*", () => star));
    })
    .map((target) => posix.join(baseUrl ?? paths?.folder ?? "", target));
  return baseUrl === undefined ? mapped : [...mapped, posix.join(baseUrl, source)];
}

/** Gives the repository's path of what a file imports. None for a package, or for a file outside the repository. */
function pathFinder(files: SourceFiles): (from: string, source: string) => string | undefined {
  const exists = (path: string) => !/^(?:\.\.)?\/|(?:^|\/)node_modules\//.test(path) && files.has(path);
  const aliasesIn = memoize((folder: string): Aliases => {
    const config = CONFIG_NAMES.map((name) => posix.join(folder, name)).find(exists);
    if (config !== undefined) return readAliases(files, config);
    return folder === posix.dirname(folder) ? {} : aliasesIn(posix.dirname(folder));
  });
  const finderIn = memoize((folder: string) =>
    memoize((source: string) => {
      const paths = source.startsWith(".") ? [posix.join(folder, source)] : aliasedPaths(source, aliasesIn(folder));
      return paths.flatMap(filesFor).find(exists);
    }),
  );
  return (from, source) => finderIn(posix.dirname(from))(source);
}

const pathFinderOf = memoize(pathFinder, new WeakMap());

const SPECIFIER = /\b(?:from|import|require)[ \t(]*["'`]([^"'`\n]{1,300})/g;

/** `card` for `src/card.ts`, `./card.js` and `src/card/index.ts`. */
const moduleNameOf = (path: string): string =>
  posix.basename(path.replace(/\.(?:[cm]?[jt]s|[jt]sx|json)$/, "").replace(/\/index$/, ""));

export const scriptImports: ImportRules = {
  extensions: JAVASCRIPT_EXTENSIONS,
  resolve(specifier, importer, files) {
    const path = pathFinderOf(files)(importer, specifier);
    return path === undefined ? undefined : [path];
  },
  importedWords: (text, path) =>
    [...text.matchAll(SPECIFIER)].map(([, specifier = ""]) =>
      moduleNameOf(specifier.startsWith(".") ? posix.join("/", path, "..", specifier) : specifier),
    ),
  wordsFor: (path) => [moduleNameOf(`/${path}`)],
  whole: /\bmodule\.exports\s*=|\bexport\s*=|^\s*[{[]/,
  reexport: /\bexport\s*(?:type\s*)?\*/,
};
