// What a value holds, and what it may be.
import { asWritten, isNothing, type Evaluated } from "./evaluated.ts";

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

/** True unless the code shows otherwise, as a string, a last default or both branches of a choice do. */
export function mayBeNothing(value: Evaluated): boolean {
  if (value.kind !== "unknown") return isNothing(value);
  const { node, pieces, fallback, alternatives } = value;
  if (pieces) return false;
  // A parameter has a default too, but its callers may pass nothing.
  if (fallback && (node.kind === "call" || node.kind === "choice")) return mayBeNothing(fallback());
  return node.kind !== "choice" || (alternatives?.().some(mayBeNothing) ?? true);
}
