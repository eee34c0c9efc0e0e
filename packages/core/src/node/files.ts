import { closeSync, existsSync, openSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { isCodePath } from "../config/content-paths.ts";
import { MAX_SEARCHED_BYTES } from "../front-ends/may-hold-card.ts";
import { MAX_BYTES } from "../json/limits.ts";
import { UserError } from "../user-error.ts";
import { logRead } from "./read-log.ts";

/** One byte more than the limit is enough to refuse a file, however large it is. */
const scratch = Buffer.allocUnsafeSlow(MAX_BYTES + 1);

/** Reads a file, but no further than just past the size limit. */
function readStart(path: string): Uint8Array {
  const descriptor = openSync(path, "r");
  try {
    let length = 0;
    for (let read = -1; read !== 0 && length < scratch.length; length += read) {
      read = readSync(descriptor, scratch, length, scratch.length - length, null);
    }
    return Buffer.from(scratch.subarray(0, length));
  } finally {
    closeSync(descriptor);
  }
}

/** Reads as much of a file as the linter looks at: a card up to its size limit, and code as far as it is searched. */
export function readLimited(path: string): Uint8Array {
  const start = readStart(path);
  const isCutShort = start.length > MAX_BYTES && isCodePath(path) && statSync(path).size <= MAX_SEARCHED_BYTES;
  return isCutShort ? readFileSync(path) : start;
}

/** An operating-system error in plain words. Any other error is a bug, and is thrown on. */
export function describeSystemError(error: unknown): string {
  const errno = error instanceof Error && "errno" in error ? error.errno : undefined;
  const description = typeof errno === "number" ? getSystemErrorMap().get(errno)?.[1] : undefined;
  if (description === undefined) throw error;
  return description;
}

/** Reads a file that the run cannot do without. `shownAs` names it in the refusal. */
export function readRequired(path: string, shownAs = path): Uint8Array {
  logRead(path);
  try {
    return readLimited(path);
  } catch (error) {
    throw new UserError(`Cannot read ${shownAs}: ${describeSystemError(error)}.`);
  }
}

/** Tests whether one of the links leads to a file, so that a card which has both names is taken once. */
export function linkTargetTest(links: readonly string[]): (path: string) => boolean {
  const targets = new Set(links.filter((link) => existsSync(link)).map((link) => realpathSync(link)));
  return (path) => targets.size > 0 && existsSync(path) && targets.has(realpathSync(path));
}
