// Takes entries out of a list, an object or a call, and puts entries in. The comments around them stay.
import type { TextEdit } from "../../../edit/edits.ts";
import { indentAt } from "../../../edit/layout.ts";
import { contains, type Range } from "../../../json/range.ts";
import type { CodeText } from "./code-text.ts";

function joined(ranges: Range[]): Range[] {
  const result: Range[] = [];
  for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
    const last = result.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}

/** An entry that fills its lines takes them along. */
function withItsSpace(code: CodeText, [start, end]: Range): Range {
  const { text } = code;
  if (/[\r\n]/.test(text.charAt(end - 1))) return [start, end];
  const after = code.afterSpaces(end);
  const lineEnd = /^(?:\r\n?|\n)/.exec(text.slice(after, after + 2))?.[0];
  const indent = indentAt(text, start);
  if (indent !== undefined) return lineEnd ? [start - indent.length, after + lineEnd.length] : [start, after];
  if (!lineEnd && /[, \t]/.test(text.charAt(end - 1))) return [start, after];
  let from = start;
  while (text[from - 1] === " " || text[from - 1] === "\t") from--;
  return [from, end];
}

/** Brackets that are left with nothing but white space close up. */
function withEmptyInside(code: CodeText, range: Range): Range {
  const inside: Range = [code.previous(range[0]), code.next(range[1])];
  const isEmptied = /^(?:\(\)|\[\]|\{\})$/.test(code.text.charAt(inside[0] - 1) + code.text.charAt(inside[1]));
  return isEmptied && code.commentsIn(inside).length === 0 ? inside : range;
}

export function removeEntries(code: CodeText, entries: readonly Range[]): TextEdit[] {
  const startByComma = new Map(entries.map((entry) => [code.commaAfter(entry), entry[0]]));
  const ranges = entries.flatMap((entry): Range[] => {
    const comma = code.commaAfter(entry);
    if (comma === undefined) return [entry];
    return code.commentsIn([entry[1], comma]).length > 0 ? [entry, [comma, comma + 1]] : [[entry[0], comma + 1]];
  });
  const spaced = joined(
    joined(ranges.map((range) => withItsSpace(code, range))).map((range) => withItsSpace(code, range)),
  );

  // Where the last entry has no comma, the one that becomes the last loses its own.
  let start = startByComma.get(undefined);
  while (start !== undefined) {
    const comma = code.previous(start) - 1;
    start = startByComma.get(comma);
    if (start === undefined && code.text[comma] === ",") spaced.push([comma, comma + 1]);
  }
  return joined(spaced).map((range) => ({ range: withEmptyInside(code, range), text: "" }));
}

/** Writes an entry, given the indentation of its line. Without one, the entry stays on one line. */
export type Writer = (indent: string | undefined) => string;

/**
 * Adds entries where none stays to add them after: in the place of those that are removed, or else first in the
 * brackets.
 */
export function replaceEntries(
  code: CodeText,
  [open, close]: Range,
  removed: readonly Range[],
  writers: readonly Writer[],
): TextEdit[] {
  const [first, ...others] = removed.toSorted(([a], [b]) => a - b);
  const indent = first && indentAt(code.text, first[0]);
  const text = writers.map((write) => write(indent)).join(indent === undefined ? ", " : `,${code.lineEnd}${indent}`);
  if (first) return [{ range: first, text }, ...removeEntries(code, others)];
  const isEmpty = code.next(open + 1) === close - 1;
  return [{ range: [open + 1, open + 1], text: isEmpty ? text : `${text},` }];
}

/**
 * Adds an entry after one that stays, on a line of its own if that one has one. `isFollowed` says
 * whether the entry before keeps its comma.
 */
function addEntries(code: CodeText, anchor: Range, writers: readonly Writer[], isFollowed: boolean): TextEdit[] {
  const at = (offset: number, text: string): TextEdit => ({ range: [offset, offset], text });
  const indent = indentAt(code.text, anchor[0]);
  const comma = code.commaAfter(anchor);
  const endOfLine = code.endOfLine(comma === undefined ? anchor[1] : comma + 1);
  if (indent === undefined) return [at(anchor[1], writers.map((write) => `, ${write(undefined)}`).join(""))];

  const lines = writers.map((write) => code.lineEnd + indent + write(indent)).join(",");
  if (endOfLine === undefined || (comma !== undefined && !isFollowed)) return [at(anchor[1], `,${lines}`)];
  return comma === undefined ? [at(anchor[1], ","), at(endOfLine, lines)] : [at(endOfLine, `${lines},`)];
}

/** Takes entries out of one pair of brackets, and adds others, each group after an entry that stays. */
export function editEntries(
  code: CodeText,
  removed: readonly Range[],
  added: Iterable<[anchor: Range, writers: readonly Writer[]]>,
): TextEdit[] {
  const removals = removeEntries(code, removed);
  const additions = [...added].flatMap(([anchor, writers]) => {
    const comma = code.commaAfter(anchor) ?? -1;
    const isFollowed = !removals.some(({ range }) => contains(range, [comma, comma + 1]));
    return writers.length > 0 ? addEntries(code, anchor, writers, isFollowed) : [];
  });
  return [...additions, ...removals];
}
