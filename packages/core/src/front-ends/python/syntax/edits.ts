import type { TextEdit } from "../../../edit/edits.ts";
import { indentAt } from "../../../edit/layout.ts";
import { CodeText } from "../../code/printer/code-text.ts";
import { addEntries, removeEntries } from "../../code/printer/entries.ts";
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
export function lineStartOf({ file, range }: SyntaxNode): string | undefined {
  const indent = indentAt(file.text, range[0]);
  return indent === undefined ? undefined : new CodeText(file).lineEnd + indent;
}

export function insertBefore(entry: SyntaxNode, text: string): TextEdit {
  const code = new CodeText(entry.file);
  const comma = code.commaAfter(entry.range);
  const endsLine = code.endOfLine(comma === undefined ? entry.range[1] : comma + 1) !== undefined;
  return insertAt(entry.range[0], `${text},${(endsLine ? lineStartOf(entry) : undefined) ?? " "}`);
}

/** Adds entries after the last one that stays in a list, a call or an import. */
export function insertAfter(entry: SyntaxNode, texts: string[]): TextEdit[] {
  const code = new CodeText(entry.file);
  const endsInComma = code.commaAfter((entry.parent?.children.at(-1) ?? entry).range) !== undefined;
  return addEntries(
    code,
    entry.range,
    texts.map((text) => () => text),
    endsInComma,
  );
}

/** The nodes are entries of one list, call or import. */
export function removeNodes(nodes: SyntaxNode[]): TextEdit[] {
  const [first] = nodes;
  const isTuple = first?.parent?.type === "tuple";
  return first
    ? removeEntries(
        new CodeText(first.file),
        nodes.map(({ range }) => range),
        isTuple,
      )
    : [];
}
