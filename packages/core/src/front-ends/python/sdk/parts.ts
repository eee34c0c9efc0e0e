import { asWritten, isNothing, type Evaluated } from "../../analysis/values/evaluated.ts";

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

/** True unless the code shows otherwise, as a string, a last default or both branches do. */
export function mayBeNone(value: Evaluated): boolean {
  if (value.kind !== "unknown") return isNothing(value);
  const { node, pieces, fallback, alternatives } = value;
  if (pieces) return false;
  // A parameter has a default too, but its callers may pass None.
  if (fallback && (node.kind === "call" || node.kind === "choice")) return mayBeNone(fallback());
  return node.kind !== "choice" || (alternatives?.().some(mayBeNone) ?? true);
}
