import * as posix from "pathe";
import { parseJson } from "../json/value.ts";
import { foldersUpFrom, textsAt, type Ecosystem } from "./ecosystem.ts";
import { exactly, npmRange, type VersionRange } from "./ranges.ts";

const SDK = "@a2a-js/sdk";
const SECTIONS = ["dependencies", "optionalDependencies", "devDependencies", "peerDependencies"];

function readManifest(text: string): VersionRange[] {
  const manifest = parseJson(text);
  return SECTIONS.flatMap((section) => textsAt(manifest, section, SDK)).flatMap((text) =>
    text === "latest" ? { text, pinned: undefined, allows: () => true } : (npmRange(text) ?? []),
  );
}

/** A workspace may have a copy of its own, which Node finds before the shared one. */
function readLock(text: string, folderBelow: string): VersionRange[] {
  const lock = parseJson(text);
  const copies = foldersUpFrom(folderBelow).flatMap((folder) =>
    textsAt(lock, "packages", posix.join(folder, "node_modules", SDK), "version"),
  );
  return [...copies, ...textsAt(lock, "dependencies", SDK, "version")].slice(0, 1).map(exactly);
}

/** `@a2a-js/sdk@0.3.5` as pnpm and Bun write it, and Yarn's `version` on the line after the ranges that it serves. */
const LOCKED = {
  inKey: /@a2a-js\/sdk[@/](\d+\.\d+\.\d+(?:-[\w.]+)?)/g,
  onNextLine: /^"@a2a-js\/sdk@.*\r?\n {2}version:? "?([\w.-]+)/gm,
};

/** Where a workspace locks several versions, the manifest alone says which is whose. */
const lockReader = (pattern: RegExp) => (text: string) => {
  const versions = new Set([...text.matchAll(pattern)].map(([, version = ""]) => version));
  return versions.size === 1 ? [...versions].map(exactly) : [];
};

export const javascript: Ecosystem = {
  language: "javascript",
  packageName: SDK,
  mention: /@a2a-js\/sdk/,
  formats: [
    { fileName: /^(?:package-lock|npm-shrinkwrap)\.json$/, isLock: true, read: readLock },
    { fileName: /^(?:pnpm-lock\.yaml|bun\.lock)$/, isLock: true, read: lockReader(LOCKED.inKey) },
    { fileName: /^yarn\.lock$/, isLock: true, read: lockReader(LOCKED.onNextLine) },
    { fileName: /^package\.json$/, isLock: false, read: readManifest },
  ],
};
