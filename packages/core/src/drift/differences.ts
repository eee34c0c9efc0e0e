import type { Located } from "../json/located.ts";
import { isSameJson } from "../json/value.ts";

/** A value that two documents do not share. It lacks the side that has no such value. */
export interface ValuePair {
  before?: Located;
  after?: Located;
}

const sharedLength = (before: Located[], after: Located[]): number => {
  const index = before.findIndex(({ value }, at) => !isSameJson(value, after[at]?.value));
  return index === -1 ? before.length : index;
};

/** Pairs by position, between the ends that both lists share, so that one added entry is one difference. */
function pairElements(before: Located[], after: Located[]): ValuePair[] {
  const start = sharedLength(before, after);
  const end = sharedLength(before.slice(start).reverse(), after.slice(start).reverse());
  const old = before.slice(start, before.length - end);
  const current = after.slice(start, after.length - end);
  const length = Math.max(old.length, current.length);
  return Array.from({ length }, (_, index) => ({ before: old[index], after: current[index] }));
}

function pairMembers(before: Located, after: Located): ValuePair[] {
  const names = new Set([...before.members, ...after.members].map(({ name }) => name));
  return [...names].map((name) => ({ before: before.member(name), after: after.member(name) }));
}

/** The smallest values that differ. The order of keys does not count, and that of a list does. */
export function findDifferences({ before, after }: ValuePair): ValuePair[] {
  if (before?.isObject() && after?.isObject()) return pairMembers(before, after).flatMap(findDifferences);
  if (before?.isList() && after?.isList())
    return pairElements(before.elements, after.elements).flatMap(findDifferences);
  return before?.value === after?.value ? [] : [{ before, after }];
}
