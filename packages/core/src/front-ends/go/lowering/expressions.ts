import { fieldFor } from "../../fields.ts";
import { argumentsOf, childIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import { keyOf } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { lowerComposite, lowerMake, zeroValueOf } from "./composites.ts";
import { lowerFunction } from "./functions.ts";
import { lowerSprintf, stringIn } from "./strings.ts";
import { lowerName, partLowerer, type GoSurroundings } from "./surroundings.ts";
import { lowerType } from "./types.ts";

const CONSTANTS = new Map([
  ["true", true],
  ["false", false],
  ["nil", null],
]);

export const calleeNameOf = (call: SyntaxNode | undefined): string => textOf(childIn(call, "function"));

export const operandOf = (node: SyntaxNode | undefined, operator: string): SyntaxNode | undefined =>
  node?.type === "unary_expression" && textOf(childIn(node, "operator")) === operator
    ? childIn(node, "operand")
    : undefined;

/** `read(&url)` and `read(&card.Version)` may set what they point to. The SDK only reads `&card.Capabilities`. */
function lowerArgument(node: SyntaxNode, where: GoSurroundings): Node {
  const value = where.lowering.expression(node, where);
  const target = operandOf(node, "&") && value.kind === "cast" ? value.value : undefined;
  const variable = target?.kind === "name" ? target.variable : undefined;
  if (variable && where.lowering.scalars.has(variable))
    return make.block(node, [make.bind(node, variable, make.opaque(node))]);
  const field = target?.kind === "member" ? fieldFor(keyOf(target) ?? "", "card") : undefined;
  if (target?.kind !== "member" || field === undefined || field === "capabilities") return value;
  return make.block(node, [make.write(node, target, make.opaque(node))]);
}

export function lowerCall(node: SyntaxNode, where: GoSurroundings, written = argumentsOf(node)): Node {
  const items = written.map((argument) => lowerArgument(argument, where));
  const [first, ...others] = items;
  const isFormat = calleeNameOf(node) === "fmt.Sprintf" && first?.kind === "literal";
  const formatted = isFormat ? lowerSprintf(node, first, others) : undefined;
  return formatted ?? make.call(node, partLowerer(node, where)(childIn(node, "function")), items);
}

/** None for any other call. */
function lowerBuiltin(node: SyntaxNode, where: GoSurroundings): Node | undefined {
  const lower = partLowerer(node, where);
  const [name, [first, ...others]] = [calleeNameOf(node), argumentsOf(node)];
  if (!first || where.scope.lookUp(name)) return undefined;
  if (name === "make") return lowerMake(node, [first, ...others], where);
  if (name === "new") return make.cast(node, zeroValueOf(first, where) ?? lower(first));
  if (name !== "append") return undefined;
  return make.list(node, [make.spread(first, lower(first), "items"), ...others.map(lower)]);
}

function lowerOperation(node: SyntaxNode, where: GoSurroundings): Node {
  const operator = textOf(childIn(node, "operator"));
  const written = node.children.filter(({ field }) => field !== "operator");
  const operands = written.map(partLowerer(node, where));
  const [first, second] = operands;
  if (first && !second && (operator === "&" || operator === "*")) return make.cast(node, first);
  if (second && operator === "+") return make.template(node, operands, true);
  const isTest = /^(?:!|&&|\|\|)$/.test(operator) || written.some(({ type }) => type === "nil");
  return make.opaque(node, operands, isTest ? "tests" : "reads");
}

export function lowerExpression(node: SyntaxNode, where: GoSurroundings): Node {
  const lower = partLowerer(node, where);
  const part = (field: string) => lower(childIn(node, field));
  switch (node.type) {
    case "interpreted_string_literal":
    case "raw_string_literal":
      return make.literal(node, stringIn(node));
    case "int_literal":
    case "float_literal":
      return /^(?:0|[1-9]\d*)(?:\.\d+)?$/.test(textOf(node))
        ? make.literal(node, Number(textOf(node)))
        : make.opaque(node);
    // The grammar takes the argument of `new` for a type.
    case "type_identifier":
    case "identifier":
    case "true":
    case "false":
    case "nil": {
      const constant = CONSTANTS.get(textOf(node));
      return constant === undefined ? lowerName(textOf(node), node, where) : make.literal(node, constant);
    }
    case "qualified_type":
      return lowerType(node, where);
    case "selector_expression": {
      const field = childIn(node, "field") ?? node;
      return make.member(node, part("operand"), make.literal(field, textOf(field)));
    }
    case "index_expression":
      return make.member(node, part("operand"), part("index"));
    case "composite_literal":
      return lowerComposite(node, where);
    case "func_literal":
      return lowerFunction(node, where);
    case "call_expression":
      return lowerBuiltin(node, where) ?? lowerCall(node, where);
    case "variadic_argument":
      return make.spread(node, lower(node.children[0]), "items");
    case "parenthesized_expression":
      return make.cast(node, lower(node.children[0]));
    case "type_assertion_expression":
      return make.cast(node, part("operand"), lowerType(childIn(node, "type") ?? node, where));
    case "type_conversion_expression": {
      // The grammar takes `ptr[string](x)` for a conversion.
      const type = childIn(node, "type");
      return type?.type === "generic_type"
        ? make.call(node, lowerType(type, where), [part("operand")])
        : make.cast(node, part("operand"));
    }
    case "unary_expression":
    case "binary_expression":
      return lowerOperation(node, where);
    default:
      return make.opaque(node, node.children.map(lower));
  }
}
