import * as posix from "pathe";
import { parseJson } from "../json/value.ts";
import { entryFor, foldersUpFrom, INDIRECT, textsAt, type Ecosystem, type ManifestEntry } from "./ecosystem.ts";
import { exactly, npmRange } from "./ranges.ts";

const SDK = "@a2a-js/sdk";
const SECTIONS = ["dependencies", "optionalDependencies", "devDependencies", "peerDependencies"];
const OVERRIDES = [["overrides"], ["resolutions"], ["pnpm", "overrides"]];

const locked = (version: string): ManifestEntry => entryFor(exactly(version));

function readRange(text: string): ManifestEntry {
  if (text.startsWith("catalog:")) return INDIRECT;
  return entryFor(text === "latest" ? { text, pinned: undefined, allows: () => true } : npmRange(text));
}

function readManifest(text: string): ManifestEntry[] {
  const manifest = parseJson(text);
  // `"$@a2a-js/sdk"` only repeats the dependency's own range.
  const overrides = OVERRIDES.flatMap((path) => textsAt(manifest, ...path, SDK)).filter((one) => !one.startsWith("$"));
  return [...overrides, ...SECTIONS.flatMap((section) => textsAt(manifest, section, SDK))].map(readRange);
}

/** A workspace may have a copy of its own, which Node finds before the shared one. */
function readLock(text: string, folderBelow: string): ManifestEntry[] {
  const lock = parseJson(text);
  const copies = foldersUpFrom(folderBelow).flatMap((folder) =>
    textsAt(lock, "packages", posix.join(folder, "node_modules", SDK), "version"),
  );
  return [...copies, ...textsAt(lock, "dependencies", SDK, "version")].slice(0, 1).map(locked);
}

/** `@a2a-js/sdk@0.3.5` as pnpm and Bun write it, and Yarn's `version` on the line after the ranges that it serves. */
const LOCKED = {
  inKey: /@a2a-js\/sdk[@/](\d+\.\d+\.\d+(?:-[\w.]+)?)/g,
  onNextLine: /^"@a2a-js\/sdk@.*\r?\n {2}version:? "?([\w.-]+)/gm,
};

/** Where a workspace locks several versions, the manifest alone says which is whose. */
const lockReader = (pattern: RegExp) => (text: string) => {
  const versions = new Set([...text.matchAll(pattern)].map(([, version = ""]) => version));
  return versions.size === 1 ? [...versions].map(locked) : [INDIRECT];
};

export const javascript: Ecosystem = {
  language: "javascript",
  packageName: SDK,
  mention: /@a2a-js\/sdk/,
  formats: [
    { fileName: /^(?:package-lock|npm-shrinkwrap)\.json$/, isLock: true, read: readLock },
    { fileName: /^(?:pnpm-lock\.yaml|bun\.lock)$/, isLock: true, read: lockReader(LOCKED.inKey) },
    { fileName: /^yarn\.lock$/, isLock: true, read: lockReader(LOCKED.onNextLine) },
    { fileName: /^package\.json$/, isLock: false, read: readManifest, mayBeInWorkspace: true },
    // Not parsed. One that names the SDK ends the search.
    { fileName: /^deno\.jsonc?$/, isLock: false, read: () => [] },
  ],
};
