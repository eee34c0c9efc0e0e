import type { TextEdit } from "./edits.ts";

const byRange = (a: TextEdit, b: TextEdit): number => a.range[0] - b.range[0] || a.range[1] - b.range[1];

export const haveOverlap = (edits: readonly TextEdit[]): boolean =>
  edits.toSorted(byRange).some(({ range }, index, sorted) => range[0] < (sorted[index - 1]?.range[1] ?? 0));

/** Joins edits that do not overlap into one, which spans them all. */
export function mergeTextEdits(text: string, edits: readonly TextEdit[]): TextEdit {
  const sorted = edits.toSorted(byRange);
  const start = sorted[0]?.range[0] ?? 0;
  let end = start;
  let merged = "";
  for (const { range, text: replacement } of sorted) {
    if (range[0] < end) throw new Error("The edits of one repair overlap.");
    merged += text.slice(end, range[0]) + replacement;
    end = range[1];
  }
  return { range: [start, end], text: merged };
}

/**
 * Applies edits in order of position and skips each that overlaps or touches the one before.
 * ESLint chooses the same way, which is why both hosts write the same bytes.
 */
export function applyTextEdits(text: string, edits: readonly TextEdit[]): string {
  let result = "";
  let end: number | undefined;
  for (const { range, text: replacement } of edits.toSorted(byRange)) {
    if (end !== undefined && range[0] <= end) continue;
    result += text.slice(end, range[0]) + replacement;
    end = range[1];
  }
  return result + text.slice(end);
}
