import { LINE_END } from "../../../json/range.ts";
import { childIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import { literal, opaque, template } from "../../tree/build.ts";
import type { Node } from "../../tree/nodes.ts";
import { characterNamed } from "./character-names.ts";

const ESCAPE = /\\(?:[0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|N\{[\w -]*\}|[^{}])/;
const ESCAPES = new RegExp(ESCAPE, "g");
const DOUBLED_BRACES = /\{\{|\}\}/g;
const ESCAPES_AND_BRACES = new RegExp(`${ESCAPE.source}|${DOUBLED_BRACES.source}`, "g");

const SHORT_ESCAPES: Record<string, string> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

function characterFor(escape: string): string | undefined {
  if (!escape.startsWith("\\")) return escape.charAt(0);
  const letter = escape.charAt(1);
  if (letter === "N") return characterNamed(escape.slice(3, -1));
  if (/[0-7]/.test(letter)) return String.fromCharCode(parseInt(escape.slice(1), 8));
  if (!"xuU".includes(letter)) return SHORT_ESCAPES[letter] ?? escape;
  const codePoint = parseInt(escape.slice(2), 16);
  return codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : undefined;
}

function decodeLiteralText(written: string, prefix: string): string | undefined {
  const text = written.replace(LINE_END, "\n");
  const isFormatted = prefix.includes("f");
  if (prefix.includes("r")) return isFormatted ? text.replace(DOUBLED_BRACES, (pair) => pair.charAt(0)) : text;
  const unreadable: string[] = [];
  const decoded = text.replace(isFormatted ? ESCAPES_AND_BRACES : ESCAPES, (escape) => {
    const character = characterFor(escape);
    if (character === undefined) unreadable.push(escape);
    return character ?? "";
  });
  return unreadable.length === 0 ? decoded : undefined;
}

/** One literal, as its text and the expressions in it. Bytes and template strings are unknown. */
function partsOf(node: SyntaxNode, lower: (expression: SyntaxNode) => Node): Node[] {
  const { file, children } = node;
  const [opening] = children;
  const [, prefix = "", quotes = ""] = /^([a-z]*)(.*)/.exec(textOf(opening).toLowerCase()) ?? [];
  if (!opening || /[bt]/.test(prefix)) return [opaque(node)];

  const parts: Node[] = [];
  let start = opening.range[1];
  const addTextUpTo = (end: number) => {
    const text = decodeLiteralText(file.text.slice(start, end), prefix);
    parts.push(text === undefined ? opaque(node) : literal({ file, range: [start, end] }, text));
  };
  for (const hole of children.filter(({ type }) => type === "interpolation")) {
    const expression = childIn(hole, "expression");
    const value = expression ? lower(expression) : opaque(hole);
    const isPlain = hole.children.length === 1 && !/=\s*\}$/.test(textOf(hole));
    addTextUpTo(hole.range[0]);
    parts.push(isPlain ? value : opaque(hole, [template(hole, [value])], "tests"));
    start = hole.range[1];
  }
  addTextUpTo(node.range[1] - quotes.length);
  return parts;
}

/** A string literal, or several in a row. */
export function lowerString(node: SyntaxNode, lower: (expression: SyntaxNode) => Node): Node {
  const parts = (node.type === "string" ? [node] : node.children).flatMap((each) => partsOf(each, lower));
  const texts = parts.flatMap((part) => (part.kind === "literal" && typeof part.value === "string" ? part.value : []));
  return texts.length === parts.length ? literal(node, texts.join("")) : template(node, parts);
}
