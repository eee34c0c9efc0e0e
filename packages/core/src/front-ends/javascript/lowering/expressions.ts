import type * as t from "@babel/types";
import type { Place } from "../../../contract/place.ts";
import * as make from "../../tree/build.ts";
import { codeAt, isNull } from "../../tree/navigate.ts";
import type { Node, Variable } from "../../tree/nodes.ts";
import { newVariable, referenceTo } from "../../tree/scope.ts";
import { assign, lowerAssignment, lowerKey } from "./assignments.ts";
import { lowerClass, lowerFunction } from "./declarations.ts";
import { documentedType } from "./jsdoc.ts";
import { commonJsExportAt } from "./modules.ts";
import { childrenOf, nameOf, withComments } from "./parse.ts";
import type { ScriptSurroundings } from "./surroundings.ts";
import { lowerType } from "./types.ts";

type Call = t.CallExpression | t.OptionalCallExpression | t.NewExpression;
type Operation = t.BinaryExpression | t.LogicalExpression;

/** A value that is given after some statements have run, as in `(cached = build())`. */
const after = (place: Place, statements: Node[], value: Node): Node =>
  make.choice(place, [value], make.block(place, statements));

/** Whether it is `a` or `a.b.c`, and so can be lowered twice. */
function isPath(node: t.Node): boolean {
  while (node.type === "MemberExpression" && !node.computed) node = node.object;
  return node.type === "Identifier" || node.type === "ThisExpression";
}

function lowerTemplate(node: t.TemplateLiteral, where: ScriptSurroundings): Node {
  const texts = node.quasis.map((quasi) => make.literal(where.at(quasi), quasi.value.cooked ?? ""));
  if (node.expressions.length === 0) return make.literal(where.at(node), texts[0]?.value);
  const values = node.expressions.map((each) => where.expression(each, where));
  return make.template(
    where.at(node),
    texts.flatMap((text, index) => [text, ...values.slice(index, index + 1)]),
  );
}

function lowerProperty(
  node: t.ObjectExpression["properties"][number],
  self: () => Variable,
  where: ScriptSurroundings,
): Node {
  const place = where.at(node);
  if (node.type === "SpreadElement") return make.spread(place, where.expression(node.argument, where), "entries");
  // `__proto__: x` sets the prototype, and makes no member.
  const isPrototype = !node.computed && nameOf(node.key) === "__proto__" && node.type === "ObjectProperty";
  const key = isPrototype ? make.opaque(place) : lowerKey(node.key, node.computed, where);
  const value = node.type === "ObjectMethod" ? node : withComments(node.value, node);
  if (value.type !== "ObjectMethod" && value.type !== "FunctionExpression")
    return make.entry(place, key, where.expression(value, where));
  const method = lowerFunction(value, { ...where, base: undefined }, self);
  return make.entry(
    place,
    key,
    value.type === "ObjectMethod" && value.kind === "get" ? make.call(place, method, []) : method,
  );
}

/** An object whose methods use `this` is bound to a variable for them. */
function lowerObject(node: t.ObjectExpression, where: ScriptSurroundings): Node {
  const place = where.at(node);
  const own: { self?: Variable } = {};
  const items = node.properties.map((each) => lowerProperty(each, () => (own.self ??= newVariable("this")), where));
  const record = make.record(place, items, place.range);
  return own.self ? after(place, [make.bind(place, own.self, record)], referenceTo(own.self, place)) : record;
}

const isCallOf = (node: t.Node | undefined, path: string, where: ScriptSurroundings): node is Call =>
  node?.type === "CallExpression" && codeAt(where.at(node.callee)) === path && node.arguments.length === 1;

/** `["a", b].join(" ")`, in which the written strings stay known. */
function lowerJoin(
  { callee, arguments: [separator] }: Call,
  place: Place,
  where: ScriptSurroundings,
): Node | undefined {
  const list = callee.type === "MemberExpression" && nameOf(callee.property) === "join" ? callee.object : undefined;
  if (list?.type !== "ArrayExpression" || separator?.type !== "StringLiteral") return undefined;
  const items = list.elements.filter((each) => each !== null).filter(({ type }) => type !== "SpreadElement");
  if (items.length < list.elements.length) return undefined;
  const parts = items.flatMap((item) => [
    make.literal(where.at(separator), separator.value),
    where.expression(item, where),
  ]);
  return make.template(place, parts.slice(1));
}

function lowerCall(node: Call, where: ScriptSurroundings): Node {
  const place = where.at(node);
  const lower = (child: t.Node) => where.expression(child, where);
  const [first] = node.arguments;
  if (isCallOf(node, "JSON.parse", where) && isCallOf(first, "JSON.stringify", where)) {
    return make.call(place, { kind: "name", name: "structuredClone", ...place }, first.arguments.map(lower));
  }
  const joined = lowerJoin(node, place, where);
  if (joined) return joined;
  const items = node.arguments.map(lower);
  const isImport = node.callee.type === "Import" || nameOf(node.callee) === "require";
  const specifier = isImport && items[0]?.kind === "literal" ? String(items[0].value) : undefined;
  return specifier === undefined ? make.call(place, lower(node.callee), items) : make.importOf(place, specifier);
}

