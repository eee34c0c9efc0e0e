import { entriesOf, textsAt, valuesAt, type Ecosystem } from "./ecosystem.ts";
import { loadToml } from "./libraries.cjs";
import { exactly, pep440Range, poetryRange, type VersionRange } from "./ranges.ts";

const isSdk = (name: string): boolean => /^a2a[-_.]+sdk$/i.test(name);

/** Reads `a2a-sdk[http-server] (>=0.3,<1) ; python_version >= "3.10"`. A URL in place of a range says nothing. */
function readRequirement(requirement: string): VersionRange[] {
  const [, name = "", rest = ""] = /^([\w.-]+)\s*(?:\[[^\]]*\])?([^;]*)/.exec(requirement.trim()) ?? [];
  const range = isSdk(name) ? pep440Range(rest.replace(/[()]/g, "").trim()) : undefined;
  return range ? [range] : [];
}

function readRequirementsFile(text: string): VersionRange[] {
  const lines = text.replace(/\\\r?\n/g, " ").split(/[\r\n]/);
  return lines.flatMap((line) => readRequirement(line.replace(/\s(?:#|--).*/, "")));
}

/** Reads `a2a-sdk = "^0.3"`, `{ version = "^0.3" }` and a list of such tables. */
function readPoetryTable(dependencies: unknown): VersionRange[] {
  return entriesOf(dependencies)
    .filter(([name]) => isSdk(name))
    .flatMap(([, value]) => [...textsAt(value), ...textsAt(value, "version"), ...textsAt(value, "*", "version")])
    .flatMap((text) => poetryRange(text) ?? []);
}

function readPyproject(text: string): VersionRange[] {
  const toml = loadToml().parse(text);
  const requirementsAt = (...path: string[]) => textsAt(toml, ...path, "*").flatMap(readRequirement);
  const poetryAt = (...path: string[]) => valuesAt(toml, "tool", "poetry", ...path).flatMap(readPoetryTable);
  return [
    ...requirementsAt("tool", "uv", "override-dependencies"),
    ...requirementsAt("project", "dependencies"),
    ...poetryAt("dependencies"),
    ...requirementsAt("tool", "uv", "constraint-dependencies"),
    ...requirementsAt("project", "optional-dependencies", "*"),
    ...requirementsAt("dependency-groups", "*"),
    ...poetryAt("dev-dependencies"),
    ...poetryAt("group", "*", "dependencies"),
  ];
}

function readLock(text: string): VersionRange[] {
  return valuesAt(loadToml().parse(text), "package", "*")
    .filter((entry) => textsAt(entry, "name").some(isSdk))
    .flatMap((entry) => textsAt(entry, "version").map(exactly));
}

export const python: Ecosystem = {
  language: "python",
  packageName: "a2a-sdk",
  mention: /a2a[-_.]+sdk/i,
  formats: [
    { fileName: /^(?:uv|poetry|pdm)\.lock$/, isLock: true, read: readLock },
    { fileName: /^pyproject\.toml$/, isLock: false, read: readPyproject },
    { fileName: /^requirements\.(?:txt|in)$/, isLock: false, read: readRequirementsFile },
    {
      fileName: /^(?:requirements[-_./].+|.+[-_.]requirements|constraints)\.(?:txt|in)$/,
      isLock: false,
      read: readRequirementsFile,
    },
  ],
};
