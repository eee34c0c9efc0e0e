import { escapeForPointer } from "../json/located.ts";
import type { Range } from "../json/range.ts";
import { resolveEscapes, sourceRangesIn } from "../json/unescaped.ts";
import { findAssignedStrings } from "./assignments.ts";
import { copyFinder } from "./copies.ts";
import { findSecrets } from "./find-secrets.ts";
import { findByPattern } from "./patterns.ts";
import type { Secret } from "./secret.ts";

/** Replaces the ranges by asterisks, and keeps the line ends. */
export function overwrite(text: string, ranges: Range[]): string {
  let masked = "";
  for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
    masked += text.slice(masked.length, start);
    masked += text.slice(masked.length, end).replace(/[^\r\n]/g, "*");
  }
  return masked + text.slice(masked.length);
}

const rangesOf = (secrets: Secret[]): Range[] => secrets.map(({ range }) => range);

function leakedValues(text: string, secrets: Secret[]): string[] {
  const leaks = secrets.filter(({ verdict }) => verdict !== "doubtful");
  return leaks.map(({ range }) => resolveEscapes(text.slice(...range)));
}

/** A file's text with each secret overwritten by asterisks. Every offset and line stays where it was. */
export function maskSecrets(text: string): string {
  const secrets = findSecrets(text);
  // JSON opens with a bracket, and has no assignments.
  const assigned = /^\s*[{[]/.test(text) ? [] : findAssignedStrings(text);
  if (secrets.length === 0) return overwrite(text, assigned);
  const copies = copyFinder(leakedValues(text, secrets))(resolveEscapes(text));
  return overwrite(text, rangesOf(secrets).concat(assigned, copies.map(sourceRangesIn(text))));
}

/** Removes a document's secrets from text that quotes it, such as a message or a pointer. */
export function concealerFor({ text }: { text: string }): (text: string) => string {
  const values = leakedValues(text, findSecrets(text));
  const findCopies = copyFinder(values.concat(values.map(escapeForPointer)));
  // Thousands of findings can quote the same long name.
  const concealed = new Map<string, string>();
  return (quote) => {
    const result = concealed.get(quote) ?? overwrite(quote, rangesOf(findByPattern(quote)).concat(findCopies(quote)));
    concealed.set(quote, result);
    return result;
  };
}
