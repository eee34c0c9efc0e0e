import { createHash } from "node:crypto";

const LFS_POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(?:ext-.*\r?\n)*oid sha256:([\da-f]{64})\r?$/m;
const LONGEST_LFS_POINTER = 1024;

export const blobIdOf = (content: Uint8Array): string =>
  createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex");

const withUnixLineEnds = (content: Uint8Array): Uint8Array =>
  Buffer.from(Buffer.from(content).toString("latin1").replaceAll("\r\n", "\n"), "latin1");

export const lfsIdOf = (content: Uint8Array): string => createHash("sha256").update(content).digest("hex");

/** For the pointer that git holds in place of a file in Git LFS, that file's id. */
export function lfsTargetOf(content: Uint8Array): string | undefined {
  const match = content.length <= LONGEST_LFS_POINTER ? LFS_POINTER.exec(Buffer.from(content).toString()) : null;
  return match?.index === 0 ? match[1] : undefined;
}

/** Whether a blob has the same lines as a file. A checkout may change the line ends. */
export const hasLinesOf = (id: string | undefined, content: Uint8Array): boolean =>
  id !== undefined && (id === blobIdOf(content) || id === blobIdOf(withUnixLineEnds(content)));

/** Whether a file is what checking out a blob gives. `git status` would tell, but it runs the repository's filters. */
export function isCheckoutOf(id: string | undefined, content: Uint8Array): boolean {
  if (id === undefined) return false;
  if (hasLinesOf(id, content)) return true;
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${lfsIdOf(content)}\nsize ${content.length}\n`;
  return id === blobIdOf(Buffer.from(pointer));
}
