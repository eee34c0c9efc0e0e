// Reads the parts of a card that is to be migrated. What is not known in full is an obstacle.
import type { Evaluated, EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import { Obstacle } from "../../code/obstacle.ts";
import { descendantsOf } from "../../tree/navigate.ts";
import type { EntryNode } from "../../tree/nodes.ts";

/** An entry as it is written, whatever later code does to it. */
export interface Property {
  key: string;
  node: EntryNode;
  /** None for `undefined`. */
  value: Evaluated | undefined;
}

function unreadable(value: Evaluated | undefined, key: string): Obstacle {
  const isKnown = value === undefined || value.kind === "scalar" || (value.kind !== "unknown" && !value.isOpen);
  return new Obstacle(isKnown ? "scriptOddPart" : "scriptUnknownPart", key);
}

export function knownRecord(value: Evaluated | undefined, key: string): EvaluatedRecord {
  if (value?.kind !== "record" || value.isOpen || value.node.kind !== "record") throw unreadable(value, key);
  return value;
}

export function knownItems(value: Evaluated | undefined, key: string): Evaluated[] {
  if (value?.kind !== "list" || value.isOpen) throw unreadable(value, key);
  return value.items.map((item) => item.value);
}

/** A value that unseen code supplies is migrated with that code. One that is built here would be left half done. */
export const isSupplied = (value: Evaluated | undefined): boolean =>
  value === undefined ||
  (value.kind === "unknown" &&
    !value.alternatives?.().length &&
    !descendantsOf([value.node]).some(({ kind }) => kind === "record"));
