// Makes the nodes that every lowering needs. Each takes its place first, and keeps nothing else of that argument.
import type { Place } from "../../contract/place.ts";
import type {
  BindNode,
  BlockNode,
  CallNode,
  CastNode,
  EntryNode,
  ImportNode,
  ListNode,
  LiteralNode,
  MemberNode,
  Node,
  OpaqueNode,
  RecordNode,
  SpreadNode,
  TemplateNode,
  Variable,
} from "./nodes.ts";

/** A lowering is recursive, so it leaves out what is nested deeper than this. */
export const MAX_NESTING = 400;

/** Runs the steps of one lowering, which call each other. A step that is nested too deeply gives nothing. */
export function nestingGuard(): <Result>(lower: () => Result) => Result | undefined {
  let nesting = 0;
  return (lower) => {
    if (nesting >= MAX_NESTING) return undefined;
    nesting++;
    const result = lower();
    nesting--;
    return result;
  };
}

export const placeOf = ({ file, range }: Place): Place => ({ file, range });

/** The place that spans two others. */
export const between = (first: Place, last: Place): Place => ({
  file: first.file,
  range: [Math.min(first.range[0], last.range[0]), Math.max(first.range[1], last.range[1])],
});

export const literal = ({ file, range }: Place, value: LiteralNode["value"]): LiteralNode => ({
  kind: "literal",
  file,
  range,
  value,
});

export const opaque = ({ file, range }: Place, children: Node[] = [], use?: OpaqueNode["use"]): OpaqueNode => ({
  kind: "opaque",
  file,
  range,
  children,
  use,
});

export const template = ({ file, range }: Place, parts: Node[], isSum = false): TemplateNode => ({
  kind: "template",
  file,
  range,
  parts,
  isSum,
});

export const list = ({ file, range }: Place, items: Node[], brackets?: ListNode["brackets"]): ListNode => ({
  kind: "list",
  file,
  range,
  items,
  brackets,
});

export const record = ({ file, range }: Place, items: Node[], brackets?: RecordNode["brackets"]): RecordNode => ({
  kind: "record",
  file,
  range,
  items,
  brackets,
});

/** A record with a type. */
export const instance = (
  place: Place,
  type: Node | undefined,
  items: Node[],
  brackets?: RecordNode["brackets"],
): RecordNode => ({ ...record(place, items, brackets), type });

export const entry = ({ file, range }: Place, key: Node, value: Node): EntryNode => ({
  kind: "entry",
  file,
  range,
  key,
  value,
});

export const spread = ({ file, range }: Place, value: Node, of: SpreadNode["of"]): SpreadNode => ({
  kind: "spread",
  file,
  range,
  value,
  of,
});

/** Without a key, any entry. */
export const member = ({ file, range }: Place, object: Node, key?: Node | string | number): MemberNode => ({
  kind: "member",
  file,
  range,
  object,
  key: typeof key === "object" || key === undefined ? key : literal({ file, range }, key),
});

export const call = (
  { file, range }: Place,
  callee: Node,
  items: Node[],
  brackets?: CallNode["brackets"],
): CallNode => ({
  kind: "call",
  file,
  range,
  callee,
  items,
  brackets,
});

export const cast = ({ file, range }: Place, value: Node, type?: Node): CastNode => ({
  kind: "cast",
  file,
  range,
  value,
  type,
});

export const choice = ({ file, range }: Place, options: Node[], condition?: Node): Node => ({
  kind: "choice",
  file,
  range,
  options,
  condition,
});

export const importOf = ({ file, range }: Place, specifier: string, isDefault = false): ImportNode => ({
  kind: "import",
  file,
  range,
  specifier,
  isDefault,
});

export const bind = ({ file, range }: Place, variable: Variable, value?: Node, type?: Node): BindNode => ({
  kind: "bind",
  file,
  range,
  variable,
  value,
  type,
});

export const write = ({ file, range }: Place, target: MemberNode, value?: Node): Node => ({
  kind: "write",
  file,
  range,
  target,
  value,
});

export const returnOf = ({ file, range }: Place, value: Node): Node => ({ kind: "return", file, range, value });

export const block = ({ file, range }: Place, body: Node[], condition?: Node): BlockNode => ({
  kind: "block",
  file,
  range,
  body,
  condition,
});

/** A list with any number of items like one, as a comprehension makes. `loop` binds the names that the item uses. */
export const repeated = (place: Place, item: Node, loop: Node[]): ListNode =>
  list(place, [spread(place, choice(place, [list(place, [item]), list(place, [])], block(place, loop)), "items")]);

/** A format string as a template. `fill` gives what each match of `placeholders` stands for. */
export function formatted(
  place: Place,
  format: LiteralNode,
  placeholders: RegExp,
  fill: (match: RegExpExecArray) => Node | string,
): TemplateNode {
  const text = String(format.value);
  const parts: Node[] = [];
  let start = 0;
  for (const match of text.matchAll(placeholders)) {
    const filled = fill(match);
    parts.push(
      literal(format, text.slice(start, match.index)),
      typeof filled === "string" ? literal(format, filled) : filled,
    );
    start = match.index + match[0].length;
  }
  return template(place, [...parts, literal(format, text.slice(start))]);
}
