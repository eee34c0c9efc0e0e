import type { Range } from "../json/range.ts";

/** A shorter secret also occurs in ordinary words, and masking it there would show what it is. */
export const SHORTEST_COPY = 6;
const WINDOW = 12;

/**
 * Finds known secrets again where nothing marks them as such: in prose, in a pointer, cut short or in lower case.
 * It compares windows of the text with pieces of the secrets, so its time does not grow with their number.
 */
export function copyFinder(secrets: string[]): (text: string) => Range[] {
  const pieces = new Set<string>();
  const sizes = new Set<number>();
  for (const secret of secrets) {
    const size = Math.min(secret.length, WINDOW);
    if (size < SHORTEST_COPY) continue;
    sizes.add(size);
    for (let at = 0; at + size <= secret.length; at++) pieces.add(secret.slice(at, at + size).toLowerCase());
  }

  return (text) => {
    const copies: Range[] = [];
    for (const size of sizes) {
      for (let at = 0; at + size <= text.length; at++) {
        if (pieces.has(text.slice(at, at + size).toLowerCase())) copies.push([at, at + size]);
      }
    }
    return copies;
  };
}
