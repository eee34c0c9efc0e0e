import { textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import { bind, member, opaque, placeOf } from "../../tree/build.ts";
import type { ClassNode, FieldNode, Node, Variable } from "../../tree/nodes.ts";
import { referenceTo, type Scope } from "../../tree/scope.ts";

/** The state of one file's lowering. The other modules recurse through it, so that their imports point one way. */
export interface PythonFileLowering {
  readonly top: Scope;
  /** The imports of `from a import *`, the last one first. */
  readonly wildcards: Node[];
  /** The names of its classes whose fields the environment may set. */
  readonly settingsClasses: Set<string>;
  expression(node: SyntaxNode, where: PythonSurroundings): Node;
  statements(nodes: readonly SyntaxNode[], where: PythonSurroundings): Node[];
}

/** Where code stands. */
export interface PythonSurroundings {
  lowering: PythonFileLowering;
  scope: Scope;
  /** A class's names are in scope in its body, and not in its methods. */
  classBody?: { node: ClassNode; variable: Variable };
  /** What `super()` stands for in a method. */
  base?: SyntaxNode;
  /** The scope that `:=` binds in, where a comprehension has its own. */
  outerScope?: Scope;
}

export type Lower = (child: SyntaxNode | undefined) => Node;

/** Lowers the parts of a node. A part that it lacks is opaque. */
export const partLowerer =
  (node: SyntaxNode, where: PythonSurroundings): Lower =>
  (child) =>
    child ? where.lowering.expression(child, where) : opaque(node);

export function lowerName(node: SyntaxNode, { scope, classBody }: PythonSurroundings): Node {
  const name = textOf(node);
  const owner = classBody?.node.fields.some((field) => field.name === name) ? classBody.node : undefined;
  return owner ? member(node, referenceTo(owner.self, node), name) : scope.reference(name, node);
}

/** Binds a name. In the body of a class that makes a field, and no statement. */
export function bindName(
  at: SyntaxNode,
  where: PythonSurroundings,
  binding: Pick<FieldNode, "name" | "value" | "type" | "role" | "wire">,
): Node[] {
  if (!where.classBody) return [bind(at, where.scope.declare(binding.name), binding.value, binding.type)];
  where.classBody.node.fields.push({ kind: "field", ...placeOf(at), ...binding });
  return [];
}
