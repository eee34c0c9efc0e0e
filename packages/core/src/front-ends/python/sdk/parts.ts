import {
  asWritten,
  isNothing,
  type Entry,
  type Evaluated,
  type EvaluatedRecord,
} from "../../analysis/values/evaluated.ts";
import { entriesOf, keyOf } from "../../tree/navigate.ts";
import type { EntryNode } from "../../tree/nodes.ts";

/** A value and all that is written inside it, each once. */
export function partsOf(whole: Evaluated): Evaluated[] {
  const parts = new Set([whole]);
  for (const part of parts) {
    const inside =
      part.kind === "list" ? part.items : part.kind === "record" ? [...part.positional, ...part.entries] : [];
    for (const { value } of inside) parts.add(asWritten(value));
  }
  return [...parts];
}

/** Whether it comes from `card.version = x`, and from no argument. */
export const isAssigned = ({ node, isInherited }: Entry): boolean => !node && !isInherited;

/** The keyword argument whose value an assignment replaces. */
export const replacedKeyword = ({ node }: EvaluatedRecord, { key }: Entry): EntryNode | undefined =>
  node.kind === "call" ? entriesOf(node).find((keyword) => keyOf(keyword) === key) : undefined;

/** True unless the code shows otherwise, as a string, a last default or both branches do. */
export function mayBeNone(value: Evaluated): boolean {
  if (value.kind !== "unknown") return isNothing(value);
  const { node, pieces, fallback, alternatives } = value;
  if (pieces) return false;
  // A parameter has a default too, but its callers may pass None.
  if (fallback && (node.kind === "call" || node.kind === "choice")) return mayBeNone(fallback());
  return node.kind !== "choice" || (alternatives?.().some(mayBeNone) ?? true);
}
