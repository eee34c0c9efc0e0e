import { LINE_END } from "../../../json/range.ts";
import { characterNamed } from "./character-names.ts";
import { childIn, codeOf, type SyntaxNode } from "./nodes.ts";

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

/**
 * The text of a string literal, or of several in a row. `fill` gives the text of an expression in an f-string.
 * None for bytes, for a template string, and where any part is unknown.
 */
export function readString(
  node: SyntaxNode,
  fill: (expression: SyntaxNode) => string | undefined = () => undefined,
): string | undefined {
  if (node.type !== "string" && node.type !== "concatenated_string") return undefined;
  const parts: (string | undefined)[] = [];
  for (const literal of node.type === "string" ? [node] : node.children) {
    const [opening] = literal.children;
    if (!opening) return undefined;
    const [, prefix = "", quotes = ""] = /^([a-z]*)(.*)/.exec(codeOf(opening).toLowerCase()) ?? [];
    if (/[bt]/.test(prefix)) return undefined;

    let start = opening.range[1];
    const addTextUpTo = (end: number) => parts.push(decodeLiteralText(node.file.text.slice(start, end), prefix));
    for (const hole of literal.children.filter(({ type }) => type === "interpolation")) {
      const expression = childIn(hole, "expression");
      const isPlain = hole.children.length === 1 && !/=\s*\}$/.test(codeOf(hole));
      addTextUpTo(hole.range[0]);
      parts.push(expression && isPlain ? fill(expression) : undefined);
      start = hole.range[1];
    }
    addTextUpTo(literal.range[1] - quotes.length);
  }
  return parts.includes(undefined) ? undefined : parts.join("");
}
