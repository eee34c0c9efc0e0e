// The ways to put a string together, other than an f-string and `+`. Each gives none for a form that it does not know.
import * as make from "../../tree/build.ts";
import { keyOf } from "../../tree/navigate.ts";
import type { Place } from "../../../contract/place.ts";
import type { LiteralNode, Node } from "../../tree/nodes.ts";

const BRACES = /\{\{|\}\}|\{(\w*)([^{}]*)\}/g;
const PERCENTS = /%%|%[-+ #0\d.]*[a-zA-Z]/g;
/** `%(url)s` reads a key of its dict. */
const TAKES_KEY = "%(";

const isText = (node: Node): node is LiteralNode => node.kind === "literal" && typeof node.value === "string";

/** A value that is shown in a way of its own, as by `{:>3}` or `%r`. */
const styled = (value: Node): Node => make.opaque(value, [make.template(value, [value])], "tests");

/** `"%s:%d" % (host, port)` */
export function percentFormatted(at: Place, format: Node, values: Node): Node | undefined {
  const queue = values.kind === "list" ? [...values.items] : [values];
  if (!isText(format) || String(format.value).includes(TAKES_KEY) || queue.some(({ kind }) => kind === "spread"))
    return undefined;
  return make.formatted(at, format, PERCENTS, ([written]) => {
    if (written === "%%") return "%";
    const value = queue.shift() ?? make.opaque(at);
    return written === "%s" || written === "%d" ? value : styled(value);
  });
}

/** `"{}:{port}".format(host, port=port)` */
export function braceFormatted(at: Place, format: Node, items: Node[]): Node | undefined {
  if (!isText(format) || items.some(({ kind }) => kind === "spread")) return undefined;
  const unused = new Map(
    items.map((item, index) => (item.kind === "entry" ? [keyOf(item), item.value] : [String(index), item])),
  );
  let next = 0;
  return make.formatted(at, format, BRACES, ([written, name, style]) => {
    if (name === undefined) return written.charAt(0);
    const key = name || String(next++);
    const value = unused.get(key) ?? make.opaque(at);
    // A node stands in its tree once, so a second use is unknown.
    unused.delete(key);
    // `{card.url}` and `{card[url]}` read a part.
    if (/^[.[]/.test(style ?? "")) return make.opaque(value, [value], "reads");
    return style ? styled(value) : value;
  });
}

/** `" ".join(["a", b])` */
export function joined(at: Place, separator: Node, [parts, other]: Node[]): Node | undefined {
  if (!isText(separator) || parts?.kind !== "list" || other || parts.items.some(({ kind }) => kind === "spread"))
    return undefined;
  return make.template(at, parts.items.flatMap((item) => [make.literal(separator, separator.value), item]).slice(1));
}
