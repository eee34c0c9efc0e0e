import { childIn, childrenIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { Node } from "../../tree/nodes.ts";
import { assign, declare, lowerAssignment, lowerEffect, lowerSpec } from "./assignments.ts";
import { lowerFunction, lowerReturn } from "./functions.ts";
import { inNewScope, partLowerer, type GoSurroundings } from "./surroundings.ts";
import { lowerStruct, lowerType } from "./types.ts";

const GROUP = /^(?:statement_list|(?:var|const|type)_declaration|var_spec_list|labeled_statement|for_clause)$/;

function lowerIf(node: SyntaxNode, outer: GoSurroundings): Node[] {
  const where = inNewScope(outer);
  const part = (field: string) => where.lowering.statements(childrenIn(node, field), where);
  const start = part("initializer");
  const condition = partLowerer(node, where)(childIn(node, "condition"));
  const branches = [...childrenIn(node, "consequence"), ...childrenIn(node, "alternative")];
  const blocks = branches.map((branch, index) =>
    make.block(branch, where.lowering.statements([branch], where), index === 0 ? condition : undefined),
  );
  return [...start, ...blocks];
}

/** The cases are compared with the value, and so read it. */
function lowerSwitch(node: SyntaxNode, outer: GoSurroundings): Node[] {
  const where = inNewScope(outer);
  const { lowering } = where;
  const start = lowering.statements(childrenIn(node, "initializer"), where);
  const value = childrenIn(node, "value").map(partLowerer(node, where));
  const alias = childIn(node, "alias");
  const subject = alias ? declare(alias.children, value, where, alias) : [make.opaque(node, value, "reads")];
  const cases = node.children.filter(({ type }) => type.endsWith("_case"));
  const blocks = cases.map((each) => {
    const compared = (childIn(each, "value")?.children ?? []).map(partLowerer(each, where));
    const code = each.children.filter(({ field }) => field !== "value" && field !== "type");
    return make.block(each, lowering.statements(code, inNewScope(where)), make.opaque(each, compared, "reads"));
  });
  return [...start, ...subject, ...blocks];
}

function lowerRange(node: SyntaxNode, where: GoSurroundings): Node[] {
  const source = partLowerer(node, where)(childIn(node, "right"));
  const names = childIn(node, "left")?.children ?? [];
  if (names.length < 2) return [make.opaque(node, [source], "reads"), ...declare(names, [], where, node)];
  return declare(names, [make.opaque(node), make.member(source, source)], where, node);
}

function lowerTypeSpec(node: SyntaxNode, where: GoSurroundings): Node {
  const [name, type = node] = [textOf(childIn(node, "name")), childIn(node, "type")];
  const variable = where.scope.declare(name);
  return make.bind(
    node,
    variable,
    type.type === "struct_type" ? lowerStruct(type, name, where) : lowerType(type, where),
  );
}

export function lowerStatement(node: SyntaxNode, where: GoSurroundings): Node[] {
  const { lowering, scope } = where;
  if (GROUP.test(node.type)) return lowering.statements(node.children, where);
  switch (node.type) {
    case "block":
      return lowering.statements(node.children, inNewScope(where));
    case "var_spec":
    case "const_spec":
      return lowerSpec(node, where);
    case "type_spec":
    case "type_alias":
      return [lowerTypeSpec(node, where)];
    case "function_declaration":
      return [make.bind(node, scope.declare(textOf(childIn(node, "name"))), lowerFunction(node, where))];
    case "short_var_declaration":
    case "assignment_statement":
      return lowerAssignment(node, where);
    case "inc_statement":
    case "dec_statement":
      return node.children.map((target) => assign(target, make.opaque(node), where, node));
    case "receive_statement":
      return declare(childIn(node, "left")?.children ?? [], [], where, node);
    case "expression_statement":
    case "go_statement":
    case "defer_statement":
      return [lowerEffect(node, where)];
    case "return_statement":
      return lowerReturn(node, where);
    case "if_statement":
      return lowerIf(node, where);
    case "expression_switch_statement":
    case "type_switch_statement":
    case "select_statement":
      return lowerSwitch(node, where);
    case "for_statement":
      return [make.block(node, lowering.statements(node.children, inNewScope(where)))];
    case "range_clause":
      return lowerRange(node, where);
    default:
      return [lowering.expression(node, where)];
  }
}
