import { argumentsOf, childIn, childrenIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { Node } from "../../tree/nodes.ts";
import { OWN_PACKAGE } from "../imports.ts";
import { DEREFERENCE } from "../library.ts";
import { zeroValueOf } from "./composites.ts";
import { calleeNameOf, lowerCall, operandOf } from "./expressions.ts";
import { partLowerer, type GoSurroundings } from "./surroundings.ts";
import { lowerType } from "./types.ts";

/** `at` is the statement. */
export function assign(target: SyntaxNode, value: Node, where: GoSurroundings, at: SyntaxNode): Node {
  const name = textOf(target);
  if (name === "_") return make.opaque(at, [value], "tests");
  if (target.type === "identifier") {
    const variable = where.scope.lookUp(name);
    if (variable && value.kind === "literal") where.lowering.scalars.add(variable);
    if (variable) return make.bind(at, variable, value);
    return make.write(at, make.member(target, make.importOf(target, OWN_PACKAGE), name), value);
  }
  const lowered = where.lowering.expression(target, where);
  return lowered.kind === "member" ? make.write(at, lowered, value) : make.opaque(at, [lowered, value]);
}

/** Declares each name, after the values are lowered: in `x := x + 1`, the second `x` is an outer one. */
export function declare(names: SyntaxNode[], values: Node[], where: GoSurroundings, at: SyntaxNode): Node[] {
  for (const name of names) where.scope.declare(textOf(name));
  return names.map((name, index) => assign(name, values[index] ?? make.opaque(name), where, at));
}

/** `copy := *card` copies the struct, so what is set on the copy leaves the card alone. */
function lowerValues(list: SyntaxNode | undefined, where: GoSurroundings): Node[] {
  return (list?.children ?? []).map((node) => {
    const pointer = operandOf(node, "*");
    const value = where.lowering.expression(pointer ?? node, where);
    return pointer ? make.call(node, make.importOf(node, DEREFERENCE), [value]) : value;
  });
}

/** One line of `var` or `const`. */
export function lowerSpec(node: SyntaxNode, where: GoSurroundings): Node[] {
  const [written, type] = [childIn(node, "value"), childIn(node, "type")];
  // The linker fills in `var version = ""`.
  const isLeftToLinker = node.type === "var_spec" && textOf(written) === '""';
  const values = isLeftToLinker ? [] : lowerValues(written, where);
  return childrenIn(node, "name").map((name, index) => {
    const value = values[index] ?? (type && !written ? zeroValueOf(type, where) : make.opaque(name));
    const declared = type && lowerType(type, where);
    return make.bind(node, where.scope.declare(textOf(name)), value, declared);
  });
}

export function lowerAssignment(node: SyntaxNode, where: GoSurroundings): Node[] {
  const [targets, right] = [childIn(node, "left")?.children ?? [], childIn(node, "right")];
  const [[target], [source]] = [targets, right?.children ?? []];
  if (node.type === "short_var_declaration") return declare(targets, lowerValues(right, where), where, node);
  if (!target || !source) return [];
  // `skills = append(skills, skill)` is taken to change the slice in place.
  const [slice, ...added] = calleeNameOf(source) === "append" ? argumentsOf(source) : [];
  if (targets.length === 1 && textOf(slice) === textOf(target)) {
    const lower = partLowerer(node, where);
    return [make.call(node, make.member(node, lower(target), "append"), added.map(lower))];
  }

  const operator = textOf(childIn(node, "operator"));
  const values = lowerValues(right, where);
  if (operator === "=")
    return targets.map((each, index) => assign(each, values[index] ?? make.opaque(each), where, node));
  const operands = [where.lowering.expression(target, where), ...values];
  const result = operator === "+=" ? make.template(node, operands, true) : make.opaque(node, operands, "reads");
  return [assign(target, result, where, node)];
}

/** An expression as a statement. `flag.StringVar(&host, "host", "localhost", "")` assigns to `host`. */
export function lowerEffect(node: SyntaxNode, where: GoSurroundings): Node {
  const [call] = node.children;
  const [first, ...others] = argumentsOf(call);
  const target = /VarP?$/.test(calleeNameOf(call)) ? operandOf(first, "&") : undefined;
  return call && target ? assign(target, lowerCall(call, where, others), where, node) : partLowerer(node, where)(call);
}
