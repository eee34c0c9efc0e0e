import type { TextFile } from "../../../contract/place.ts";
import type { Range } from "../../../json/range.ts";

/** Finds what stands between the entries of a list or an object: commas, white space and comments. */
export class CodeText {
  readonly text: string;
  readonly lineEnd: string;
  readonly #comments: readonly Range[];
  readonly #endOfComment: Map<number, number>;
  readonly #startOfComment: Map<number, number>;

  constructor({ text, comments = [] }: TextFile) {
    this.text = text;
    this.lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
    this.#comments = comments;
    this.#endOfComment = new Map(comments);
    this.#startOfComment = new Map(comments.map(([start, end]) => [end, start]));
  }

  commentsIn([from, to]: Range): Range[] {
    return this.#comments.filter(([start]) => start >= from && start < to);
  }

  /** The offset of the first code at or after an offset. */
  next(offset: number): number {
    for (;;) {
      const after = this.#endOfComment.get(offset) ?? (/\s/.test(this.text.charAt(offset)) ? offset + 1 : offset);
      if (after === offset) return offset;
      offset = after;
    }
  }

  /** The offset just after the last code before an offset. */
  previous(offset: number): number {
    for (;;) {
      const before =
        this.#startOfComment.get(offset) ?? (/\s/.test(this.text.charAt(offset - 1)) ? offset - 1 : offset);
      if (before === offset) return offset;
      offset = before;
    }
  }

  /** The offset of the comma that follows an entry, if one does. */
  commaAfter([, end]: Range): number | undefined {
    const offset = this.next(end);
    return this.text[offset] === "," ? offset : undefined;
  }

  /** The offset after the spaces and tabs that start at an offset. */
  afterSpaces(offset: number): number {
    while (this.text[offset] === " " || this.text[offset] === "\t") offset++;
    return offset;
  }

  /** Where a line ends, if only a comment or nothing follows an offset on it. */
  endOfLine(offset: number): number | undefined {
    const start = this.afterSpaces(offset);
    let end = this.afterSpaces(this.#endOfComment.get(start) ?? start);
    // A parser may count the carriage return as part of a comment.
    if (end > start && this.text[end - 1] === "\r") end--;
    return /[\r\n]/.test(this.text.charAt(end)) ? end : undefined;
  }
}