/** `a`, `b` and `c` of `a + b + c`, without recursion. */
function operandsOf(node: Operation): t.Node[] {
  const operands: t.Node[] = [];
  let left: t.Node = node;
  while ((left.type === "BinaryExpression" || left.type === "LogicalExpression") && left.operator === node.operator) {
    operands.push(left.right);
    left = left.left;
  }
  return [left, ...operands.reverse()];
}

function lowerOperation(node: Operation, where: ScriptSurroundings): Node {
  const place = where.at(node);
  const lower = (child: t.Node) => where.expression(child, where);
  const { operator, left, right } = node;
  if (operator === "&&") return make.choice(place, [lower(right), make.literal(place, undefined)], lower(left));
  if (operator === "in") return make.opaque(place, [make.member(place, lower(right), lower(left))], "tests");
  const operands = operandsOf(node).map(lower);
  if (operator === "||" || operator === "??") return make.choice(place, operands);
  if (operator === "+") return make.template(place, operands, true);
  return make.opaque(place, operands, operator === "instanceof" || operands.some(isNull) ? "tests" : "reads");
}

function lowerUnary({ operator, argument }: t.UnaryExpression, place: Place, where: ScriptSurroundings): Node {
  const operand = where.expression(argument, where);
  if (operator === "void" && operand.kind === "literal") return make.literal(place, undefined);
  if (operator === "-" && argument.type === "NumericLiteral") return make.literal(place, -argument.value);
  return operator === "delete" && operand.kind === "member"
    ? make.write(place, operand)
    : make.opaque(place, [operand], "tests");
}

/** A component is unseen code. A tag of HTML only shows what it is given. */
function lowerElement({ openingElement, children }: t.JSXElement, place: Place, where: ScriptSurroundings): Node {
  const { name, attributes } = openingElement;
  const values = [...attributes.flatMap(childrenOf), ...children].map((each) => where.expression(each, where));
  if (name.type !== "JSXIdentifier") return make.opaque(place, values);
  const isComponent = !/^[a-z]/.test(name.name);
  return isComponent
    ? make.opaque(place, [where.scope.reference(name.name, where.at(name)), ...values])
    : make.opaque(place, values, "reads");
}

function lowerValue(node: t.Node, where: ScriptSurroundings): Node {
  const lower = (child: t.Node) => where.expression(child, where);
  const place = where.at(node);
  const exported = commonJsExportAt(node, where);
  if (exported) return referenceTo(exported, place);
  switch (node.type) {
    case "Identifier":
      return node.name === "undefined" ? make.literal(place, undefined) : where.scope.reference(node.name, place);
    case "ThisExpression":
      return where.self ? referenceTo(where.self(), place) : make.opaque(place);
    case "Super":
      return where.base && isPath(where.base) ? lower(where.base) : make.opaque(place);
    case "StringLiteral":
    case "NumericLiteral":
    case "BooleanLiteral":
      return make.literal(place, node.value);
    case "NullLiteral":
      return make.literal(place, null);
    case "TemplateLiteral":
      return lowerTemplate(node, where);
    case "TaggedTemplateExpression":
      return make.call(place, lower(node.tag), [lower(node.quasi)]);
    case "ArrayExpression":
      return make.list(
        place,
        node.elements.map((each) => (each ? lower(each) : make.opaque(place))),
        place.range,
      );
    case "ObjectExpression":
      return lowerObject(node, where);
    case "SpreadElement":
      return make.spread(place, lower(node.argument), "items");
    case "MemberExpression":
    case "OptionalMemberExpression":
      return make.member(place, lower(node.object), lowerKey(node.property, node.computed, where));
    case "CallExpression":
    case "OptionalCallExpression":
    case "NewExpression":
      return lowerCall(node, where);
    case "ParenthesizedExpression":
    case "TSNonNullExpression":
    case "TSInstantiationExpression":
    case "JSXExpressionContainer":
      return make.cast(place, lower(node.expression));
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSTypeAssertion":
    case "TypeCastExpression":
      return make.cast(place, lower(node.expression), lowerType(node.typeAnnotation, where));
    case "AwaitExpression":
      return make.cast(place, lower(node.argument));
    case "ConditionalExpression":
      return make.choice(place, [lower(node.consequent), lower(node.alternate)], lower(node.test));
    case "LogicalExpression":
    case "BinaryExpression":
      return lowerOperation(node, where);
    case "UnaryExpression":
      return lowerUnary(node, place, where);
    case "UpdateExpression":
      return make.opaque(place, assign(node.argument, make.opaque(place), where));
    case "AssignmentExpression":
      return isPath(node.left)
        ? after(place, lowerAssignment(node, where), lower(node.left))
        : make.opaque(place, lowerAssignment(node, where));
    case "SequenceExpression": {
      const values = node.expressions.map(lower);
      return after(place, values.slice(0, -1), values.at(-1) ?? make.opaque(place));
    }
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return lowerFunction(node, where);
    case "ClassExpression":
      return lowerClass(node, where);
    case "JSXElement":
      return lowerElement(node, place, where);
    default:
      return make.opaque(place, childrenOf(node).map(lower));
  }
}

export function lowerExpression(node: t.Node, where: ScriptSurroundings): Node {
  const [value, type] = [lowerValue(node, where), documentedType(node, "type", where)];
  return type ? make.cast(value, value, type) : value;
}
