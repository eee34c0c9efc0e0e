import type * as t from "@babel/types";
import type { Place, TextFile } from "../../../contract/place.ts";
import type { Node, Variable } from "../../tree/nodes.ts";
import { Scope } from "../../tree/scope.ts";
import type { Exports } from "./exports.ts";

/** Where code stands, and the ways into the rest of the lowering. */
export interface ScriptSurroundings {
  file: TextFile;
  /** Set in JavaScript, where the compiler takes types from comments. */
  readsJsDoc: boolean;
  scope: Scope;
  /** The scope of a `var`. */
  functionScope: Scope;
  /** Those of the file, or of the namespace. */
  exports: Exports;
  /** Gives what `this` is. */
  self?: () => Variable;
  /** What `super` is. */
  base?: t.Node;
  at: (node: t.Node) => Place;
  expression: (node: t.Node, where: ScriptSurroundings) => Node;
  statement: (node: t.Node, where: ScriptSurroundings) => Node[];
}

export const inBlock = (where: ScriptSurroundings): ScriptSurroundings => ({ ...where, scope: new Scope(where.scope) });

export function inFunction(where: ScriptSurroundings): ScriptSurroundings {
  const scope = new Scope(where.scope);
  return { ...where, scope, functionScope: scope };
}

export const lowerStatements = (nodes: readonly t.Node[], where: ScriptSurroundings): Node[] =>
  nodes.flatMap((node) => where.statement(node, where));
