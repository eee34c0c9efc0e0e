// The grammar lags behind the language, so what it refuses may well compile.
import type { Parser } from "web-tree-sitter";
import type { TextFile } from "../../../contract/place.ts";
import type { Range } from "../../../json/range.ts";
import { firstLineOf, nodesAround, parseSyntax, type SyntaxNode } from "../../tree-sitter/syntax.ts";

/** Go 1.26's `new(value)` parses as an ordinary call under any other name. */
const NEW_OF_VALUE = /\bnew(?=\((?!\*|(?:\[[^\]\n]*\]|map\[|chan\b|func\b|struct\b|interface\b)[^{\n]*\)))/g;

/** Whether an error lies in a function, away from every literal and card. */
function isHarmless(error: Range, root: SyntaxNode): boolean {
  const { text } = root.file;
  // The grammar wants a semicolon before the bracket of `const (a = 1; b = 2)`.
  if (error[0] === error[1] && /^\s*\)/.test(text.slice(error[0], error[0] + 10))) return true;
  const around = nodesAround(root, error);
  const isIn = (type: string) => around.some((node) => node.type === type);
  return isIn("block") && !isIn("composite_literal") && !/card|skills/i.test(text.slice(...error));
}

export function parseGo(parser: Parser, file: TextFile): SyntaxNode | { syntaxError: Range } {
  // The grammar wants a line break after the last declaration.
  const text = `${file.text}\n`;
  const first = parseSyntax(parser, file, text);
  const { root, errors } =
    first.root && first.errors.length > 0 ? parseSyntax(parser, file, text.replace(NEW_OF_VALUE, "NEW")) : first;
  const error = errors.find((each) => !root || !isHarmless(each, root));
  return root && !error ? root : { syntaxError: firstLineOf(file, error ?? [0, 0]) };
}
