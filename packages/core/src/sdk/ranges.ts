import { loadPep440, loadSemverRange } from "./libraries.cjs";

/** Which versions a project accepts. */
export interface VersionRange {
  /** As it is written: `>=0.3,<1`, `^0.3.5`, or `""` for any version. */
  text: string;
  /** Set where the range is one version. */
  pinned: string | undefined;
  allows(version: string): boolean;
}

const LONGEST_RANGE = 200;
const VERSION = /\d+(?:\.\d+)*[\w.-]*/g;
const LAST = 9999;

/** `[1, 0, 0]` for `1.0.0a1`: a pre-release has the interface of its release. */
function releaseOf(version: string): [number, number, number] {
  const [major = 0, minor = 0, patch = 0] = /\d+(?:\.\d+)*/.exec(version)?.[0].split(".").map(Number) ?? [];
  return [major, minor, patch];
}

export function compareReleases(a: string, b: string): number {
  const [x, y] = [releaseOf(a), releaseOf(b)];
  return x[0] - y[0] || x[1] - y[1] || x[2] - y[2];
}

/** Versions that a range allows, its lowest and highest among them. A range starts and ends beside the versions it names. */
export function samplesOf(range: VersionRange): string[] {
  const named = ["0.0.0", "1.0.0", `${LAST}.0.0`, ...(range.text.match(VERSION) ?? [])];
  const nearby = named.flatMap((version) => {
    const [major, minor, patch] = releaseOf(version);
    const releases = [
      ...[patch - 1, patch, patch + 1, LAST].map((each) => [major, minor, each]),
      ...[minor - 1, minor + 1, LAST].map((each) => [major, each, LAST]),
      [major - 1, LAST, LAST],
    ];
    return [version, ...releases.filter((release) => !release.includes(-1)).map((release) => release.join("."))];
  });
  return nearby.filter((version) => range.allows(version));
}

export function exactly(version: string): VersionRange {
  return { text: version, pinned: version, allows: (other) => compareReleases(other, version) === 0 };
}

/** None for a tag, a URL or a workspace link. */
export function npmRange(text: string): VersionRange | undefined {
  if (text.length > LONGEST_RANGE) return undefined;
  const Range = loadSemverRange();
  try {
    const range = new Range(text, { includePrerelease: true });
    const pinned = /^[=v]*(\d+\.\d+\.\d+(?:-[\w.]+)?)$/.exec(text)?.[1];
    return { text, pinned, allows: (version) => range.test(version) };
  } catch {
    return undefined;
  }
}

export function pep440Range(written: string): VersionRange | undefined {
  // pip allows a trailing comma.
  const text = written.replace(/,$/, "");
  if (text === "") return { text, pinned: undefined, allows: () => true };
  const { satisfies, valid, validRange } = loadPep440();
  if (text.length > LONGEST_RANGE || !validRange(text)) return undefined;
  const pinned = /^===?\s*([\w.]+)$/.exec(text)?.[1];
  return {
    text,
    pinned,
    allows: (version) => valid(version) !== null && satisfies(version, text, { prereleases: true }),
  };
}

/** Poetry adds npm's `^`, `~`, `*` and `||` to PEP 440, and takes a bare version as exact. */
export function poetryRange(text: string): VersionRange | undefined {
  const readClause = (clause: string) =>
    /^(?:[*^]|~(?!=))/.test(clause) ? npmRange(clause) : pep440Range(clause.replace(/^=?(?=\d)/, "=="));
  if (text.length > LONGEST_RANGE) return undefined;
  const choices = text.split(/\|\|?/).map((choice) =>
    choice
      .trim()
      .split(/\s*,\s*|(?<=\w)\s+/)
      .map(readClause),
  );
  const [first, ...others] = choices.flat();
  if (!first || others.includes(undefined)) return undefined;
  return {
    text,
    pinned: others.length === 0 ? first.pinned : undefined,
    allows: (version) => choices.some((clauses) => clauses.every((clause) => clause?.allows(version))),
  };
}
