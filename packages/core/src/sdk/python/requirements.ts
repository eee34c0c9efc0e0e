import { entryFor, INDIRECT, type ManifestEntry } from "../ecosystem.ts";
import { compareReleases, pep440Range, samplesOf, type VersionRange } from "../ranges.ts";

/** A dependency of any of Python's manifests. */
export interface Dependency {
  name: string;
  extras: string[];
  /** None for a URL, a path or a range that cannot be read. */
  readRange(): VersionRange | undefined;
}

/** The `a2a` extra of these keeps the SDK below 0.4, up to the last release that was read. Older ones predate SDK 1.x. */
const FRAMEWORKS = [
  { name: "strands-agents", before: "1.41" },
  { name: "google-adk", before: "2.0.1" },
];

export const FRAMEWORK_NAMES = /strands[-_.]+agents|google[-_.]+adk/i;

export const normalName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

export const isSdk = (name: string): boolean => normalName(name) === "a2a-sdk";

function entriesOfFramework(dependency: Dependency): ManifestEntry[] {
  const framework = FRAMEWORKS.find(({ name }) => name === normalName(dependency.name));
  if (!framework || !dependency.extras.some((extra) => extra === "a2a" || extra === "all")) return [];
  const allowed = dependency.readRange();
  // An installer takes the newest release that a range allows.
  const newest = allowed && samplesOf(allowed).sort(compareReleases).at(-1);
  const range = newest !== undefined && compareReleases(newest, framework.before) < 0 && pep440Range("<0.4");
  return [range ? { kind: "range", range, via: framework.name } : INDIRECT];
}

export const entriesOfDependency = (dependency: Dependency): ManifestEntry[] =>
  isSdk(dependency.name) ? [entryFor(dependency.readRange())] : entriesOfFramework(dependency);

/** Reads `a2a-sdk[http-server] (>=0.3,<1) ; python_version >= "3.10"`. */
export function dependencyOf(requirement: string): Dependency {
  const [, name = "", extras = "", rest = ""] = /^([\w.-]+)\s*(?:\[([^\]]*)\])?([^;]*)/.exec(requirement.trim()) ?? [];
  return {
    name,
    extras: extras.split(",").map((extra) => extra.trim()),
    readRange: () => pep440Range(rest.replace(/[()]/g, "").trim()),
  };
}

export const readRequirement = (requirement: string): ManifestEntry[] => entriesOfDependency(dependencyOf(requirement));
