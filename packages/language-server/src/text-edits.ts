import { isPythonPath } from "@agent-card-lint/core";
import { Range, TextEdit } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";

const linesOf = (text: string): string[] => text.split(/(?<=\n|\r(?!\n))/);

/** Replaces only the lines from the first that differs to the last, so that the cursor and marks elsewhere stay. */
export function editTowards(document: TextDocument, text: string): TextEdit {
  const [before, after] = [linesOf(document.getText()), linesOf(text)];
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const startOfLine = (line: number) => document.positionAt(before.slice(0, line).join("").length);
  const range = Range.create(startOfLine(head), startOfLine(before.length - tail));
  return TextEdit.replace(range, after.slice(head, after.length - tail).join(""));
}

/** The two places for a comment that suppresses a rule on a line: above it, and at its end. */
export function suppressionEdits(document: TextDocument, path: string, line: number, rule: string): TextEdit[] {
  const comment = `${isPythonPath(path) ? "#" : "//"} agent-card-lint-ignore ${rule}: TODO give the reason`;
  const [, indent = "", code = ""] = /^(\s*)(.*)/.exec(document.getText(Range.create(line, 0, line + 1, 0))) ?? [];
  const lineEnd = /\r\n?|\n/.exec(document.getText())?.[0] ?? "\n";
  return [
    TextEdit.insert({ line, character: indent.length }, comment + lineEnd + indent.replace("\uFEFF", "")),
    TextEdit.insert({ line, character: indent.length + code.length }, `  ${comment}`),
  ];
}
