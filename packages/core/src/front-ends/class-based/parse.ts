import type { Range } from "../../json/range.ts";
import { memoize } from "../../util/memoize.ts";
import { firstLineOf, textOf, type SyntaxNode, type SyntaxTree } from "../tree-sitter/syntax.ts";
import type { Lowered, Node } from "../tree/nodes.ts";
import { CompilationUnit, LexicalScope, type Grammar } from "./lexical-scope.ts";

/** The smallest statement or declaration that holds an error. */
function statementAround(root: SyntaxNode, [start, end]: Range): SyntaxNode {
  let found = root;
  const holds = ({ range }: SyntaxNode) => range[0] <= start && end <= range[1];
  for (let node = root.children.find(holds); node; node = node.children.find(holds)) {
    if (/_statement$|(?<!^variable)_declaration$/.test(node.type)) found = node;
  }
  return found;
}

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
