import { posix } from "node:path";
import { parseJson } from "../json/value.ts";
import { foldersUpFrom, textsAt, type Ecosystem } from "./ecosystem.ts";
import { exactly, npmRange, type VersionRange } from "./ranges.ts";

const SDK = "@a2a-js/sdk";
const SECTIONS = ["dependencies", "optionalDependencies", "devDependencies", "peerDependencies"];

function readManifest(text: string): VersionRange[] {
  const manifest = parseJson(text);
  return SECTIONS.flatMap((section) => textsAt(manifest, section, SDK)).flatMap((range) => npmRange(range) ?? []);
}

/** A workspace may have a copy of its own, which Node finds before the shared one. */
function readLock(text: string, folderBelow: string): VersionRange[] {
  const lock = parseJson(text);
  const copies = foldersUpFrom(folderBelow).flatMap((folder) =>
    textsAt(lock, "packages", posix.join(folder, "node_modules", SDK), "version"),
  );
  return [...copies, ...textsAt(lock, "dependencies", SDK, "version")].slice(0, 1).map(exactly);
}

export const javascript: Ecosystem = {
  language: "javascript",
  packageName: SDK,
  mention: /@a2a-js\/sdk/,
  formats: [
    { fileName: /^(?:package-lock|npm-shrinkwrap)\.json$/, isLock: true, read: readLock },
    { fileName: /^package\.json$/, isLock: false, read: readManifest },
  ],
};
