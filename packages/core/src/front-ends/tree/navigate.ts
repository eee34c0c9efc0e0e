import type { Place } from "../../contract/place.ts";
import { contains } from "../../json/range.ts";
import type { CallNode, EntryNode, ImportNode, MemberNode, Node, NodeOf, RecordNode } from "./nodes.ts";

/** In order of position, and undefined for a part that the node lacks. */
function childrenOf(node: Node): (Node | undefined)[] {
  switch (node.kind) {
    case "literal":
    case "name":
    case "import":
      return [];
    case "template":
      return node.parts;
    case "list":
      return node.items;
    case "record":
      return [node.type, ...node.items];
    case "entry":
      return [node.key, node.value];
    case "spread":
    case "return":
      return [node.value];
    case "member":
      return [node.object, node.key];
    case "call":
      return [node.callee, ...node.items];
    case "choice":
      return [node.condition, ...node.options];
    case "cast":
    case "bind":
    case "field":
      return [node.type, node.value];
    case "opaque":
      return node.children;
    case "write":
      return [node.target, node.value];
    case "parameter":
      return [node.type, node.fallback];
    case "function":
      return [...node.decorators, ...node.parameters, node.type, ...node.body];
    case "class":
      return [...node.bases, ...node.fields, ...node.body];
    case "block":
      return [node.condition, ...node.body];
  }
}

/** The nodes and all below them, each parent before its children. It takes no recursion, so any depth is safe. */
export function descendantsOf(roots: readonly Node[], onChild?: (child: Node, parent: Node) => void): Node[] {
  const found: Node[] = [];
  const stack = roots.toReversed();
  for (let node = stack.pop(); node; node = stack.pop()) {
    found.push(node);
    const parts = childrenOf(node);
    for (let index = parts.length - 1; index >= 0; index--) {
      const child = parts[index];
      if (!child) continue;
      onChild?.(child, node);
      stack.push(child);
    }
  }
  return found;
}

export const isKind = <Kind extends Node["kind"]>(node: Node | undefined, ...kinds: Kind[]): node is NodeOf<Kind> =>
  kinds.some((kind) => node?.kind === kind);

/** A null or `undefined` that is written out. */
export const isNull = (node: Node): boolean => node.kind === "literal" && (node.value ?? null) === null;

/** The nearest ancestor of one of the kinds. */
export function enclosing<Kind extends Node["kind"]>(node: Node, ...kinds: Kind[]): NodeOf<Kind> | undefined {
  for (let outer = node.parent; outer; outer = outer.parent) if (isKind(outer, ...kinds)) return outer;
  return undefined;
}

/** Nodes with the same one run together or not at all. */
export const blockOf = (node: Node): Node | undefined => enclosing(node, "block", "function", "choice");

export const codeAt = ({ file, range }: Place): string => file.text.slice(...range);

export const isInside = (inner: Place, outer: Place): boolean =>
  inner.file === outer.file && contains(outer.range, inner.range);

/** The key of a member or an entry, where it is written out. An index gives its digits. */
export function keyOf({ key }: MemberNode | EntryNode): string | undefined {
  const value = key?.kind === "literal" ? key.value : undefined;
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}

/** `c` for both `c` and `a.b.c`. */
export function lastNameOf(node: Node | undefined): string | undefined {
  if (node?.kind === "name") return node.name;
  return node?.kind === "member" ? keyOf(node) : undefined;
}

export function withoutCasts(node: Node): Node {
  while (node.kind === "cast") node = node.value;
  return node;
}

export const positionalOf = ({ items }: CallNode | RecordNode): Node[] =>
  items.filter((item) => item.kind !== "entry" && (item.kind !== "spread" || item.of === "items"));

export const entriesOf = ({ items }: CallNode | RecordNode): EntryNode[] =>
  items.filter((item) => item.kind === "entry");

/** What a call calls, or what a record is an instance of. */
export const headOf = (node: CallNode | RecordNode): Node | undefined =>
  node.kind === "call" ? node.callee : node.type;

/** The variable, key, field or function under which a value is written. */
export function holderNameOf(node: Node): string | undefined {
  const holder = enclosing(node, "bind", "write", "field", "entry");
  if (holder?.kind === "bind") return holder.variable.name;
  if (holder?.kind === "field") return holder.name;
  return holder && keyOf(holder.kind === "write" ? holder.target : holder);
}

/** The import that an expression such as `a.b().c` starts from, within its own file. */
export function importBehind(start: Node): ImportNode | undefined {
  const visited = new Set([start]);
  for (const node of visited) {
    if (node.kind === "import") return node;
    const [definition] = node.kind === "name" ? (node.variable?.definitions ?? []) : [];
    const next =
      node.kind === "member"
        ? node.object
        : node.kind === "call"
          ? node.callee
          : node.kind === "cast"
            ? node.value
            : undefined;
    const bound = definition?.kind === "bind" ? definition.value : undefined;
    visited.add(next ?? bound ?? node);
  }
  return undefined;
}

/** Whether it is what an import statement binds a name to. */
export function isImport(node: Node): boolean {
  while (node.kind === "member") node = node.object;
  return node.kind === "import";
}
