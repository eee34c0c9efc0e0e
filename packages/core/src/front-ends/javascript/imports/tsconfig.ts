// The `paths` and `baseUrl` of a tsconfig. get-tsconfig reads through node:fs, so it can serve neither a browser nor a
// commit that is not checked out.
import * as posix from "pathe";
import type { Json } from "../../../json/value.ts";
import { memoize } from "../../../util/memoize.ts";
import type { SourceFiles } from "../../analysis/modules/source-files.ts";
import { asConfig, mappedPaths, readConfig, stringsIn } from "./config-files.ts";

const CONFIG_NAMES = ["tsconfig.json", "jsconfig.json"];
const MAX_CONFIGS = 32;

interface Aliases {
  /** From the repository's root. */
  baseUrl?: string;
  /** With the folder of the file that states them. */
  paths?: { folder: string; patterns: Json };
}

/** A file's own options win, then those that it extends, and then those of the projects that it references. */
function readAliases(files: SourceFiles, start: string): Aliases {
  const aliases: Aliases = {};
  const configs = new Set([start]);
  for (const path of configs) {
    const [config, folder] = [readConfig(files, path), posix.dirname(path)];
    const { baseUrl, paths } = asConfig(config.compilerOptions);
    if (typeof baseUrl === "string") aliases.baseUrl ??= posix.join(folder, baseUrl);
    if (paths) aliases.paths ??= { folder, patterns: paths };
    const siblings = stringsIn(config.references).filter((each) => /^(?:\.\/)?[^/]+\.json$/.test(each));
    for (const other of configs.size < MAX_CONFIGS ? [...stringsIn(config.extends).reverse(), ...siblings] : []) {
      configs.add(posix.join(folder, other.endsWith(".json") ? other : `${other}.json`));
    }
  }
  return aliases;
}

/** Gives the paths that a bare specifier may stand for in a folder. */
export function aliasFinder(files: SourceFiles): (specifier: string, folder: string) => string[] {
  const aliasesIn = memoize((folder: string): Aliases => {
    const config = CONFIG_NAMES.map((name) => posix.join(folder, name)).find((path) => files.has(path));
    if (config !== undefined) return readAliases(files, config);
    return folder === posix.dirname(folder) ? {} : aliasesIn(posix.dirname(folder));
  });
  return (specifier, folder) => {
    const { baseUrl, paths } = aliasesIn(folder);
    const mapped = paths ? mappedPaths(specifier, paths.patterns, baseUrl ?? paths.folder) : [];
    return baseUrl === undefined ? mapped : [...mapped, posix.join(baseUrl, specifier)];
  };
}
