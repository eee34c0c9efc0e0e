import { entryFor, UNDECIDED, type Ecosystem, type ManifestEntry } from "./ecosystem.ts";
import { compareReleases, exactly } from "./ranges.ts";

const REQUIRE = /^[ \t]*(?:require[ \t]+)?github\.com\/a2aproject\/a2a-go(?:\/v\d+)?[ \t]+v(\d\S*)[ \t]*(\/\/.*)?$/gm;
const REPLACE = /^[ \t]*(?:replace[ \t]+)?github\.com\/a2aproject\/a2a-go\b.*=>/m;

/** A module can require two major versions. Its own code uses the direct one, or else the newer. */
function readGoMod(text: string): ManifestEntry[] {
  if (REPLACE.test(text)) return [UNDECIDED];
  return [...text.matchAll(REQUIRE)]
    .map(([, version = "", comment = ""]) => ({ version, isIndirect: comment.includes("indirect") }))
    .toSorted((a, b) => Number(a.isIndirect) - Number(b.isIndirect) || compareReleases(b.version, a.version))
    .map(({ version }) => entryFor(exactly(version)));
}

export const go: Ecosystem = {
  language: "go",
  packageName: "a2a-go",
  mention: /a2aproject\/a2a-go/,
  formats: [{ fileName: /^go\.mod$/, isLock: false, read: readGoMod }],
};
