import { childIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import { entriesOf, keyOf, lastNameOf, positionalOf } from "../../tree/navigate.ts";
import type { FieldNode, Node } from "../../tree/nodes.ts";
import { newVariable, referenceTo } from "../../tree/scope.ts";
import { bindName, partLowerer, type PythonSurroundings } from "./surroundings.ts";
import { lowerType } from "./types.ts";

const SEQUENCES = new Set(["pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"]);
const WRAPPERS = new Set(["list_splat_pattern", "as_pattern_target", "parenthesized_expression"]);

/** Assigns a value to a name, a member or a pattern. `at` is the statement. */
export function assign(
  target: SyntaxNode | undefined,
  value: Node,
  where: PythonSurroundings,
  at: SyntaxNode,
  depth = 0,
): Node[] {
  if (!target || depth >= make.MAX_NESTING) return [make.opaque(at, [value])];
  if (target.type === "identifier") return bindName(at, where, { name: textOf(target), value });
  if (WRAPPERS.has(target.type)) return assign(target.children[0], value, where, at, depth + 1);
  if (childIn(target, "subscript")?.type === "slice") {
    const list = where.lowering.expression(childIn(target, "value") ?? target, where);
    return [make.write(at, make.member(target, list), make.member(value, value))];
  }
  if (!SEQUENCES.has(target.type)) {
    const lowered = where.lowering.expression(target, where);
    return [lowered.kind === "member" ? make.write(at, lowered, value) : make.opaque(at, [lowered, value])];
  }
  const whole = newVariable("");
  const hasRest = target.children.some(({ type }) => type === "list_splat_pattern");
  const parts = target.children.flatMap((child, index) => {
    const item = make.member(child, referenceTo(whole, child), hasRest ? undefined : index);
    return assign(
      child,
      child.type === "list_splat_pattern" ? make.repeated(child, item, []) : item,
      where,
      at,
      depth + 1,
    );
  });
  return [make.bind(at, whole, value), ...parts];
}

/** `for target in source`, in a loop or a comprehension. */
export const assignEach = (loop: SyntaxNode, source: Node, where: PythonSurroundings): Node[] =>
  assign(childIn(loop, "left"), make.member(source, source), where, loop);

/** The default and the aliases that pydantic's `Field(…)` or a dataclass's `field(…)` states. */
function fieldOptionsOf(value: Node | undefined): Pick<FieldNode, "value" | "wire" | "aliases"> {
  if (value?.kind !== "call" || lastNameOf(value.callee)?.toLowerCase() !== "field") return { value };
  const option = (name: string) => entriesOf(value).find((entry) => keyOf(entry) === name)?.value;
  const [alias, factory] = [option("serialization_alias") ?? option("alias"), option("default_factory")];
  // The `...` of a required field is opaque.
  const given = option("default") ?? positionalOf(value).find(({ kind }) => kind !== "opaque");
  const input = option("validation_alias") ?? option("alias");
  return {
    aliases:
      input &&
      (input.kind === "call" ? input.items : [input]).flatMap((node) =>
        node.kind === "literal" ? String(node.value) : [],
      ),
    value: given ?? (factory && make.call(value, factory, [])),
    wire: alias?.kind === "literal" ? { name: String(alias.value) } : undefined,
  };
}

/** `name: type = value`, of which the type or the value may be absent. */
function declare(node: SyntaxNode, target: SyntaxNode, value: Node | undefined, where: PythonSurroundings): Node[] {
  const { classBody, lowering } = where;
  const annotation = childIn(node, "type");
  const binding = { name: textOf(target), type: lowerType(annotation, where) };
  if (!classBody) return bindName(node, where, { ...binding, value });
  const isSetting = lowering.settingsClasses.has(classBody.node.name) && !textOf(annotation).includes("ClassVar");
  return bindName(target, where, { ...binding, ...fieldOptionsOf(value), role: isSetting ? "setting" : undefined });
}

export function lowerAssignment(node: SyntaxNode, where: PythonSurroundings): Node[] {
  const targets = [childIn(node, "left")];
  let right = childIn(node, "right");
  for (; right?.type === "assignment"; right = childIn(right, "right")) targets.push(childIn(right, "left"));
  const [first] = targets;
  const value = right && where.lowering.expression(right, where);
  if (first?.type === "identifier" && targets.length === 1) return declare(node, first, value, where);
  if (!value) return [];
  if (targets.length === 1) return assign(first, value, where, node);
  const shared = newVariable(textOf(first));
  const assignments = targets.flatMap((target) => assign(target, referenceTo(shared, node), where, node));
  return [make.bind(node, shared, value), ...assignments];
}

/** `x += y` and `x |= y` change a container in place, and then assign the result. */
export function lowerUpdate(node: SyntaxNode, where: PythonSurroundings): Node[] {
  const lower = partLowerer(node, where);
  const [left, right] = [childIn(node, "left"), childIn(node, "right")];
  if (right?.type === "string")
    return assign(left, make.template(node, [lower(left), lower(right)], true), where, node);
  const method = textOf(childIn(node, "operator")) === "|=" ? "update" : "extend";
  const inPlace = make.call(node, make.member(node, lower(left), method), [lower(right)]);
  // A name or a key keeps its container. An attribute is set anew, which a class may refuse.
  const keepsValue = left?.type !== "attribute" && /^(?:list|dictionary)/.test(right?.type ?? "");
  return keepsValue ? [inPlace] : [inPlace, ...assign(left, make.opaque(node), where, node)];
}

/** Binds the names that a `case` captures. A class's name, a keyword and a dotted constant are none. */
export function lowerCasePattern(pattern: SyntaxNode, where: PythonSurroundings): Node[] {
  const nodes = [pattern];
  for (const { type, children } of nodes) {
    if (type === "dotted_name" && children.length > 1) continue;
    for (const child of children.slice(type === "class_pattern" || type === "keyword_pattern" ? 1 : 0))
      nodes.push(child);
  }
  return nodes.flatMap((node) => (node.type === "identifier" ? assign(node, make.opaque(node), where, node) : []));
}
