import { childIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { Node } from "../../tree/nodes.ts";
import { percentFormatted } from "./formatting.ts";
import type { Lower } from "./surroundings.ts";

const operatorOf = (node: SyntaxNode): string => textOf(childIn(node, "operator"));

/** `a`, `b` and `c` of `a + b + c`. It takes no recursion, so a chain may have any length. */
function operandsOf(node: SyntaxNode): (SyntaxNode | undefined)[] {
  const operands = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === node.type && operatorOf(left) === operatorOf(node); left = childIn(left, "left")) {
    operands.push(childIn(left, "right"));
  }
  return [left, ...operands.reverse()];
}

export function lowerBinary(node: SyntaxNode, lower: Lower): Node {
  const operator = operatorOf(node);
  const operands = operandsOf(node).map(lower);
  const [first, second, third] = operands;
  switch (operator) {
    case "or":
      return make.choice(node, operands);
    case "and":
      return make.choice(node, [...operands.slice(-1), make.opaque(node)], make.block(node, operands.slice(0, -1)));
    case "+":
      return make.template(node, operands, true);
    case "|":
      return make.record(
        node,
        operands.map((each) => make.spread(each, each, "entries")),
      );
    default: {
      const isFormat = operator === "%" && first && second && !third;
      return (isFormat ? percentFormatted(node, first, second) : undefined) ?? make.opaque(node, operands, "reads");
    }
  }
}

export function lowerUnary(node: SyntaxNode, lower: Lower): Node {
  const operand = lower(childIn(node, "argument"));
  if (node.type === "not_operator") return make.opaque(node, [operand], "tests");
  const number = operand.kind === "literal" && typeof operand.value === "number" ? operand.value : undefined;
  return operatorOf(node) === "-" && number !== undefined
    ? make.literal(node, -number)
    : make.opaque(node, [operand], "reads");
}

/** `x is None` looks at no content. */
export function lowerComparison(node: SyntaxNode, lower: Lower): Node {
  const operands = node.children.filter(({ field }) => field !== "operators");
  return make.opaque(node, operands.map(lower), operands.some(({ type }) => type === "none") ? "tests" : "reads");
}
