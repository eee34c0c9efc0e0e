import type { Place } from "../../../contract/place.ts";
import type { SyntaxNode } from "../../tree-sitter/syntax.ts";
import { importOf } from "../../tree/build.ts";
import type { Node, Variable } from "../../tree/nodes.ts";
import { referenceTo, Scope } from "../../tree/scope.ts";

/** The state of one file's lowering. The other modules recurse through it, so that their imports point one way. */
export interface GoFileLowering {
  /** What each type that the file declares is made of, by name. */
  readonly types: Map<string, SyntaxNode | undefined>;
  /** The variables that are given a string, a number or a boolean. */
  readonly scalars: Set<Variable>;
  expression(node: SyntaxNode, where: GoSurroundings): Node;
  statements(nodes: readonly SyntaxNode[], where: GoSurroundings): Node[];
  /** None for code that is nested too deeply. */
  nested<Result>(lower: () => Result): Result | undefined;
}

/** Where code stands. */
export interface GoSurroundings {
  lowering: GoFileLowering;
  scope: Scope;
  /** The results that the enclosing function declares. */
  results?: SyntaxNode;
}

export const inNewScope = (where: GoSurroundings): GoSurroundings => ({ ...where, scope: new Scope(where.scope) });

/** Lowers the parts of a node. A part that it lacks is opaque. */
export const partLowerer =
  (node: SyntaxNode, where: GoSurroundings) =>
  (child: SyntaxNode | undefined): Node =>
    where.lowering.expression(child ?? { ...node, type: "missing", children: [] }, where);

const PREDECLARED =
  /^(?:any|bool|byte|error|float\d+|u?int\d*|rune|string|append|cap|clear|copy|delete|len|make|max|min|new|panic|print(?:ln)?)$/;

/** A predeclared name is lowered as an import, so that no other file of the package is parsed in search of it. */
export function lowerName(name: string, { file, range }: Place, { scope }: GoSurroundings): Node {
  const variable = scope.lookUp(name);
  if (variable) return referenceTo(variable, { file, range });
  return PREDECLARED.test(name) ? importOf({ file, range }, name) : { kind: "name", name, file, range };
}
