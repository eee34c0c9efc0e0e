import { LINE_END } from "../../../json/range.ts";
import { decodeEscapes } from "../../class-based/escapes.ts";
import type { LexicalScope } from "../../class-based/lexical-scope.ts";
import { textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { Node } from "../../tree/nodes.ts";

const PLACEHOLDERS = /\{\{|\}\}|\{(\d+)([^{}]*)\}/g;

/** A raw string of several lines loses its first and last line, and the margin of the last. */
function rawDecoder(content: string): (text: string, isFirst: boolean, isLast: boolean) => string {
  const lines = content.split(LINE_END);
  const margin = lines.length > 1 ? lines.at(-1) : undefined;
  if (margin === undefined) return (text) => text;
  return (text, isFirst, isLast) =>
    text
      .split(LINE_END)
      .map((line, index) => (index > 0 ? line.slice(margin.length) : line))
      .slice(isFirst ? 1 : 0, isLast ? -1 : undefined)
      .join("\n");
}

/** A character, or a string of any form: plain, verbatim or raw, with or without interpolation. */
export function lowerString(node: SyntaxNode, where: LexicalScope): Node {
  const { file, range } = node;
  const [, prefix = "", quotes = ""] = /^(\$*(?:@\$?)?)((?<!@\$?)"{3,}|["'])/.exec(textOf(node)) ?? [];
  let start = range[0] + prefix.length + quotes.length;
  const end = range[1] - quotes.length;
  const decodePlain = (written: string) => {
    const text = prefix.includes("$") ? written.replace(/([{}])\1/g, "$1") : written;
    return prefix.includes("@") ? text.replaceAll('""', '"').replace(LINE_END, "\n") : decodeEscapes(text);
  };
  const decode = quotes.length > 1 ? rawDecoder(file.text.slice(start, end)) : decodePlain;

  const parts: Node[] = [];
  for (const hole of node.children.filter(({ type }) => type === "interpolation")) {
    const text = decode(file.text.slice(start, hole.range[0]), parts.length === 0, false);
    const [written, style] = hole.children.filter(({ type }) => type !== "interpolation_brace");
    const value = where.expression(written, hole);
    parts.push(
      make.literal({ file, range: [start, hole.range[0]] }, text),
      style ? make.opaque(hole, [value], "reads") : value,
    );
    start = hole.range[1];
  }
  const rest = decode(file.text.slice(start, end), parts.length === 0, true);
  return parts.length === 0
    ? make.literal(node, rest)
    : make.template(node, [...parts, make.literal({ file, range: [start, end] }, rest)]);
}

/** `string.Format("{0}:{1}", host, port)`. None for a format that is not written there. */
export function formatted(at: SyntaxNode, [format, ...values]: Node[]): Node | undefined {
  if (format?.kind !== "literal") return undefined;
  const unused = new Map(values.entries());
  return make.formatted(at, format, PLACEHOLDERS, ([written, index, style]) => {
    if (index === undefined) return written.charAt(0);
    const value = unused.get(Number(index)) ?? make.opaque(at);
    // A node stands in its tree once, so a second use is unknown.
    unused.delete(Number(index));
    return style ? make.opaque(value, [value], "reads") : value;
  });
}
