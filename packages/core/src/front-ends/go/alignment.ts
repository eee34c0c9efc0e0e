// gofmt lines up the values of neighbouring entries, and the comments after neighbouring lines.
// https://pkg.go.dev/text/tabwriter
import type { TextEdit } from "../../edit/edits.ts";

const STRING = /"(?:\\.|[^"\\])*"|`[^`]*`/.source;
/** Each captures a cell, and what follows its padding. An entry that goes on in the next line is in no column. */
const COLUMNS = [
  new RegExp(`^(\\t+(?:[\\w.]+|${STRING}):) +(\\S.*,(?: +//.*)?\\r?)$`),
  new RegExp(`^((?:${STRING}|[^"\`/])*?[^\\s"\`/]|(?:${STRING}|[^"\`/])*?(?:${STRING})) +(//.*\\r?)$`),
];
/** The patterns take more than linear time. */
const LONGEST_LINE = 1000;

const indentOf = (line: string): number => line.search(/[^\t]|$/);
const widthOf = (cell: string): number => Array.from(cell).length;

function alignColumn(lines: readonly string[], column: RegExp): string[] {
  const runs: { line: string; cell?: string; rest?: string }[][] = [];
  for (const line of lines) {
    const [, cell, rest] = (line.length <= LONGEST_LINE ? column.exec(line) : null) ?? [];
    const last = runs.at(-1)?.at(-1);
    const continues = cell !== undefined && last?.cell !== undefined && indentOf(last.line) === indentOf(line);
    if (!continues) runs.push([]);
    runs.at(-1)?.push({ line, cell, rest });
  }
  return runs.flatMap((run) => {
    const width = run.reduce((widest, { cell = "" }) => Math.max(widest, widthOf(cell)), 0);
    return run.map(({ line, cell, rest = "" }) =>
      cell === undefined ? line : cell + " ".repeat(width + 1 - widthOf(cell)) + rest,
    );
  });
}

const aligned = (text: string): string => COLUMNS.reduce(alignColumn, text.split("\n")).join("\n");

const isInColumn = (line: string): boolean =>
  line.length <= LONGEST_LINE && COLUMNS.some((column) => column.test(line));

/** Widens an edit to the lines whose padding it changes. Lines that were not aligned before are left as they are. */
export function realign(text: string, edit: TextEdit): TextEdit {
  const startOfLine = (offset: number) => (offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1);
  const endOfLine = (offset: number) => (text.includes("\n", offset) ? text.indexOf("\n", offset) : text.length);
  let [start, end] = [startOfLine(edit.range[0]), endOfLine(edit.range[1])];
  while (start > 0 && isInColumn(text.slice(startOfLine(start - 1), start - 1))) start = startOfLine(start - 1);
  while (end < text.length && isInColumn(text.slice(end + 1, endOfLine(end + 1)))) end = endOfLine(end + 1);

  const before = text.slice(start, end);
  const after = text.slice(start, edit.range[0]) + edit.text + text.slice(edit.range[1], end);
  return aligned(before) !== before || aligned(after) === after ? edit : { range: [start, end], text: aligned(after) };
}
