import type * as t from "@babel/types";
import * as make from "../../tree/build.ts";
import { codeAt } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { newVariable, referenceTo, type Scope } from "../../tree/scope.ts";
import { commonJsExportAt } from "./modules.ts";
import { nameOf, withComments } from "./parse.ts";
import type { ScriptSurroundings } from "./surroundings.ts";
import { annotationOf } from "./types.ts";

/** Koa sends what is assigned to it. */
const RESPONSE_BODY = /^(?:ctx|context)(?:\.response)?\.body$/;

export const lowerKey = (key: t.Node, isComputed: boolean | null | undefined, where: ScriptSurroundings): Node =>
  isComputed ? where.expression(key, where) : make.literal(where.at(key), nameOf(key));

function assignToName(
  target: t.Identifier,
  value: Node | undefined,
  where: ScriptSurroundings,
  declareIn?: Scope,
): Node {
  const { name } = target;
  const bound = make.bind(
    where.at(target),
    declareIn?.declare(name) ?? newVariable(name),
    value,
    annotationOf(target, where),
  );
  if (!declareIn) where.scope.defer(() => (bound.variable = where.scope.lookUp(name) ?? bound.variable));
  return bound;
}

function destructure(
  target: t.ObjectPattern | t.ArrayPattern,
  value: Node,
  where: ScriptSurroundings,
  declareIn?: Scope,
): Node[] {
  const whole = newVariable("");
  const parts = (target.type === "ObjectPattern" ? target.properties : target.elements).flatMap((part, index) => {
    if (!part) return [];
    const place = where.at(part);
    const source = referenceTo(whole, place);
    if (part.type === "ObjectProperty") {
      return assign(part.value, make.member(place, source, lowerKey(part.key, part.computed, where)), where, declareIn);
    }
    if (part.type !== "RestElement") return assign(part, make.member(place, source, index), where, declareIn);
    // The rest is unknown, but may hold whatever the source does.
    return assign(
      part.argument,
      make.choice(place, [source, make.opaque(place)], make.opaque(place)),
      where,
      declareIn,
    );
  });
  return [make.bind(where.at(target), whole, value, annotationOf(target, where)), ...parts];
}

/** Assigns a value to a name, a member or a pattern. With `declareIn`, the names are new. */
export function assign(target: t.Node, value: Node | undefined, where: ScriptSurroundings, declareIn?: Scope): Node[] {
  const place = where.at(target);
  if (target.type === "Identifier") return [assignToName(target, value, where, declareIn)];
  if (!value) return [];
  if (target.type === "ObjectPattern" || target.type === "ArrayPattern")
    return destructure(target, value, where, declareIn);
  if (target.type === "AssignmentPattern") {
    return assign(target.left, make.choice(place, [value, where.expression(target.right, where)]), where, declareIn);
  }
  const exported = commonJsExportAt(target, where);
  if (exported) {
    if (exported === where.exports.whole && value.kind === "import") where.exports.reexports.push(value);
    return [make.bind(place, exported, value)];
  }
  const lowered = where.expression(target, where);
  if (lowered.kind !== "member") return [make.opaque(place, [lowered, value])];
  const isResponse = RESPONSE_BODY.test(codeAt(place));
  return [
    isResponse
      ? make.call(place, make.member(place, lowered.object, "send"), [value])
      : make.write(place, lowered, value),
  ];
}

export function lowerAssignment(node: t.AssignmentExpression, where: ScriptSurroundings): Node[] {
  const place = where.at(node);
  const right = where.expression(withComments(node.right, node), where);
  if (node.operator === "=") return assign(node.left, right, where);
  if (node.operator === "+=" && node.left.type === "Identifier")
    return assign(node.left, make.template(place, [where.expression(node.left, where), right], true), where);
  const isLogical = ["??=", "||=", "&&="].includes(node.operator);
  return [make.block(place, assign(node.left, isLogical ? right : make.opaque(place, [right], "reads"), where))];
}
