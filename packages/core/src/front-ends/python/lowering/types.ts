import { textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import { choice, list, MAX_NESTING } from "../../tree/build.ts";
import type { Node } from "../../tree/nodes.ts";
import type { PythonSurroundings } from "./surroundings.ts";

/** These stand for their first argument. */
const QUALIFIER = /(?:^|\.)(?:Optional|Union|Final|ClassVar|Annotated|Awaitable)$/;

export const isQualifier = (name: SyntaxNode | undefined): boolean => QUALIFIER.test(textOf(name));

/** In FastAPI's `Annotated[X, Depends(f)]`, the value comes from `f`. Typer declares an `Option` there. */
function withDependency(type: Node | undefined, parameters: SyntaxNode[], where: PythonSurroundings): Node | undefined {
  const written = parameters.map((each) => (each.type === "type" ? (each.children[0] ?? each) : each));
  const call = written.find((each) => each.type === "call" && /(?:Depends|\bOption)$/.test(textOf(each.children[0])));
  return call ? choice(call, [...(type ? [type] : []), where.lowering.expression(call, where)]) : type;
}

/** `X` for `X`, `"X"`, `X | None` and `Optional[X]`, and a list of it for `list[X]` and `dict[str, X]`. */
export function lowerType(node: SyntaxNode | undefined, where: PythonSurroundings, depth = 0): Node | undefined {
  if (!node || depth >= MAX_NESTING) return undefined;
  const firstOf = (options: SyntaxNode[]) =>
    lowerType(
      options.find((option) => !["None", "|"].includes(textOf(option))),
      where,
      depth + 1,
    );
  switch (node.type) {
    case "type":
    case "union_type":
    case "binary_operator":
      return firstOf(node.children);
    case "identifier":
    case "attribute":
      return where.lowering.expression(node, { ...where, classBody: undefined });
    case "string":
      return where.scope.reference(textOf(node).slice(1, -1), node);
    case "generic_type":
    case "subscript": {
      const [name, ...rest] = node.children;
      const parameters = node.type === "subscript" ? rest : (rest[0]?.children ?? []);
      if (isQualifier(name)) return withDependency(firstOf(parameters), parameters, where);
      const item = firstOf(parameters.slice(-1));
      return item && list(node, [item]);
    }
    default:
      return undefined;
  }
}
