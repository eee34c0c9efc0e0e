import { textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { LiteralNode, Node } from "../../tree/nodes.ts";

const ESCAPE = /(?:\\x[\da-f]{2}|\\[0-7]{3})+|\\u[\da-f]{4}|\\U[\da-f]{8}|\\./gis;
const CONTROLS: Partial<Record<string, string>> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

function resolveEscape(escape: string): string {
  const letter = escape.charAt(1);
  if (escape.length === 2) return CONTROLS[letter] ?? letter;
  if (/u/i.test(letter)) return String.fromCodePoint(Math.min(parseInt(escape.slice(2), 16), 0x10ffff));
  // Hexadecimal and octal escapes are the bytes of UTF-8.
  const codes = escape.split("\\").slice(1);
  const bytes = codes.map((code) => (code.startsWith("x") ? parseInt(code.slice(1), 16) : parseInt(code, 8)));
  return new TextDecoder().decode(Uint8Array.from(bytes));
}

/** The value of a string literal of either form. */
export function stringIn(node: SyntaxNode | undefined): string {
  const content = textOf(node).slice(1, -1);
  return node?.type === "raw_string_literal" ? content.replaceAll("\r", "") : content.replace(ESCAPE, resolveEscape);
}

const VERB = /%[-+# \d.]*[a-z%]/gi;

/** `fmt.Sprintf` as a template. None where verbs and arguments do not pair up in order. */
export function lowerSprintf(call: SyntaxNode, format: LiteralNode, operands: Node[]): Node | undefined {
  const text = String(format.value);
  const verbs = (text.match(VERB) ?? []).filter((verb) => verb !== "%%");
  if (verbs.length !== operands.length || text.replace(VERB, "").includes("%")) return undefined;
  const left = operands.toReversed();
  return make.formatted(call, format, VERB, ([verb]) => {
    const operand = verb === "%%" ? undefined : left.pop();
    if (!operand) return "%";
    return /^%[sdv]$/.test(verb) ? operand : make.opaque(operand, [operand], "reads");
  });
}
