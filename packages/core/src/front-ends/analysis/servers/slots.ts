// Reads one argument of a call. The others are not evaluated, since that may take further files.
import { entriesOf, keyOf, positionalOf, withoutCasts } from "../../tree/navigate.ts";
import type { CallNode, Node } from "../../tree/nodes.ts";
import { isNothing, unknownAt, type Evaluate, type Evaluated } from "../values/evaluated.ts";
import { OBJECT, type Slot } from "./table.ts";

/** The expression that is written for a slot. For one with `keys`, that is the whole argument. */
export function writtenIn(call: CallNode, { name, at, isObject }: Slot): Node | undefined {
  const callee = withoutCasts(call.callee);
  if (isObject) return callee.kind === "member" ? callee.object : undefined;
  const named = entriesOf(call).find((entry) => keyOf(entry) === name)?.value;
  const upToIt = at === undefined ? [] : positionalOf(call).slice(0, at + 1);
  return named ?? (at === undefined || upToIt.some(({ kind }) => kind === "spread") ? undefined : upToIt[at]);
}

function entryIn(owner: Evaluated | undefined, key: string | undefined): Evaluated | undefined {
  if (!owner || isNothing(owner)) return undefined;
  if (owner.kind !== "record") return unknownAt(owner.node);
  const mayGain = owner.isOpen || owner.uses.escape !== undefined;
  return owner.entries.find((entry) => entry.key === key)?.value ?? (mayGain ? unknownAt(owner.node) : undefined);
}

/** None where the call surely leaves the slot empty. */
export function valueIn(call: CallNode, slot: Slot, evaluate: Evaluate): Evaluated | undefined {
  if (slot.isOfMaker) {
    const maker = evaluate(writtenIn(call, OBJECT) ?? call).node;
    return maker.kind === "call" ? valueIn(maker, { ...slot, isOfMaker: undefined }, evaluate) : unknownAt(maker);
  }
  const written = writtenIn(call, slot);
  const spread = (written ? [] : call.items)
    .filter((item) => item.kind === "spread")
    .map(({ of, value }) => (of === "entries" ? entryIn(evaluate(value), slot.name) : unknownAt(value)))
    .find((value) => value !== undefined);
  const value = (slot.keys ?? []).reduce(entryIn, written ? evaluate(written) : spread);
  return value && isNothing(value) ? undefined : value;
}

/** A string or a number as text. None for any other value. */
export const textOf = (value: Evaluated): string | undefined =>
  value.kind === "scalar" && (typeof value.value === "string" || typeof value.value === "number")
    ? String(value.value)
    : undefined;

/** None where the text is not known. */
export function textIn(call: CallNode, slot: Slot, evaluate: Evaluate): string | undefined {
  const value = valueIn(call, slot, evaluate);
  return value ? textOf(value) : slot.otherwise;
}
