// What tsconfig.json and package.json have in common: they are JSON, and map specifiers to files by patterns.
import { parse } from "jsonc-parser";
import * as posix from "pathe";
import type { Json } from "../../../json/value.ts";
import type { SourceFiles } from "../../analysis/modules/source-files.ts";

export type JsonConfig = Partial<Record<string, Json>>;

const isConfig = (value: unknown): value is JsonConfig => typeof value === "object" && value !== null;

/** An empty object for anything but an object or a list. */
export const asConfig = (value: unknown): JsonConfig => (isConfig(value) ? value : {});

export function readConfig(files: SourceFiles, path: string): JsonConfig {
  try {
    return asConfig(parse(files.textOf(path) ?? ""));
  } catch {
    // Nested too deeply for the parser's stack.
    return {};
  }
}

/** The strings in a value, at any depth: the targets of an alias, or of an export under each of its conditions. */
export function stringsIn(value: Json | undefined): string[] {
  const values = [value];
  for (const each of values) for (const inner of Object.values(asConfig(each))) values.push(inner);
  return values.filter((each) => typeof each === "string");
}

/** What the `*` of a pattern stands for in a specifier. */
function starIn(specifier: string, pattern: string): string | undefined {
  const [prefix = "", suffix] = pattern.split("*");
  if (suffix === undefined) return specifier === pattern ? "" : undefined;
  const fits = specifier.startsWith(prefix) && specifier.endsWith(suffix);
  return fits ? specifier.slice(prefix.length, specifier.length - suffix.length) : undefined;
}

/** The paths that `{ "@/*": ["./src/*"] }` gives a specifier. An exact pattern is first, and then the longest prefix. */
export function mappedPaths(specifier: string, patterns: Json | undefined, folder: string): string[] {
  const rank = (pattern: string) => (pattern.includes("*") ? pattern.indexOf("*") : specifier.length + 1);
  return Object.entries(asConfig(patterns))
    .sort(([a], [b]) => rank(b) - rank(a))
    .flatMap(([pattern, targets]) => {
      const star = starIn(specifier, pattern);
      return star === undefined
        ? []
        : stringsIn(targets).map((target) =>
            posix.join(
              folder,
              target.replaceAll("*", () => star),
            ),
          );
    });
}
