// The manifests and lock files of uv, Poetry, PDM and Pipenv.
import picomatch from "picomatch";
import type { TextFile } from "../../contract/place.ts";
import { parseJson } from "../../json/value.ts";
import { entriesOf, entryFor, textsAt, UNDECIDED, valuesAt, type ManifestEntry } from "../ecosystem.ts";
import { loadToml } from "../libraries.cjs";
import { exactly, pep440Range, poetryRange } from "../ranges.ts";
import { includeRequirements } from "./pip.ts";
import { entriesOfDependency, isSdk, normalName, readRequirement } from "./requirements.ts";

const requirementsAt = (toml: unknown, ...path: string[]): ManifestEntry[] =>
  textsAt(toml, ...path, "*").flatMap(readRequirement);

/** Reads `a2a-sdk = "^0.3"`, `{ version = "^0.3" }` and a list of such tables. A table may name a git address instead. */
function readTable(dependencies: unknown): ManifestEntry[] {
  return entriesOf(dependencies).flatMap(([name, value]) =>
    (Array.isArray(value) ? valuesAt(value, "*") : [value]).flatMap((one) => {
      const [text] = [...textsAt(one), ...textsAt(one, "version")];
      const readRange = () => (text === undefined ? undefined : poetryRange(text));
      return entriesOfDependency({ name, extras: textsAt(one, "extras", "*"), readRange });
    }),
  );
}

/** A source replaces the index, and an override replaces every requirement, so these come first. */
function uvOverridesIn(settings: unknown): ManifestEntry[] {
  const sources = valuesAt(settings, "sources").flatMap(entriesOf);
  const isReplaced = sources.some(([name, source]) => isSdk(name) && valuesAt(source, "index").length === 0);
  return [...(isReplaced ? [UNDECIDED] : []), ...requirementsAt(settings, "override-dependencies")];
}

const uvLimitsIn = (settings: unknown): ManifestEntry[] => [
  ...uvOverridesIn(settings),
  ...requirementsAt(settings, "constraint-dependencies"),
];

export function readPyproject(text: string): ManifestEntry[] {
  const toml = loadToml().parse(text);
  const [uv] = valuesAt(toml, "tool", "uv");
  const poetryAt = (...path: string[]) => valuesAt(toml, "tool", "poetry", ...path).flatMap(readTable);
  // `dependencies = { file = "base.txt" }`, or a list of such files.
  const [file] = valuesAt(toml, "tool", "setuptools", "dynamic", "dependencies", "file");
  const listFiles = [...textsAt(file), ...textsAt(file, "*")];
  return [
    ...uvOverridesIn(uv),
    ...requirementsAt(toml, "project", "dependencies"),
    ...listFiles.map(includeRequirements),
    ...poetryAt("dependencies"),
    ...requirementsAt(uv, "constraint-dependencies"),
    ...requirementsAt(toml, "project", "optional-dependencies", "*"),
    ...requirementsAt(toml, "dependency-groups", "*"),
    ...requirementsAt(uv, "dev-dependencies"),
    ...poetryAt("dev-dependencies"),
    ...poetryAt("group", "*", "dependencies"),
  ];
}

/** The commands that a pyproject.toml installs, each with its module: `tides = "tides.cli:main"`. */
export function scriptsIn({ text }: TextFile): [string, string][] {
  try {
    const toml = text.includes("scripts") ? loadToml().parse(text) : {};
    return [...valuesAt(toml, "project", "scripts"), ...valuesAt(toml, "tool", "poetry", "scripts")]
      .flatMap(entriesOf)
      .map(([command, target]) => [command, String(target).replace(/:.*/, "")]);
  } catch {
    return [];
  }
}

/** The overrides and constraints of a uv workspace hold for each of its members. */
export function readUvWorkspace(text: string, member: string): ManifestEntry[] {
  const [uv] = valuesAt(loadToml().parse(text), "tool", "uv");
  const isIn = (list: string) => picomatch.isMatch(member, textsAt(uv, "workspace", list, "*"));
  return isIn("members") && !isIn("exclude") ? uvLimitsIn(uv) : [];
}

export const readUvToml = (text: string): ManifestEntry[] => uvLimitsIn(loadToml().parse(text));

export function readPipfile(text: string): ManifestEntry[] {
  const toml = loadToml().parse(text);
  return ["packages", "dev-packages"].flatMap((section) => valuesAt(toml, section).flatMap(readTable));
}

/** The lock files of uv, Poetry and PDM list a `package`, and pylock.toml lists `packages`. */
export function lockedVersionsIn(text: string, name: string): string[] {
  // A lock file can have megabytes, so only the tables that may be the package's are parsed.
  const namesIt = new RegExp(`^name *= *["']${name.replaceAll("-", "[-_.]+")}["']`, "im");
  const tables = text.split(/^(?=\[\[packages?\]\])/m).filter((table) => namesIt.test(table));
  const toml = loadToml().parse(tables.join(""));
  return [...valuesAt(toml, "package", "*"), ...valuesAt(toml, "packages", "*")]
    .filter((entry) => textsAt(entry, "name").map(normalName).includes(name))
    .flatMap((entry) => textsAt(entry, "version"));
}

export const readLock = (text: string): ManifestEntry[] =>
  lockedVersionsIn(text, "a2a-sdk").map((version) => entryFor(exactly(version)));

export const readPipfileLock = (text: string): ManifestEntry[] =>
  textsAt(parseJson(text), "*", "a2a-sdk", "version").map((version) => entryFor(pep440Range(version)));

/** The `# /// script` comment of PEP 723, which holds TOML. */
const SCRIPT_HEADER = /^# \/\/\/ script[ \t]*\r?\n((?:#.*\r?\n)*?)# \/\/\/[ \t]*\r?$/m;

export function readScriptHeader(text: string): ManifestEntry[] {
  const toml = loadToml().parse(SCRIPT_HEADER.exec(text)?.[1]?.replace(/^# ?/gm, "") ?? "");
  const [uv] = valuesAt(toml, "tool", "uv");
  return [
    ...uvOverridesIn(uv),
    ...requirementsAt(toml, "dependencies"),
    ...requirementsAt(uv, "constraint-dependencies"),
  ];
}
