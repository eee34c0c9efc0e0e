// The expressions and statements that the grammars of Java and C# name alike.
import { childIn, textOf, type SyntaxNode } from "../tree-sitter/syntax.ts";
import * as make from "../tree/build.ts";
import type { Node } from "../tree/nodes.ts";
import { bindLocal } from "./declarations.ts";
import type { LexicalScope } from "./lexical-scope.ts";

const operatorOf = (node: SyntaxNode): string => textOf(childIn(node, "operator"));

/** `a`, `b` and `c` of `a + b + c`. It takes no recursion, so a chain may have any length. */
function operandsOf(node: SyntaxNode): SyntaxNode[] {
  const operands = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === node.type && operatorOf(left) === operatorOf(node); left = childIn(left, "left")) {
    operands.push(childIn(left, "right"));
  }
  return [left, ...operands.reverse()].flatMap((operand) => operand ?? []);
}

/** One of several values. An assignment inside them may not run. */
export function lowerChoice(
  node: SyntaxNode,
  options: SyntaxNode[],
  where: LexicalScope,
  condition?: Node,
  target?: SyntaxNode,
): Node {
  const values: Node[] = [];
  const effects = where.withEffects(() => {
    for (const option of options) values.push(where.expression(option, node, target));
    return [];
  });
  if (effects.length > 0) where.file.effects.push(make.block(node, effects));
  return make.choice(node, values, condition);
}

function lowerBinary(node: SyntaxNode, where: LexicalScope, target: SyntaxNode | undefined): Node {
  const [operator, operands] = [operatorOf(node), operandsOf(node)];
  if (operator === "??") return lowerChoice(node, operands, where, undefined, target);
  if (operator === "+") return make.template(node, where.expressions(operands), true);
  const isTest = operands.some(({ type }) => type === "null_literal");
  return make.opaque(node, where.expressions(operands), isTest ? "tests" : "reads");
}

function assign(at: SyntaxNode, target: Node, value: Node): Node {
  if (target.kind === "member") return make.write(at, target, value);
  return target.kind === "name" && target.variable
    ? make.bind(at, target.variable, value)
    : make.opaque(at, [target, value]);
}

/** `x++`, `--x` and `ref x` leave the variable unknown. */
export function lowerStep(node: SyntaxNode, where: LexicalScope): Node {
  where.file.effects.push(assign(node, where.expression(node.children.at(-1), node), make.opaque(node)));
  return make.opaque(node);
}

function lowerAssignment(node: SyntaxNode, where: LexicalScope): Node {
  const [left, right, operator] = [childIn(node, "left"), childIn(node, "right"), operatorOf(node)];
  const [target, assigned] = [where.expression(left, node), where.expression(right, node)];
  const value = operator === "=" || operator === "??=" ? assigned : make.opaque(node, [assigned]);
  const assignment = assign(node, target, value);
  return operator === "??=" ? make.block(node, [assignment]) : assignment;
}

export function lowerNumber(node: SyntaxNode): Node {
  const number = Number(textOf(node).replace(/_|[lu]+$/gi, ""));
  return Number.isFinite(number) ? make.literal(node, number) : make.opaque(node);
}

export function lowerCommonExpression(node: SyntaxNode, where: LexicalScope, target: SyntaxNode | undefined): Node {
  const part = (field: string) => where.expression(childIn(node, field), node);
  switch (node.type) {
    case "identifier":
      return where.name("value", textOf(node), node);
    case "null_literal":
      return make.literal(node, null);
    case "parenthesized_expression":
      return make.cast(node, where.expression(node.children[0], node, target));
    case "cast_expression":
      return make.cast(node, part("value"), where.type(childIn(node, "type")));
    case "binary_expression":
      return lowerBinary(node, where, target);
    case "ternary_expression":
    case "conditional_expression":
      return lowerChoice(node, node.children.slice(1), where, part("condition"), target);
    case "assignment_expression":
      where.file.effects.push(lowerAssignment(node, where));
      return part("left");
    default:
      return make.opaque(node, where.expressions(node.children));
  }
}

/** Code that may not run, or may run again. Its condition is only tested. */
export function lowerBranch(node: SyntaxNode, outer: LexicalScope): Node[] {
  const test = childIn(node, "condition") ?? childIn(node, "value");
  // A pattern in the condition of an `if` declares names for the code after it, and so does the code in an `#if`.
  const where = /^(?:if_|preproc_)/.test(node.type) ? outer : outer.inBlock();
  const start = where.statements(node.children.filter(({ field }) => field?.startsWith("init")));
  const tested = test && where.expression(test, node);
  const condition = tested && node.type.startsWith("switch") ? make.opaque(tested, [tested], "reads") : tested;
  const [otherwise] = node.children.filter(({ field }) => field === "alternative");
  const code = node.children.filter(
    (child) => child !== test && child !== otherwise && !child.field?.startsWith("init"),
  );
  const first = make.block(node, where.statements(code), condition);
  return [...start, first, ...(otherwise ? [make.block(otherwise, where.statements([otherwise]))] : [])];
}

/** `for (Type name : source)` and `foreach (Type name in source)`. */
export function lowerLoop(
  node: SyntaxNode,
  name: SyntaxNode | undefined,
  source: SyntaxNode | undefined,
  outer: LexicalScope,
): Node {
  const where = outer.inBlock();
  const item = make.member(source ?? node, where.expression(source, node));
  const start = name ? bindLocal(name, item, childIn(node, "type"), where) : item;
  return make.block(node, [start, ...where.statements(node.children.slice(-1))]);
}

const BRANCH =
  /^(?:(?:if|while|do|for|switch|try|try_with_resources)_statement|(?:catch|finally)_clause|switch_(?:section|rule|block_statement_group)|preproc_(?:if|elif|else))$/;

export function lowerCommonStatement(node: SyntaxNode, where: LexicalScope): Node | Node[] {
  const { type, children } = node;
  if (BRANCH.test(type)) return lowerBranch(node, where);
  switch (type) {
    case "assignment_expression":
      return lowerAssignment(node, where);
    case "return_statement":
      return children[0] ? make.returnOf(node, where.expression(children[0], node, where.result)) : [];
    case "throw_statement":
    case "assert_statement":
      return make.opaque(node, where.expressions(children), "reads");
    case "yield_statement":
      return make.opaque(node, where.expressions(children));
    case "block":
    case "constructor_body":
    case "switch_body":
    case "switch_block":
      return where.inBlock().statements(children);
    default:
      return type.endsWith("_statement") ? where.statements(children) : where.expression(node, node);
  }
}
