import type * as t from "@babel/types";
import type { Value } from "../../code/values.ts";
import type { Definitions } from "../names/definitions.ts";
import { placeAt, type Module, type Site } from "../names/module.ts";
import type { Modules } from "../names/modules.ts";
import type { Call } from "../syntax/nodes.ts";
import type { Uses } from "../uses/uses.ts";

export const COST_OF_A_STEP = 24;

/** What all the expressions of one linted file are evaluated with. */
export interface Reader {
  readonly modules: Modules;
  readonly definitions: Definitions;
  readonly usesOf: (literal: Site) => Uses;
  /** The names that the cards are made of. A name with any other reference is shared. */
  readonly cardReferences: ReadonlySet<t.Node>;
  /** What the field that is being evaluated may still spend, in characters. */
  budget: number;
  evaluate(node: t.Node, context: Context): Result;
}

export interface Context {
  reader: Reader;
  module: Module;
  /** The calls that are being evaluated, by function. */
  calls: ReadonlyMap<t.Node, { call: Call; caller: Context }>;
  /** In `config.card.name`, the keys `card` and `name`. The other members of `config` are not evaluated. */
  wanted: readonly string[];
  /** Collects the names whose values go into the card as they are. None inside a computed string. */
  references: Set<t.Node> | undefined;
  depth: number;
}

/** `undefined` is JavaScript's own: a member that holds it is not served. */
export type Result = Value | undefined;

export const placeIn = ({ module }: Context, node: t.Node) => placeAt({ module, node });
export const unknownAt = (context: Context, node: t.Node): Value => ({
  kind: "unknown",
  place: placeIn(context, node),
});
export const evaluate = (node: t.Node, context: Context): Result => context.reader.evaluate(node, context);

export function sharedIf(value: Result, isShared: (() => boolean) | undefined): Result {
  if (!value || !isShared) return value;
  return { ...value, isShared: () => isShared() || value.isShared?.() === true };
}

export function scalarOf(node: t.Node, context: Context) {
  const result = evaluate(node, { ...context, wanted: [], references: undefined });
  return result?.kind === "scalar" ? result.value : undefined;
}

export function stringAt(value: string, node: t.Node, context: Context): Value {
  context.reader.budget -= value.length;
  return { kind: "scalar", value, place: placeIn(context, node) };
}
