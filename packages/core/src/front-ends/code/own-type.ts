import { ENDPOINT_FIELDS } from "../../migrate/endpoint-fields.ts";
import type { Kind } from "../../spec/fields.ts";
import type { Target } from "../../spec/versions.ts";
import type { FoundCard } from "../analysis/cards/find-cards.ts";
import { fieldFor } from "../fields.ts";
import type { CodeCard } from "./language.ts";
import { mapObjects } from "./map-objects.ts";
import type { Member, ObjectValue } from "./values.ts";
import type { WireBuilder } from "./wire.ts";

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

/** A card of the project's own type is held to the layout that it is written in. */
export function withOwnLayout(root: ObjectValue): CodeCard {
  const layout = writtenLayout(root) ?? "0.3";
  // Such a type was often copied from A2A 0.1, which had no `protocolVersion`. No client needs it.
  const lacksVersion = layout === "0.3" && !root.isOpen && !root.members.some(({ key }) => key === "protocolVersion");
  const version: Member[] = lacksVersion
    ? [{ key: "protocolVersion", value: { kind: "unknown", place: root.place } }]
    : [];
  return { root: { ...root, members: [...root.members, ...version] }, layout };
}

/** A card that is not of the SDK's class: a dict, or an instance of the project's own class. */
export function readUntypedCard({ record, type, isServed }: FoundCard, wire: WireBuilder): CodeCard {
  // Files that could not be read may pass it to a class, or add the rest.
  if (!type) return { root: record.uses.isPartial && !isServed ? asOwnType(wire.keywords(record)) : wire.dict(record) };
  const own = asOwnType(wire.keywords(record));
  // A class that only declares fields is served with just those.
  const isPlainData = record.type?.class?.fields.every(({ value }) => value?.kind !== "function") === true;
  const isExact = isServed && isPlainData && record.positional.length === 0;
  return withOwnLayout(isExact ? { ...own, isOpen: record.isOpen } : own);
}
