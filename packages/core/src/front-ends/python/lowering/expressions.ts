import { childIn, childrenIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { Node } from "../../tree/nodes.ts";
import { referenceTo, Scope } from "../../tree/scope.ts";
import { assignEach } from "./assignments.ts";
import { lowerCall } from "./calls.ts";
import { lowerFunction } from "./definitions.ts";
import { lowerBinary, lowerComparison, lowerUnary } from "./operators.ts";
import { lowerString } from "./strings.ts";
import { lowerName, partLowerer, type Lower, type PythonSurroundings } from "./surroundings.ts";
import { isQualifier, lowerType } from "./types.ts";

const CONSTANTS = { true: true, false: false, none: null };

/** The name of an attribute or of a keyword. */
const keyIn = (node: SyntaxNode, field: string): Node =>
  make.literal(childIn(node, field) ?? node, textOf(childIn(node, field)));

function lowerNumber(node: SyntaxNode): Node {
  const number = Number(textOf(node).replaceAll("_", ""));
  return Number.isFinite(number) ? make.literal(node, number) : make.opaque(node);
}

/** A slice has any number of the items. */
function lowerSubscript(node: SyntaxNode, lower: Lower): Node {
  const [object, indexes] = [lower(childIn(node, "value")), childrenIn(node, "subscript")];
  const [index, second] = indexes;
  if (index?.type !== "slice" && !second) return make.member(node, object, lower(index));
  return make.repeated(node, make.member(node, object), indexes.map(lower));
}

/** Only its first source is evaluated in the scope around it. */
function lowerComprehension(node: SyntaxNode, where: PythonSurroundings): Node {
  const outerScope = where.outerScope ?? where.scope;
  const inner = { ...where, scope: new Scope(where.scope), classBody: undefined, outerScope };
  const lower = partLowerer(node, inner);
  const [body, ...clauses] = node.children;
  const loop = clauses.flatMap((clause, index) => {
    if (clause.type !== "for_in_clause") return lower(clause.children[0]);
    return assignEach(clause, partLowerer(clause, index === 0 ? where : inner)(childIn(clause, "right")), inner);
  });
  const item = lower(body);
  if (item.kind !== "entry") return make.repeated(node, item, loop);
  const entry = make.entry(item, make.block(node, [...loop, item.key]), item.value);
  return make.record(node, [entry]);
}

/** `name := value` */
function lowerNamedExpression(node: SyntaxNode, { scope, outerScope = scope }: PythonSurroundings, lower: Lower): Node {
  const variable = outerScope.declare(textOf(childIn(node, "name")));
  return make.choice(node, [referenceTo(variable, node)], make.bind(node, variable, lower(childIn(node, "value"))));
}

export function lowerExpression(node: SyntaxNode, where: PythonSurroundings): Node {
  const lower = partLowerer(node, where);
  const { type, children } = node;
  switch (type) {
    case "identifier":
      return lowerName(node, where);
    case "attribute":
      return make.member(node, lower(childIn(node, "object")), keyIn(node, "attribute"));
    case "subscript":
      return (isQualifier(children[0]) ? lowerType(node, where) : undefined) ?? lowerSubscript(node, lower);
    case "call":
      return lowerCall(node, where);
    case "string":
    case "concatenated_string":
      return lowerString(node, lower);
    case "integer":
    case "float":
      return lowerNumber(node);
    case "true":
    case "false":
    case "none":
      return make.literal(node, CONSTANTS[type]);
    // A tuple that loses an item may become that item, and a set may become a dict, so only a list has brackets.
    case "list":
    case "tuple":
    case "set":
    case "expression_list":
      return make.list(node, children.map(lower), type === "list" ? node.range : undefined);
    case "dictionary":
      return make.record(node, children.map(lower), node.range);
    case "pair":
      return make.entry(node, lower(childIn(node, "key")), lower(childIn(node, "value")));
    case "keyword_argument":
      return make.entry(node, keyIn(node, "name"), lower(childIn(node, "value")));
    case "list_splat":
    case "dictionary_splat":
      return make.spread(node, lower(children[0]), type === "list_splat" ? "items" : "entries");
    case "parenthesized_expression":
    case "await":
      return make.cast(node, lower(children[0]));
    case "conditional_expression":
      return make.choice(node, [lower(children[0]), lower(children[2])], lower(children[1]));
    case "boolean_operator":
    case "binary_operator":
      return lowerBinary(node, lower);
    case "unary_operator":
    case "not_operator":
      return lowerUnary(node, lower);
    case "comparison_operator":
      return lowerComparison(node, lower);
    case "lambda":
      return lowerFunction(node, where);
    case "list_comprehension":
    case "set_comprehension":
    case "generator_expression":
    case "dictionary_comprehension":
      return lowerComprehension(node, where);
    case "named_expression":
      return lowerNamedExpression(node, where, lower);
    default:
      return make.opaque(node, children.map(lower));
  }
}
