import { ENDPOINT_FIELDS } from "../../migrate/endpoint-fields.ts";
import type { Kind } from "../../spec/fields.ts";
import type { Target } from "../../spec/versions.ts";
import { fold } from "../../text/words.ts";
import { memoize } from "../../util/memoize.ts";
import { fieldTypesOf, mapObjects } from "./map-objects.ts";
import type { Member, ObjectValue } from "./values.ts";

const fieldsByFoldedName = memoize(
  (kind: Kind) => new Map([...fieldTypesOf(kind).keys()].map((name) => [fold(name), name])),
);

/** The field that a key means, in any casing. */
export const fieldFor = (key: string, kind: Kind): string | undefined => fieldsByFoldedName(kind).get(fold(key));

/** The members that are fields of A2A, each once and under its wire name. */
export function fieldsIn({ members }: ObjectValue, kind: Kind): Member[] {
  const fields = new Map<string, Member>();
  for (const member of members) {
    const key = fieldFor(member.key, kind);
    if (key !== undefined && (key === member.key || !fields.has(key))) fields.set(key, { ...member, key });
  }
  return [...fields.values()];
}

/** A project's own class or type may add, rename and drop fields on the way out, so only what is written counts. */
export const asOwnType = (root: ObjectValue): ObjectValue =>
  mapObjects(root, (object, kind) => ({ ...object, members: fieldsIn(object, kind), isOpen: true, isTyped: true }));

/** The layout that a card's wire keys show. None for a card that names no endpoint. */
export function writtenLayout({ members }: ObjectValue): Target | undefined {
  const has = (key: string) => members.some((member) => member.key === key && member.value !== undefined);
  if (has("supportedInterfaces")) return has("url") ? "dual" : "1.0";
  return ENDPOINT_FIELDS.some(has) ? "0.3" : undefined;
}
