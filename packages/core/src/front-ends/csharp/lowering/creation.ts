// `new`, with its initialisers. A `new()` without a type takes that of its target.
import type { Range } from "../../../json/range.ts";
import { freeName, type LexicalScope } from "../../class-based/lexical-scope.ts";
import { shapeOf } from "../../class-based/types.ts";
import { childIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import { codeAt } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";

const propertyEntry = (name: SyntaxNode, value: Node, key = textOf(name)): Node =>
  make.entry(make.between(name, value), make.literal(name, key), value);

/** `List<T>` for `Task<List<T>?>`. None for `var`. */
function unwrapped(target: SyntaxNode | undefined): SyntaxNode | undefined {
  let type = target;
  while (type && shapeOf(type).form === "wrapper") type = shapeOf(type).item;
  return type?.type === "implicit_type" || type?.type === "predefined_type" ? undefined : type;
}

const isProperty = (item: SyntaxNode) =>
  item.type === "assignment_expression" && childIn(item, "left")?.type === "identifier";

/** `["key"] = value` or `{ "key", value }`. */
const isPair = (item: SyntaxNode) =>
  item.type === "initializer_expression" || (item.type === "assignment_expression" && !isProperty(item));

/** Without `new`, `Tags = { "a" }` adds to what the property holds already. */
function lowerValue(node: SyntaxNode | undefined, at: SyntaxNode, where: LexicalScope, target?: SyntaxNode): Node {
  if (node?.type !== "initializer_expression") return where.expression(node, at, target);
  const value = where.expression(node, at);
  if (value.kind === "list") value.items.unshift(make.spread(node, make.opaque(node), "items"));
  return value;
}

/** SDK 0.x serves what the callback of `OnAgentCardQuery = callback` gives. A library table knows only calls. */
export function lowerCardQuery(assignment: SyntaxNode, where: LexicalScope): Node | undefined {
  const left = childIn(assignment, "left");
  const name = childIn(left, "name") ?? left;
  if (!name || textOf(name) !== "OnAgentCardQuery") return undefined;
  return make.call(assignment, freeName(textOf(name), name), [
    where.expression(childIn(assignment, "right"), assignment),
  ]);
}

function lowerEntry(item: SyntaxNode, where: LexicalScope, target: SyntaxNode | undefined): Node {
  const [left = item, right] = [item.children[0], item.children.at(-1)];
  if (isProperty(item)) return lowerCardQuery(item, where) ?? propertyEntry(left, lowerValue(right, item, where));
  if (!isPair(item)) return where.expression(item, item);
  const key = left.type === "element_binding_expression" ? left.children[0] : left;
  return make.entry(item, where.expression(key, item), lowerValue(right, item, where, target));
}

/** `[a, ..b]`, or the braces of an array. */
export function lowerCollection(node: SyntaxNode, where: LexicalScope, target: SyntaxNode | undefined): Node {
  const type = unwrapped(target);
  const shape = type && shapeOf(type);
  const isEntry = (item: SyntaxNode) => isProperty(item) || isPair(item);
  if (shape?.form === "map" || node.children.some(isEntry)) {
    return make.record(
      node,
      node.children.map((item) => lowerEntry(item, where, shape?.item)),
    );
  }
  const items = node.children.map((child) => {
    const element = child.type === "collection_element" ? child.children[0] : undefined;
    const value = where.expression(element ? element.children[0] : child, child, shape?.item);
    return element?.type === "spread_element" ? make.spread(child, value, "items") : value;
  });
  return make.list(node, items, node.range);
}

/** A finding about the object marks its `new`, and not the declaration that its type is taken from. */
function typeAtKeyword(node: SyntaxNode, type: SyntaxNode | undefined, where: LexicalScope): Node {
  const range: Range = [node.range[0], node.range[0] + "new".length];
  return Object.assign(where.type(type) ?? make.opaque(node), { range });
}

export function lowerNew(node: SyntaxNode, where: LexicalScope, target: SyntaxNode | undefined): Node {
  const part = (type: string) => node.children.find((child) => child.type === type);
  const [written, initialiser] = [childIn(node, "type"), part("initializer_expression")];
  const type = written ?? unwrapped(target);
  const entries = initialiser?.children ?? [];
  const given = where.expressions(part("argument_list")?.children);
  const { form, item } = type
    ? shapeOf(type)
    : { form: entries.some(isPair) ? "map" : entries.every(isProperty) ? "class" : "list" };

  if (form === "list" || form === "map") {
    // A number is only a capacity, and a comparer is the only argument that a dictionary often has.
    const sources = given.filter((each) => each.kind !== "literal" && !codeAt(each).includes("Comparer"));
    const spreads = sources.map((source) => make.spread(source, source, form === "list" ? "items" : "entries"));
    if (form === "map") return make.record(node, [...spreads, ...entries.map((each) => lowerEntry(each, where, item))]);
    return make.list(
      node,
      [...spreads, ...entries.map((each) => where.expression(each, each, item))],
      initialiser?.range,
    );
  }
  const head = written ? (where.type(written) ?? make.opaque(written)) : typeAtKeyword(node, type, where);
  if (type && !initialiser) return make.call(node, head, given);
  const items = [...given, ...entries.map((each) => lowerEntry(each, where, undefined))];
  return make.instance(node, head, items, initialiser?.range);
}

/** `new { Name = x, y }` */
export function lowerAnonymous(node: SyntaxNode, where: LexicalScope): Node {
  const isName = (child: SyntaxNode | undefined, next: SyntaxNode | undefined) =>
    child?.type === "identifier" &&
    next !== undefined &&
    /^\s*=/.test(node.file.text.slice(child.range[1], next.range[0]));
  const items = node.children.flatMap((child, index, all) => {
    if (isName(child, all[index + 1])) return [];
    const previous = isName(all[index - 1], child) ? all[index - 1] : undefined;
    const key = textOf(previous ?? childIn(child, "name") ?? child).replace("@", "");
    const value = where.expression(child, node);
    if (previous) return propertyEntry(previous, value, key);
    // An inferred name is written nowhere, so no fix can rename it.
    return make.entry(child, make.literal({ file: node.file, range: [child.range[1], child.range[1]] }, key), value);
  });
  return make.record(node, items);
}

/** `card with { Url = x }` */
export function lowerWith(node: SyntaxNode, where: LexicalScope): Node {
  const [source, ...changes] = node.children;
  const entries = changes.flatMap(({ children: [name, value] }) =>
    name ? propertyEntry(name, where.expression(value, name)) : [],
  );
  return make.instance(node, make.opaque(node), [
    make.spread(source ?? node, where.expression(source, node), "entries"),
    ...entries,
  ]);
}
