import type * as t from "@babel/types";
import type { Place } from "../../../contract/front-end.ts";
import type { Node, Variable } from "../../tree/nodes.ts";
import type { Scope } from "../../tree/scope.ts";

/** Where code stands, and the ways into the rest of the lowering. */
export interface Surroundings {
  scope: Scope;
  /** The scope of a `var`. */
  functionScope: Scope;
  self?: Variable;
  at: (node: t.Node) => Place;
  expression: (node: t.Node, where: Surroundings) => Node;
  statement: (node: t.Node, where: Surroundings) => Node[];
  /** The variable that the file exports under a name. */
  exported: (name: string) => Variable;
}

/** The name that an identifier, a string or a member's key spells out. */
export function nameOf(node: t.Node | null | undefined): string | undefined {
  if (node?.type === "Identifier") return node.name;
  if (node?.type === "PrivateName") return `#${node.id.name}`;
  return node?.type === "StringLiteral" || node?.type === "NumericLiteral" ? String(node.value) : undefined;
}

const isNode = (value: unknown): value is t.Node =>
  typeof value === "object" &&
  value !== null &&
  "type" in value &&
  "start" in value &&
  !String(value.type).startsWith("Comment");

export const childrenOf = (node: t.Node): t.Node[] => Object.values(node).flat().filter(isNode);
