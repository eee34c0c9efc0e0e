import type { Range } from "../../json/range.ts";
import { memoize } from "../../util/memoize.ts";
import { firstLineOf, nodesAround, textOf, type SyntaxNode, type SyntaxTree } from "../tree-sitter/syntax.ts";
import type { Lowered, Node } from "../tree/nodes.ts";
import { CompilationUnit, LexicalScope, type Grammar } from "./lexical-scope.ts";

/** The smallest statement or declaration that holds an error. */
const statementAround = (root: SyntaxNode, error: Range): SyntaxNode =>
  nodesAround(root, error).findLast(({ type }) => /_statement$|(?<!^variable)_declaration$/.test(type)) ?? root;

/** A grammar may lag behind its language, so only an error in a field, or in code that names a card, counts. */
export function lowerFile(
  { root, errors }: SyntaxTree,
  grammar: Grammar,
  lowerTop: (root: SyntaxNode, where: LexicalScope) => Node[],
): Lowered | { syntaxError: Range } {
  if (!root) return { syntaxError: [0, 0] };
  const matters = memoize(
    (statement: SyntaxNode) => statement.type === "field_declaration" || /card/i.test(textOf(statement)),
  );
  const error = errors.find((range) => matters(statementAround(root, range)));
  if (error) return { syntaxError: firstLineOf(root.file, error) };
  const file = new CompilationUnit(grammar);
  const body = lowerTop(root, new LexicalScope(file));
  return { body: [...file.wildcards, ...body], exports: file.exports, wildcards: file.wildcards };
}
