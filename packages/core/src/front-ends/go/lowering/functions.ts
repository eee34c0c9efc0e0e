import { childIn, childrenIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { FunctionNode, Node, ParameterNode, Variable } from "../../tree/nodes.ts";
import { newVariable } from "../../tree/scope.ts";
import { zeroValueOf } from "./composites.ts";
import { inNewScope, lowerName, partLowerer, type GoSurroundings } from "./surroundings.ts";
import { lowerType } from "./types.ts";

/** Each of a list of parameters or results, with its type. A sole result stands without a list. */
function declaredIn(list: SyntaxNode | undefined): { name?: SyntaxNode; type: SyntaxNode; isVariadic?: boolean }[] {
  if (list?.type !== "parameter_list") return list ? [{ type: list }] : [];
  return list.children.flatMap((declaration) => {
    const names = childrenIn(declaration, "name");
    const [type = declaration, isVariadic] = [childIn(declaration, "type"), declaration.type.startsWith("variadic")];
    return names.length > 0 ? names.map((name) => ({ name, type, isVariadic })) : [{ type, isVariadic }];
  });
}

/** A function, a method or a function literal. Its value is its first result. */
export function lowerFunction(node: SyntaxNode, outer: GoSurroundings, self?: Variable): FunctionNode {
  const where = { ...inNewScope(outer), results: childIn(node, "result") };
  const { scope, lowering } = where;
  const [receiver] = declaredIn(childIn(node, "receiver"));
  if (self && receiver?.name) scope.variables.set(textOf(receiver.name), self);
  const parameters = declaredIn(childIn(node, "parameters")).map(({ name, type, isVariadic }): ParameterNode => ({
    kind: "parameter",
    ...make.placeOf(name ?? type),
    type: isVariadic ? undefined : lowerType(type, outer),
    variable: name ? scope.declare(textOf(name)) : newVariable(""),
    takes: isVariadic ? "items" : "one",
  }));
  const results = declaredIn(where.results);
  const named = results.flatMap(({ name, type }) =>
    name ? make.bind(name, scope.declare(textOf(name)), zeroValueOf(type, outer), lowerType(type, outer)) : [],
  );
  const body = [...named, ...lowering.statements(childIn(node, "body")?.children ?? [], where)];
  const type = results[0] && lowerType(results[0].type, outer);
  return { kind: "function", ...make.placeOf(node), parameters, type, decorators: [], body };
}

const ZERO_VALUE = /^(?:nil|""|0|false|[\w.]+\{\})$/;

export function lowerReturn(node: SyntaxNode, where: GoSurroundings): Node[] {
  const results = declaredIn(where.results);
  const written = node.children[0]?.children ?? [];
  const [first, ...others] = written.map(partLowerer(node, where));
  const name = results[0]?.name;
  if (!first) return name ? [make.returnOf(node, lowerName(textOf(name), node, where))] : [];
  // The first result of `return nil, err` is not used.
  const isFailure =
    others.length > 0 &&
    textOf(results.at(-1)?.type) === "error" &&
    textOf(written.at(-1)) !== "nil" &&
    ZERO_VALUE.test(textOf(written[0]));
  return [...(isFailure ? [] : [make.returnOf(node, first)]), make.opaque(node, others)];
}
