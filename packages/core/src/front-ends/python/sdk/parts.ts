import {
  asWritten,
  isNothing,
  type Entry,
  type Evaluated,
  type EvaluatedRecord,
} from "../../analysis/values/evaluated.ts";
import { entriesOf, keyOf } from "../../tree/navigate.ts";
import type { EntryNode } from "../../tree/nodes.ts";

/** A recursive function has endless options. */
const MAX_OPTIONS = 1000;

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

/** A value, and all that it may be: the branches of a choice, the arguments of callers, the items that a loop adds. */
export function optionsOf(value: Evaluated): Evaluated[] {
  const options = [value];
  for (const option of options) {
    if (options.length > MAX_OPTIONS) break;
    if (option.kind === "list") options.push(...(option.possible ?? []).map((evaluate) => evaluate()));
    else if (option.kind === "unknown") options.push(...(option.alternatives?.() ?? []));
  }
  return options;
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
