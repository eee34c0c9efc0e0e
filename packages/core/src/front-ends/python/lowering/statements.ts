import { childIn, childrenIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { Node } from "../../tree/nodes.ts";
import { isKnownPackage } from "../imports.ts";
import { assign, assignEach, lowerAssignment, lowerCasePattern, lowerUpdate } from "./assignments.ts";
import { lowerDefinition } from "./definitions.ts";
import { bindName, partLowerer, type Lower, type PythonSurroundings } from "./surroundings.ts";

const isBranch = ({ type }: SyntaxNode): boolean =>
  /^(?:(?:if|while|try|match)_statement|(?:elif|else|finally|except|except_group|case)_clause)$/.test(type);

/** An `else` is no part of the block that its condition guards. */
function lowerBranch(node: SyntaxNode, where: PythonSurroundings): Node[] {
  const { lowering } = where;
  const subject = childIn(node, "subject");
  const test = subject ?? childIn(node, "condition");
  const tested = test && lowering.expression(test, where);
  // The patterns of a `match` may look at any part of its subject.
  const condition = subject && tested ? make.opaque(subject, [tested], "reads") : tested;
  const body = lowering.statements(
    node.children.filter((child) => child !== test && !isBranch(child)),
    where,
  );
  return [make.block(node, body, condition), ...lowering.statements(node.children.filter(isBranch), where)];
}

function lowerLoop(node: SyntaxNode, where: PythonSurroundings, lower: Lower): Node {
  const loop = assignEach(node, lower(childIn(node, "right")), where);
  return make.block(node, [...loop, ...where.lowering.statements(node.children.slice(2), where)]);
}

function lowerDelete(node: SyntaxNode, lower: Lower): Node[] {
  const [first] = node.children;
  const targets = (first?.type === "expression_list" ? first.children : node.children).map(lower);
  return targets.map((target) =>
    target.kind === "member" ? make.write(node, target) : make.opaque(node, [target], "tests"),
  );
}

/** `global` and `nonlocal`. The function around may bind a name only further down. */
function shareVariables({ type, children }: SyntaxNode, { lowering: { top }, scope }: PythonSurroundings): void {
  for (const name of children.map(textOf)) {
    const seen = scope.outer?.lookUp(name);
    const inFunction = seen === top.lookUp(name) ? undefined : seen;
    const variable =
      type === "global_statement" ? top.declare(name) : (inFunction ?? (scope.outer ?? top).declare(name));
    scope.variables.set(name, variable);
  }
}

/** `from a import *` may replace any name that is bound so far. Settings do that to constants on purpose. */
function lowerWildcard(node: SyntaxNode, specifier: string, { lowering, scope }: PythonSurroundings): Node[] {
  const source = make.importOf(node, specifier);
  lowering.wildcards.unshift(source);
  const constants = [...scope.variables.values()].filter(({ name }) => name === name.toUpperCase());
  const replaced = isKnownPackage(specifier) ? [] : constants;
  return [source, ...replaced.map((variable) => make.bind(node, variable, make.opaque(node)))];
}

/** Each import node of `from a import b, c` spans the statement, which a fix may have to edit. */
function lowerImport(node: SyntaxNode, where: PythonSurroundings): Node[] {
  const from = textOf(childIn(node, "module_name"));
  if (node.children.some(({ type }) => type === "wildcard_import")) return lowerWildcard(node, from, where);
  return childrenIn(node, "name").flatMap((each) => {
    const [written, alias] = [textOf(childIn(each, "name") ?? each), textOf(childIn(each, "alias"))];
    // `import a.b` binds `a`.
    const name = alias || (written.split(".")[0] ?? written);
    const value = from
      ? make.member(each, make.importOf(node, from), written)
      : make.importOf(each, alias ? written : name);
    return bindName(each, where, { name, value });
  });
}

export function lowerStatement(node: SyntaxNode, where: PythonSurroundings): Node | Node[] {
  if (isBranch(node)) return lowerBranch(node, where);
  const lower = partLowerer(node, where);
  const { children } = node;
  switch (node.type) {
    case "expression_statement":
    case "block":
    case "with_statement":
    case "with_clause":
    case "with_item":
      return where.lowering.statements(children, where);
    case "assignment":
      return lowerAssignment(node, where);
    case "augmented_assignment":
      return lowerUpdate(node, where);
    case "as_pattern":
      return assign(children[1], make.opaque(node, [lower(children[0])], "tests"), where, node);
    case "for_statement":
      return lowerLoop(node, where, lower);
    case "case_pattern":
      return lowerCasePattern(node, where);
    case "return_statement":
      return children[0] ? make.returnOf(node, lower(children[0])) : [];
    case "delete_statement":
      return lowerDelete(node, lower);
    case "assert_statement":
    case "raise_statement":
      return make.opaque(node, children.map(lower), "tests");
    case "global_statement":
    case "nonlocal_statement":
      shareVariables(node, where);
      return [];
    case "import_statement":
    case "import_from_statement":
      return lowerImport(node, where);
    case "decorated_definition":
    case "function_definition":
    case "class_definition":
      return lowerDefinition(node, where);
    default:
      return lower(node);
  }
}
