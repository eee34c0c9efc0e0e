// Edits of comma-separated entries, which keep the comments and the layout around them.
import type { TextEdit } from "../../../edit/edits.ts";
import { indentAt } from "../../../edit/layout.ts";
import { codeOf, type SyntaxNode } from "./nodes.ts";

export const insertAt = (offset: number, text: string): TextEdit => ({ range: [offset, offset], text });

export const wrapIn = ({ range }: SyntaxNode, before: string, after: string): TextEdit[] => [
  insertAt(range[0], before),
  insertAt(range[1], after),
];

/** None for a key that is computed. */
export function renameKey(key: SyntaxNode, name: string): TextEdit | undefined {
  if (key.parent?.type === "keyword_argument") return { range: key.range, text: name };
  const quote = key.type === "string" ? /^(["'])\w+\1$/.exec(codeOf(key))?.[1] : undefined;
  return quote === undefined ? undefined : { range: key.range, text: quote + name + quote };
}

/** The line break and the indentation before a node that starts its line. */
export function lineStartOf({ file: { text }, range }: SyntaxNode): string | undefined {
  const indent = indentAt(text, range[0]);
  return indent === undefined ? undefined : (/\r\n?|\n/.exec(text)?.[0] ?? "\n") + indent;
}

/** What follows an entry on its line. */
function tailOf({ file: { text }, range }: SyntaxNode) {
  const pattern = /([ \t]*,)?([ \t]*)(#[^\r\n]*)?(\r\n?|\n)?/y;
  pattern.lastIndex = range[1];
  const [, comma = "", space = "", comment = "", lineEnd = ""] = pattern.exec(text) ?? [];
  return { comma, comment, lineEnd, next: range[1] + comma.length + space.length };
}

export function insertBefore(entry: SyntaxNode, text: string): TextEdit {
  const isAlone = tailOf(entry).lineEnd !== "";
  return insertAt(entry.range[0], `${text},${(isAlone ? lineStartOf(entry) : undefined) ?? " "}`);
}

export function insertAfter(entry: SyntaxNode, texts: string[]): TextEdit[] {
  const lineStart = lineStartOf(entry);
  const { comma, comment, lineEnd, next } = tailOf(entry);
  const added = texts.map((text) => (lineStart ?? " ") + text).join(",");
  if (lineStart === undefined || lineEnd === "") return [insertAt(entry.range[1], `,${added}`)];
  if (comma !== "") return [insertAt(next + comment.length, `${added},`)];
  return [insertAt(entry.range[1], ","), insertAt(next + comment.length, added)];
}

/** Removes some of a container's entries. A comment beside one stays. */
export function removeEntries(entries: readonly SyntaxNode[], removed: ReadonlySet<SyntaxNode>): TextEdit[] {
  const sharesLine = (left: SyntaxNode | undefined, right: SyntaxNode | undefined) =>
    left !== undefined && tailOf(left).next === right?.range[0];
  const edits: TextEdit[] = [];
  for (let index = 0; index < entries.length; index++) {
    const [previous, first] = [entries[index - 1], entries[index]];
    if (!first || !removed.has(first)) continue;
    let last = first;
    for (
      let next = entries[index + 1];
      next && removed.has(next) && sharesLine(last, next);
      next = entries[index + 1]
    ) {
      last = next;
      index++;
    }
    const indent = indentAt(first.file.text, first.range[0]);
    const { comment, lineEnd, next } = tailOf(last);
    const isWholeLine = indent !== undefined && comment === "" && lineEnd !== "";
    if (previous && sharesLine(previous, first)) edits.push({ range: [previous.range[1], last.range[1]], text: "" });
    else if (isWholeLine) edits.push({ range: [first.range[0] - indent.length, next + lineEnd.length], text: "" });
    else edits.push({ range: [first.range[0], next], text: "" });
  }
  return edits;
}
