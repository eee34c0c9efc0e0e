import type { Json } from "../json/value.ts";
import { groupBy } from "../util/group-by.ts";
import { fingerprint } from "./values.ts";

/** Two items match if this gives both the same string. */
export type PairingKey<T> = (item: T) => string | undefined;

interface Pairing<T> {
  pairs: [before: T, after: T][];
  removed: T[];
  added: T[];
}

/** Matches the items of two lists by the first key, what is left by the second, and so on. An undefined key is skipped. */
export function pairUp<T>(before: T[], after: T[], ...keys: PairingKey<T>[]): Pairing<T> {
  const pairs: [T, T][] = [];
  const removed = new Set(before);
  const added = new Set(after);
  for (const keyOf of keys) {
    const waiting = groupBy([...added].reverse(), keyOf);
    waiting.delete(undefined);
    for (const old of removed) {
      const current = waiting.get(keyOf(old))?.pop();
      if (current === undefined) continue;
      pairs.push([old, current]);
      removed.delete(old);
      added.delete(current);
    }
  }
  return { pairs, removed: [...removed], added: [...added] };
}

/** Matches equal content first, so that items which share a key, or have none, match in any order. A copy is ignored. */
export function pairByContent<T>(
  before: T[],
  after: T[],
  contentOf: (item: T) => Json,
  ...keys: PairingKey<T>[]
): Pairing<T> {
  const prints = new Map([...before, ...after].map((item) => [item, fingerprint(contentOf(item))]));
  const printOf = (item: T) => prints.get(item);
  const distinct = (items: T[]) => [...groupBy(items, printOf).values()].flatMap((copies) => copies.slice(0, 1));
  return pairUp(distinct(before), distinct(after), printOf, ...keys);
}
