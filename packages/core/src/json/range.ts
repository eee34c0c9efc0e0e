/** Offsets in UTF-16 units into a text without its byte order mark. The end is exclusive. */
export type Range = [start: number, end: number];

/** Lines and columns count from 1, columns in UTF-16 units. The end is exclusive. */
export interface Position {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export const LINE_END = /\r\n?|\n/g;

export function positionsIn(text: string): (range: Range) => Position {
  const starts = [0];
  for (const match of text.matchAll(LINE_END)) starts.push(match.index + match[0].length);

  const locate = (offset: number): [line: number, column: number] => {
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return [low + 1, offset - (starts[low] ?? 0) + 1];
  };

  return ([start, end]) => {
    const [line, column] = locate(start);
    const [endLine, endColumn] = locate(end);
    return { line, column, endLine, endColumn };
  };
}

export const contains = ([from, to]: Range, [start, end]: Range): boolean => from <= start && end <= to;
