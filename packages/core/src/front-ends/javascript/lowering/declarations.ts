// Functions, classes and enums.
import type * as t from "@babel/types";
import * as make from "../../tree/build.ts";
import type { ClassNode, FieldNode, FunctionNode, Node, ParameterNode } from "../../tree/nodes.ts";
import { newVariable, referenceTo } from "../../tree/scope.ts";
import { assign } from "./assignments.ts";
import { documentedParameter, documentedType } from "./jsdoc.ts";
import { nameOf, withComments } from "./parse.ts";
import { inFunction, lowerStatements, type ScriptSurroundings } from "./surroundings.ts";
import { annotationOf, lowerType } from "./types.ts";

const decoratorsOf = (node: t.Node, where: ScriptSurroundings): Node[] =>
  ("decorators" in node ? (node.decorators ?? []) : []).map(({ expression }) => where.expression(expression, where));

/** `prologue` gets what the parameter does as the function starts: it unpacks a pattern, or sets a field. */
function lowerParameter(
  written: t.Node,
  owner: t.Function,
  prologue: Node[],
  where: ScriptSurroundings,
): ParameterNode[] {
  const place = where.at(written);
  const bare = written.type === "TSParameterProperty" ? written.parameter : written;
  const target = bare.type === "AssignmentPattern" ? bare.left : bare.type === "RestElement" ? bare.argument : bare;
  const name = nameOf(target);
  if (name === "this") return [];
  const variable = name === undefined ? newVariable("") : where.scope.declare(name);
  if (name === undefined) prologue.push(...assign(target, referenceTo(variable, place), where, where.scope));
  else if (bare !== written && where.self) {
    prologue.push(
      make.write(place, make.member(place, referenceTo(where.self(), place), name), referenceTo(variable, place)),
    );
  }
  const fallback = bare.type === "AssignmentPattern" ? where.expression(bare.right, where) : undefined;
  const type = annotationOf(target, where) ?? documentedParameter(owner, name, where);
  return [
    { kind: "parameter", ...place, variable, takes: bare.type === "RestElement" ? "items" : "one", fallback, type },
  ];
}

/** Only an arrow function keeps the `this` of its surroundings. A method is given its own. */
export function lowerFunction(
  node: t.Function,
  outer: ScriptSurroundings,
  self?: ScriptSurroundings["self"],
): FunctionNode {
  const where = { ...inFunction(outer), self: node.type === "ArrowFunctionExpression" ? outer.self : self };
  const prologue: Node[] = [];
  // The name of a function expression hides an outer one.
  if (node.type === "FunctionExpression" && node.id) where.scope.declare(node.id.name);
  const parameters = node.params.flatMap((each) => lowerParameter(each, node, prologue, where));
  const body =
    node.body.type === "BlockStatement"
      ? lowerStatements(node.body.body, where)
      : [make.returnOf(where.at(node.body), where.expression(node.body, where))];
  const decorators = decoratorsOf(node, outer);
  return {
    kind: "function",
    ...where.at(node),
    parameters,
    body: [...prologue, ...body],
    type: lowerType(node.returnType, outer) ?? documentedType(node, "returns", outer),
    decorators,
    isWrapped: decorators.length > 0,
  };
}

/** A decorator may inject a field's value, and the arguments of its class's constructor. */
function lowerMember(node: t.ClassBody["body"][number], owner: t.Class, where: ScriptSurroundings): FieldNode[] {
  if (!("key" in node) || node.type === "TSDeclareMethod") return [];
  const isNamed = !("computed" in node && node.computed) || node.key.type === "StringLiteral";
  const field = { kind: "field", ...where.at(node.key), name: (isNamed ? nameOf(node.key) : undefined) ?? "" } as const;
  if (node.type === "ClassMethod" || node.type === "ClassPrivateMethod") {
    const value = lowerFunction(node, where, where.self);
    if (node.kind !== "constructor") return [{ ...field, value, role: node.kind === "get" ? "getter" : undefined }];
    return [{ ...field, value: { ...value, isWrapped: Boolean(owner.decorators?.length) }, role: "constructor" }];
  }
  const value = node.value ? where.expression(withComments(node.value, node), where) : undefined;
  const type = annotationOf(node, where) ?? (value ? undefined : documentedType(node, "type", where));
  return [{ ...field, value, type, role: node.decorators?.length ? "setting" : undefined }];
}

export function lowerClass(node: t.Class, outer: ScriptSurroundings): ClassNode {
  const self = newVariable("this");
  const where = { ...outer, self: () => self, base: node.superClass ?? undefined };
  const members = node.body.body;
  const blocks = members.flatMap((each) =>
    each.type === "StaticBlock" ? lowerStatements(each.body, inFunction(where)) : [],
  );
  return {
    kind: "class",
    ...where.at(node),
    name: node.id?.name ?? "",
    self,
    bases: node.superClass ? [outer.expression(node.superClass, outer)] : [],
    fields: members.flatMap((each) => lowerMember(each, node, where)),
    body: [...decoratorsOf(node, outer), ...blocks],
  };
}

export function lowerEnum(node: t.TSEnumDeclaration, where: ScriptSurroundings): ClassNode {
  const fields = node.members.map((each): FieldNode => ({
    kind: "field",
    ...where.at(each),
    name: nameOf(each.id) ?? "",
    value: each.initializer ? where.expression(each.initializer, where) : undefined,
  }));
  return {
    kind: "class",
    ...where.at(node),
    name: node.id.name,
    self: newVariable("this"),
    bases: [],
    fields,
    body: [],
  };
}
