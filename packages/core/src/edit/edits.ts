import { Located } from "../json/located.ts";
import type { Range } from "../json/range.ts";
import type { Entity } from "../model/entity.ts";

/** A value to write. A located value inside it is copied as the file spells it. */
export type Fragment = null | boolean | number | string | Located | Fragment[] | FragmentObject;

export interface FragmentObject {
  [key: string]: Fragment;
}

export interface TextEdit {
  range: Range;
  text: string;
}

export interface Insertion {
  op: "insert";
  into: Located;
  after?: Located;
  key?: string;
  value: Fragment;
}

export type Edit =
  | { op: "set"; at: Located; value: Fragment }
  | { op: "rename"; at: Located; key: string }
  | { op: "remove"; at: Located }
  | Insertion
  | ({ op: "splice"; isInCode?: true } & TextEdit);

export const set = (at: Located, value: Fragment): Edit => ({ op: "set", at, value });
export const rename = (at: Located, key: string): Edit => ({ op: "rename", at, key });
export const remove = (at: Located): Edit => ({ op: "remove", at });

/** For text that no located value names: a trailing comma, a shadowed duplicate. */
export const splice = (range: Range, text = ""): Edit => ({ op: "splice", range, text });

/** For the code that builds a card. Its range counts in the linted file, and not in the card's JSON. */
export const spliceCode = ({ range, text }: TextEdit): Edit => ({ op: "splice", isInCode: true, range, text });

/** Adds an element after a sibling, or at the end. */
export function addElement(into: Located, value: Fragment, after?: Located): Edit {
  return { op: "insert", into, value, after };
}

/** Adds a member after a sibling, or at the end. */
export function addMember(into: Located, key: string, value: Fragment, after?: Located): Edit {
  return { op: "insert", into, key, value, after };
}

/** Sets a field, whether its object lacks it or holds it as null or in another spelling. */
export function put(owner: Entity, name: string, value: Fragment, after?: Located): Edit {
  const member = owner.member(name);
  return member ? set(member, value) : addMember(owner.node, name, value, after);
}

/** Builds an object from the user's keys, of which `__proto__` may be one. */
export function objectOf(entries: Iterable<readonly [string, Fragment]>): FragmentObject {
  return Object.fromEntries(entries);
}

/** An object that copies the given members. */
export function copyOf(members: Located[]): FragmentObject {
  return objectOf(members.map((member) => [member.name, member]));
}

/** The values of the card that a fragment copies. */
export function copiesIn(fragment: Fragment): Located[] {
  if (fragment instanceof Located) return [fragment];
  return typeof fragment === "object" && fragment !== null ? Object.values(fragment).flatMap(copiesIn) : [];
}

/** A repair that a person must choose. */
export interface Suggestion {
  description: string;
  edits: Edit[];
}

export const suggest = (description: string, ...edits: Edit[]): Suggestion => ({ description, edits });
