import type * as t from "@babel/types";
import * as make from "../../tree/build.ts";
import { codeAt } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { referenceTo } from "../../tree/scope.ts";
import { assign, lowerClass, lowerFunction, lowerKey } from "./declarations.ts";
import { childrenOf, nameOf, type Surroundings } from "./surroundings.ts";
import { lowerType } from "./types.ts";

/** `a`, `b` and `c` of `a + b + c`, without recursion. */
function operandsOf(node: t.BinaryExpression | t.LogicalExpression): t.Node[] {
  const operands: t.Node[] = [];
  let left: t.Node = node;
  for (
    ;
    (left.type === "BinaryExpression" || left.type === "LogicalExpression") && left.operator === node.operator;
    left = left.left
  ) {
    operands.push(left.right);
  }
  return [left, ...operands.reverse()];
}

const isNullish = (node: t.Node): boolean => node.type === "NullLiteral" || nameOf(node) === "undefined";

export function lowerExpression(node: t.Node, where: Surroundings): Node {
  const lower = (child: t.Node) => where.expression(child, where);
  const place = where.at(node);
  switch (node.type) {
    case "Identifier":
      return node.name === "undefined" ? make.literal(place, undefined) : where.scope.reference(node.name, place);
    case "ThisExpression":
    case "Super":
      return where.self ? referenceTo(where.self, place) : make.opaque(place);
    case "StringLiteral":
    case "NumericLiteral":
    case "BooleanLiteral":
      return make.literal(place, node.value);
    case "NullLiteral":
      return make.literal(place, null);
    case "TemplateLiteral": {
      const texts = node.quasis.map((quasi) => make.literal(where.at(quasi), quasi.value.cooked ?? ""));
      if (node.expressions.length === 0) return make.literal(place, texts[0]?.value);
      return make.template(
        place,
        texts.flatMap((text, index) => [text, ...node.expressions.slice(index, index + 1).map(lower)]),
      );
    }
    case "TaggedTemplateExpression":
      return make.call(place, lower(node.tag), [lower(node.quasi)]);
    case "ArrayExpression":
      return make.list(
        place,
        node.elements.map((each) => (each ? lower(each) : make.opaque(place))),
        place.range,
      );
    case "ObjectExpression":
      return {
        kind: "record",
        ...place,
        items: node.properties.map((each) => lowerProperty(each, where)),
        brackets: place.range,
      };
    case "SpreadElement":
      return make.spread(place, lower(node.argument), "items");
    case "MemberExpression":
    case "OptionalMemberExpression":
      return make.member(place, lower(node.object), lowerKey(node.property, node.computed, where));
    case "CallExpression":
    case "OptionalCallExpression":
    case "NewExpression": {
      const [first] = node.arguments;
      const isImport = node.callee.type === "Import" || nameOf(node.callee) === "require";
      if (isImport && first?.type === "StringLiteral") return make.importOf(place, first.value);
      return make.call(place, lower(node.callee), node.arguments.map(lower));
    }
    case "ParenthesizedExpression":
    case "TSNonNullExpression":
    case "TSInstantiationExpression":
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
      return node.operator === "&&"
        ? make.choice(place, [lower(node.right), make.literal(place, undefined)], lower(node.left))
        : make.choice(place, operandsOf(node).map(lower));
    case "BinaryExpression": {
      const operands = operandsOf(node);
      if (node.operator === "+") return make.template(place, operands.map(lower), true);
      return make.opaque(
        place,
        operands.map(lower),
        node.operator === "instanceof" || operands.some(isNullish) ? "tests" : "reads",
      );
    }
    case "UnaryExpression": {
      if (node.operator === "-" && node.argument.type === "NumericLiteral")
        return make.literal(place, -node.argument.value);
      const operand = lower(node.argument);
      return node.operator === "delete" && operand.kind === "member"
        ? make.write(place, operand)
        : make.opaque(place, [operand], "tests");
    }
    case "UpdateExpression":
      return make.opaque(place, assign(node.argument, make.opaque(place), where));
    case "AssignmentExpression":
      return make.opaque(place, lowerAssignment(node, where));
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return lowerFunction(node, where);
    case "ClassExpression":
      return lowerClass(node, where);
    default:
      return make.opaque(place, childrenOf(node).map(lower));
  }
}

function lowerProperty(node: t.ObjectExpression["properties"][number], where: Surroundings): Node {
  const place = where.at(node);
  if (node.type === "SpreadElement") return make.spread(place, where.expression(node.argument, where), "entries");
  // `__proto__: x` sets the prototype, and makes no member.
  const isPrototype = !node.computed && nameOf(node.key) === "__proto__" && node.type === "ObjectProperty";
  const key = isPrototype ? make.opaque(place) : lowerKey(node.key, node.computed, where);
  return make.entry(
    place,
    key,
    node.type === "ObjectProperty" ? where.expression(node.value, where) : lowerFunction(node, where),
  );
}

export function lowerAssignment(node: t.AssignmentExpression, where: Surroundings): Node[] {
  const place = where.at(node);
  const right = where.expression(node.right, where);
  const [, name] = /^(?:module\.)?exports(?:\.(\w+))?$/.exec(codeAt(where.at(node.left))) ?? [undefined, null];
  if (name !== null) return [make.bind(place, where.exported(name ?? ""), right)];
  if (node.operator === "=") return assign(node.left, right, where);
  const isDefault = node.operator === "??=" || node.operator === "||=";
  return [make.block(place, assign(node.left, isDefault ? right : make.opaque(place, [right], "reads"), where))];
}
