import { escapeForPointer } from "../json/located.ts";
import type { Range } from "../json/range.ts";
import { resolveEscapes, sourceRangesIn } from "../json/unescaped.ts";
import { findAssignedStrings } from "./assignments.ts";
import { copyFinder, SHORTEST_COPY } from "./copies.ts";
import { findSecrets } from "./find-secrets.ts";
import { findByPattern } from "./patterns.ts";
import type { Secret } from "./secret.ts";

/** Replaces the ranges by asterisks, and keeps the line ends. */
function overwrite(text: string, ranges: Range[]): string {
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

/** The text of the secrets that a reader has noted in a file. A short one takes its neighbours along, to be found again. */
export function notedSecretsIn({ text, secrets = [] }: { text: string; secrets?: readonly Range[] }): string[] {
  return secrets.map(([start, end]) => {
    const margin = Math.max(0, Math.ceil((SHORTEST_COPY - (end - start)) / 2));
    return resolveEscapes(text.slice(Math.max(0, start - margin), end + margin));
  });
}

/**
 * A file's text with each secret overwritten by asterisks. Every offset and line stays where it was.
 * `noted` are the secrets that the text alone may not give away, as in `WORD = "…"`.
 */
export function maskSecrets(text: string, noted: readonly string[] = []): string {
  const secrets = findSecrets(text);
  // JSON opens with a bracket, and has no assignments.
  const assigned = /^\s*[{[]/.test(text) ? [] : findAssignedStrings(text);
  if (secrets.length + noted.length === 0) return overwrite(text, assigned);
  const copies = copyFinder(leakedValues(text, secrets).concat(noted))(resolveEscapes(text));
  return overwrite(text, rangesOf(secrets).concat(assigned, copies.map(sourceRangesIn(text))));
}

/** Removes a document's secrets from text that quotes it, such as a message or a pointer. */
export function concealerFor({ text }: { text: string }, noted: readonly string[] = []): (text: string) => string {
  const values = leakedValues(text, findSecrets(text)).concat(noted);
  const findCopies = copyFinder(values.concat(values.map(escapeForPointer)));
  // Thousands of findings can quote the same long name.
  const concealed = new Map<string, string>();
  return (quote) => {
    const result = concealed.get(quote) ?? overwrite(quote, rangesOf(findByPattern(quote)).concat(findCopies(quote)));
    concealed.set(quote, result);
    return result;
  };
}
