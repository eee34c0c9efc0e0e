import type { Parser } from "web-tree-sitter";
import type { Place, TextFile } from "../../../contract/place.ts";
import type { Range } from "../../../json/range.ts";
import { lowerCommonStatement, lowerLoop } from "../../class-based/common-syntax.ts";
import { bindDeclaration, bindLocal, hoist, nameOf } from "../../class-based/declarations.ts";
import { lowerFile } from "../../class-based/parse.ts";
import { freeName, type Grammar, type LexicalScope } from "../../class-based/lexical-scope.ts";
import { lowerType } from "../../class-based/types.ts";
import { childIn, parseSyntax, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { Lowered, Node } from "../../tree/nodes.ts";
import { newVariable, referenceTo } from "../../tree/scope.ts";
import { declaratorsOf, isTypeDeclaration, lowerCsharpClass, lowerMethod, withoutConditions } from "./classes.ts";
import { lowerCardQuery } from "./creation.ts";
import { withFirstBranches, withoutNotices } from "./directives.ts";
import { lowerExpression } from "./expressions.ts";

function lowerLocals(node: SyntaxNode, where: LexicalScope): Node[] {
  const type = childIn(node, "type");
  return declaratorsOf(node).flatMap(({ name, value: written }) => {
    const value = written && where.expression(written, node, type);
    if (name.type === "identifier") return bindLocal(name, value, type, where);
    // `var (a, b) = pair`
    const whole = newVariable("");
    const parts = name.children.map((each, index) =>
      bindLocal(each, make.member(each, referenceTo(whole, each), index), undefined, where),
    );
    return [make.bind(node, whole, value), ...parts];
  });
}

/** A local function may be called before it is declared, and sees the variables of its whole block. */
function lowerBlock(statements: SyntaxNode[], outer: LexicalScope): Node[] {
  const where = outer.inBlock();
  const isFunction = ({ type }: SyntaxNode) => type === "local_function_statement";
  const functions = statements.filter(isFunction);
  hoist("method", functions, where);
  return where.statements([...statements.filter((each) => !isFunction(each)), ...functions]);
}

function lowerStatement(node: SyntaxNode, where: LexicalScope): Node | Node[] {
  if (isTypeDeclaration(node)) return bindDeclaration("type", node, where, () => lowerCsharpClass(node, where));
  switch (node.type) {
    case "block":
      return lowerBlock(node.children, where);
    case "assignment_expression":
      return lowerCardQuery(node, where) ?? lowerCommonStatement(node, where);
    case "variable_declaration":
      return lowerLocals(node, where);
    case "catch_declaration":
      return bindLocal(childIn(node, "name") ?? node, undefined, childIn(node, "type"), where);
    case "local_function_statement":
      return bindDeclaration("method", node, where, () => lowerMethod(node, where) ?? make.opaque(node));
    case "foreach_statement":
      return lowerLoop(node, childIn(node, "left"), childIn(node, "right"), where);
    case "constructor_initializer":
    case "argument_list":
      return make.opaque(node, where.expressions(node.children));
    default:
      return lowerCommonStatement(node, where);
  }
}

const CSHARP: Grammar = {
  expression: lowerExpression,
  statement: lowerStatement,
  type: lowerType,
};

/** The declarations of a file, out of their namespaces, and the full name of each namespace. */
function flatten(root: SyntaxNode): { nodes: SyntaxNode[]; namespaces: string[] } {
  const nodes: SyntaxNode[] = [];
  const scopes = [{ children: root.children, name: "" }];
  for (const { children, name } of scopes) {
    for (const node of withoutConditions(children)) {
      if (!node.type.endsWith("namespace_declaration")) nodes.push(node);
      else
        scopes.push({ children: childIn(node, "body")?.children ?? [], name: `${name}${name && "."}${nameOf(node)}` });
    }
  }
  return { nodes, namespaces: scopes.map(({ name }) => name).reverse() };
}

/** Gives the namespace that a plain `using` names. */
function lowerUsing(node: SyntaxNode, where: LexicalScope): string[] {
  const [alias, target = node] = [nameOf(node), node.children.at(-1)];
  const names = textOf(target).replace("global::", "").split(".");
  const isStatic = /\busing\s+static\b/.test(textOf(node));
  if (!alias && !isStatic) return [names.join(".")];
  const [outer, last = ""] = [names.slice(0, -1).join("."), names.at(-1)];
  const meaning = (at: Place) => (outer ? make.member(at, make.importOf(at, outer), last) : freeName(last, at));
  if (alias) where.define("type", alias, meaning);
  else where.file.staticImports.push(meaning);
  return [];
}

function lowerTop(root: SyntaxNode, where: LexicalScope): Node[] {
  const { nodes, namespaces } = flatten(root);
  const used = nodes.filter(({ type }) => type === "using_directive").flatMap((node) => lowerUsing(node, where));
  // Code in `A.B` also sees `A`.
  const around = namespaces.flatMap((name) =>
    name.split(".").map((_, index, all) => all.slice(0, all.length - index).join(".")),
  );
  // A `global using` elsewhere may bring the SDK, unless the file takes its card from another library.
  const isOtherLibrary = used.some((name) => /^(?:A2A\.Models|A2Adotnet|SharpA2A|Neuroglia)\b/.test(name));
  const visible = new Set([...around.filter(Boolean), ...used, "", "A2A"]);
  if (isOtherLibrary) visible.delete("A2A");
  for (const name of visible) where.file.wildcards.push(make.importOf(root, name));

  const types = nodes.filter(isTypeDeclaration);
  hoist("type", types, where);
  const program = nodes.flatMap(({ type, children }) => (type === "global_statement" ? children : []));
  return [...lowerBlock(program, where), ...where.statements(types)];
}

export function lowerCsharp(parser: Parser, file: TextFile): Lowered | { syntaxError: Range } {
  const text = withoutNotices(file.text);
  const first = parseSyntax(parser, file, text);
  const mayBeCut = first.errors.length > 0 && text.includes("#endif");
  return lowerFile(mayBeCut ? parseSyntax(parser, file, withFirstBranches(text)) : first, CSHARP, lowerTop);
}
