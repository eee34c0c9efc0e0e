// Patterns, functions and classes.
import type * as t from "@babel/types";
import * as make from "../../tree/build.ts";
import type { ClassNode, FieldNode, FunctionNode, Node, ParameterNode, Variable } from "../../tree/nodes.ts";
import { newVariable, referenceTo, Scope } from "../../tree/scope.ts";
import { nameOf, type Surroundings } from "./surroundings.ts";
import { lowerType } from "./types.ts";

export const lowerKey = (key: t.Node, isComputed: boolean | null | undefined, where: Surroundings): Node =>
  isComputed ? where.expression(key, where) : make.literal(where.at(key), nameOf(key));

const typeOf = (node: t.Node, where: Surroundings) =>
  "typeAnnotation" in node ? lowerType(node.typeAnnotation, where) : undefined;

/** Assigns a value to a name, a member or a pattern. With `declareIn`, the names are new. */
export function assign(target: t.Node, value: Node | undefined, where: Surroundings, declareIn?: Scope): Node[] {
  const place = where.at(target);
  if (target.type === "Identifier") {
    const bound = make.bind(
      place,
      declareIn?.declare(target.name) ?? newVariable(target.name),
      value,
      typeOf(target, where),
    );
    if (!declareIn) where.scope.defer(() => (bound.variable = where.scope.lookUp(target.name) ?? bound.variable));
    return [bound];
  }
  if (!value) return [];
  if (target.type === "AssignmentPattern") {
    return assign(target.left, make.choice(place, [value, where.expression(target.right, where)]), where, declareIn);
  }
  if (target.type !== "ObjectPattern" && target.type !== "ArrayPattern") {
    const lowered = where.expression(target, where);
    return [lowered.kind === "member" ? make.write(place, lowered, value) : make.opaque(place, [lowered, value])];
  }
  const whole = newVariable("");
  const parts = (target.type === "ObjectPattern" ? target.properties : target.elements).flatMap((part, index) => {
    if (!part) return [];
    const [at, source] = [where.at(part), referenceTo(whole, where.at(part))];
    if (part.type === "RestElement")
      return assign(part.argument, make.choice(at, [source, make.opaque(at)], make.opaque(at)), where, declareIn);
    if (part.type !== "ObjectProperty") return assign(part, make.member(at, source, index), where, declareIn);
    return assign(part.value, make.member(at, source, lowerKey(part.key, part.computed, where)), where, declareIn);
  });
  return [make.bind(place, whole, value, typeOf(target, where)), ...parts];
}

const decoratorsOf = (node: t.Node, where: Surroundings): Node[] =>
  ("decorators" in node ? (node.decorators ?? []) : []).map(({ expression }) => where.expression(expression, where));

export function lowerFunction(node: t.Function, outer: Surroundings, self?: Variable): FunctionNode {
  const scope = new Scope(outer.scope);
  const where = {
    ...outer,
    scope,
    functionScope: scope,
    self: node.type === "ArrowFunctionExpression" ? outer.self : self,
  };
  const prologue: Node[] = [];
  const parameters = node.params.flatMap((written): ParameterNode[] => {
    const place = where.at(written);
    const bare = written.type === "TSParameterProperty" ? written.parameter : written;
    const target = bare.type === "AssignmentPattern" ? bare.left : bare.type === "RestElement" ? bare.argument : bare;
    const name = nameOf(target);
    if (name === "this") return [];
    const variable = name === undefined ? newVariable("") : scope.declare(name);
    if (name === undefined) prologue.push(...assign(target, referenceTo(variable, place), where, scope));
    else if (bare !== written && self) {
      prologue.push(
        make.write(place, make.member(place, referenceTo(self, place), name), referenceTo(variable, place)),
      );
    }
    const fallback = bare.type === "AssignmentPattern" ? where.expression(bare.right, where) : undefined;
    return [
      {
        kind: "parameter",
        ...place,
        variable,
        takes: bare.type === "RestElement" ? "items" : "one",
        fallback,
        type: typeOf(target, where),
      },
    ];
  });
  const body =
    node.body.type === "BlockStatement"
      ? node.body.body.flatMap((statement) => where.statement(statement, where))
      : [make.returnOf(where.at(node.body), where.expression(node.body, where))];
  const decorators = decoratorsOf(node, outer);
  const type = lowerType(node.returnType, outer);
  return {
    kind: "function",
    ...where.at(node),
    parameters,
    body: [...prologue, ...body],
    type,
    decorators,
    isWrapped: decorators.length > 0,
  };
}

export function lowerClass(node: t.Class, outer: Surroundings): ClassNode {
  const self = newVariable("this");
  const where = { ...outer, self };
  const body = decoratorsOf(node, outer);
  const fields = node.body.body.flatMap((each): FieldNode[] => {
    if (each.type === "StaticBlock") body.push(...each.body.flatMap((statement) => where.statement(statement, where)));
    if (!("key" in each) || each.type === "TSDeclareMethod") return [];
    const field = { kind: "field", ...where.at(each.key), name: nameOf(each.key) ?? "" } as const;
    if (each.type !== "ClassMethod" && each.type !== "ClassPrivateMethod") {
      return [
        { ...field, value: each.value ? where.expression(each.value, where) : undefined, type: typeOf(each, where) },
      ];
    }
    const role = each.kind === "constructor" ? "constructor" : each.kind === "get" ? "getter" : undefined;
    return [{ ...field, value: lowerFunction(each, where, self), role }];
  });
  const bases = node.superClass ? [outer.expression(node.superClass, outer)] : [];
  return { kind: "class", ...where.at(node), name: node.id?.name ?? "", self, bases, fields, body };
}

export function lowerEnum(node: t.TSEnumDeclaration, where: Surroundings): ClassNode {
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
