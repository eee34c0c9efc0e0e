import type * as t from "@babel/types";
import type { Member, ObjectValue } from "../../code/values.ts";
import { asReplaceable } from "./changes.ts";
import { placeAt, type Site } from "../names/module.ts";

/** What one property or spread gives its object: members, and keys that it may or may not set. */
export interface Contribution {
  certain: Member[];
  possible?: string[] | "any";
}

/** Puts an object together as JavaScript does: of two members with one key, the later wins. */
export function assembleObject(site: Site<t.ObjectExpression>, contributions: readonly Contribution[]): ObjectValue {
  const members = new Map<string, Member>();
  const knownKeys = new Set<string>();
  for (const { certain, possible = [] } of contributions) {
    for (const key of possible === "any" ? knownKeys : possible) {
      const [replaceable] = asReplaceable(members.get(key) ?? { key, value: undefined });
      if (replaceable) members.set(key, replaceable);
      else members.delete(key);
      knownKeys.delete(key);
    }
    for (const member of certain) {
      // Removing a member that replaces another would bring that one back.
      members.set(member.key, members.has(member.key) ? { ...member, ranges: undefined } : member);
      knownKeys.add(member.key);
    }
  }

  const { properties } = site.node;
  const place = placeAt(site);
  const isQuoted =
    properties.length > 0 && properties.every((each) => "key" in each && each.key.type === "StringLiteral");
  return {
    kind: "object",
    members: [...members.values()],
    isOpen: contributions.some(({ possible }) => possible !== undefined),
    place,
    brackets: place.range,
    keyForm: isQuoted ? "quoted" : "bare",
  };
}
