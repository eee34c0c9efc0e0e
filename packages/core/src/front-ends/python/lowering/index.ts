import type { Parser } from "web-tree-sitter";
import type { TextFile } from "../../../contract/place.ts";
import type { Range } from "../../../json/range.ts";
import { findRepeats } from "../../../util/repeats.ts";
import { childIn, firstLineOf, parseSyntax, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import { nestingGuard, opaque } from "../../tree/build.ts";
import type { Lowered, Node } from "../../tree/nodes.ts";
import { Scope } from "../../tree/scope.ts";
import { lowerExpression } from "./expressions.ts";
import { avoidGrammarGaps } from "./grammar-gaps.ts";
import { lowerStatement } from "./statements.ts";
import type { PythonFileLowering, PythonSurroundings } from "./surroundings.ts";

class PythonLowering implements PythonFileLowering {
  readonly top = new Scope();
  readonly wildcards: Node[] = [];
  readonly settingsClasses = new Set<string>();
  readonly #nested = nestingGuard();

  lower(root: SyntaxNode): Lowered {
    const { top, wildcards } = this;
    const body = this.statements(root.children, { lowering: this, scope: top });
    top.finish();
    return { body, exports: top.variables, wildcards, reexports: wildcards };
  }

  expression(node: SyntaxNode, where: PythonSurroundings): Node {
    return this.#nested(() => lowerExpression(node, where)) ?? opaque(node);
  }

  statements(nodes: readonly SyntaxNode[], where: PythonSurroundings): Node[] {
    return this.#nested(() => nodes.flatMap((node) => lowerStatement(node, where))) ?? [];
  }
}

/** Python refuses `f(a=1, a=2)`, and the grammar does not. */
function repeatedKeywordIn(root: SyntaxNode): Range | undefined {
  const nodes = [root];
  for (const { type, children } of nodes) {
    for (const child of children) nodes.push(child);
    const keywords = type === "argument_list" ? children.flatMap((argument) => childIn(argument, "name") ?? []) : [];
    const [first] = keywords.length > 1 ? findRepeats(keywords, textOf) : [];
    if (first) return first.repeat.range;
  }
  return undefined;
}

export function lowerPython(parser: Parser, file: TextFile): Lowered | { syntaxError: Range } {
  const first = parseSyntax(parser, file);
  const { root, errors } =
    first.root && first.errors.length > 0 ? parseSyntax(parser, file, avoidGrammarGaps(file.text)) : first;
  if (!root || errors.length > 0) return { syntaxError: firstLineOf(file, first.errors[0] ?? [0, 0]) };
  const repeated = repeatedKeywordIn(root);
  return repeated ? { syntaxError: repeated } : new PythonLowering().lower(root);
}
