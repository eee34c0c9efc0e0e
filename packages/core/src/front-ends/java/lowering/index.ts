import type { Parser } from "web-tree-sitter";
import type { TextFile } from "../../../contract/place.ts";
import type { Range } from "../../../json/range.ts";
import { lowerCommonStatement, lowerBranch, lowerLoop } from "../../class-based/common-syntax.ts";
import { bindDeclaration, bindLocal, hoist } from "../../class-based/declarations.ts";
import { lowerFile } from "../../class-based/parse.ts";
import type { Grammar, Meaning, LexicalScope } from "../../class-based/lexical-scope.ts";
import { lowerType } from "../../class-based/types.ts";
import {
  argumentsOf,
  childIn,
  childrenIn,
  childrenOfType,
  parseSyntax,
  textOf,
  type SyntaxNode,
} from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { Lowered, Node } from "../../tree/nodes.ts";
import { lowerSetter, noteHolder } from "./builders.ts";
import { isTypeDeclaration, lowerJavaClass } from "./classes.ts";
import { lowerExpression } from "./expressions.ts";

function lowerLocal(declarator: SyntaxNode, type: SyntaxNode | undefined, where: LexicalScope): Node {
  const [name = declarator, written] = [childIn(declarator, "name"), childIn(declarator, "value")];
  const local = bindLocal(name, written && where.expression(written, declarator), type, where);
  noteHolder(local);
  return local;
}

function lowerStatement(node: SyntaxNode, where: LexicalScope): Node | Node[] {
  if (isTypeDeclaration(node)) return bindDeclaration("type", node, where, () => lowerJavaClass(node, where));
  switch (node.type) {
    case "local_variable_declaration":
      return childrenIn(node, "declarator").map((each) => lowerLocal(each, childIn(node, "type"), where));
    case "resource":
    case "catch_formal_parameter":
      return lowerLocal(node, childIn(node, "type"), where);
    case "resource_specification":
    case "static_initializer":
      return where.statements(node.children);
    case "enhanced_for_statement":
      return lowerLoop(node, childIn(node, "name"), childIn(node, "value"), where);
    case "switch_expression":
      return lowerBranch(node, where);
    case "switch_label":
      return make.opaque(node, where.expressions(node.children), "reads");
    case "method_invocation":
      return lowerSetter(node, where) ?? where.expression(node, node);
    case "explicit_constructor_invocation":
      return make.opaque(node, where.expressions(argumentsOf(node)));
    default:
      return lowerCommonStatement(node, where);
  }
}

const JAVA: Grammar = { expression: lowerExpression, statement: lowerStatement, type: lowerType };

const dottedNameIn = ({ children }: SyntaxNode): string[] =>
  textOf(children.find(({ type }) => type.endsWith("identifier"))).match(/[^\s.]+/g) ?? [];

/** In `a.b.C.D`, the package ends before the first name with a capital. */
function lowerImport(node: SyntaxNode, where: LexicalScope): void {
  const names = dottedNameIn(node);
  const isWildcard = node.children.some(({ type }) => type === "asterisk");
  const firstType = names.findIndex((name) => /^[A-Z]/.test(name));
  const end = firstType === -1 ? names.length - Number(!isWildcard) : firstType;
  const meaning: Meaning = (at) =>
    names
      .slice(end)
      .reduce<Node>((owner, name) => make.member(at, owner, name), make.importOf(at, names.slice(0, end).join(".")));
  const isStatic = /^import\s+static\b/.test(textOf(node));
  if (isWildcard && end === names.length) where.file.wildcards.push(meaning(node));
  else if (isWildcard) where.file.staticImports.push(meaning);
  else
    for (const kind of isStatic ? (["value", "type"] as const) : (["type"] as const))
      where.define(kind, names.at(-1) ?? "", meaning);
}

function lowerTop(root: SyntaxNode, where: LexicalScope): Node[] {
  const [header] = childrenOfType(root, "package_declaration");
  where.file.wildcards.push(make.importOf(header ?? root, header ? dottedNameIn(header).join(".") : ""));
  for (const node of childrenOfType(root, "import_declaration")) lowerImport(node, where);
  const code = root.children.filter(({ type }) => type !== "package_declaration" && type !== "import_declaration");
  hoist("type", code.filter(isTypeDeclaration), where);
  // A compact source file has methods and fields without a class around them.
  return code.some(({ type }) => type === "method_declaration")
    ? [lowerJavaClass(root, where, code)]
    : where.statements(code);
}

export const lowerJava = (parser: Parser, file: TextFile): Lowered | { syntaxError: Range } =>
  lowerFile(parseSyntax(parser, file), JAVA, lowerTop);
