import { FIELDS, type FieldType, type Kind } from "../../spec/fields.ts";
import { OLD_FIELDS } from "../../spec/old-fields.ts";
import { SCHEME_TYPES } from "../../spec/scheme-types.ts";
import { memoize } from "../../util/memoize.ts";
import type { ObjectValue, Value } from "./values.ts";

type FieldTable = Record<string, { type?: FieldType }>;
const OLD_TABLES: Partial<Record<Kind, FieldTable>> = OLD_FIELDS;

/** The fields that an object has in any version of A2A. A v0.3 scheme holds those of its type directly. */
export const fieldTypesOf = memoize((kind: Kind): ReadonlyMap<string, FieldType | undefined> => {
  const kinds = kind === "scheme" ? [kind, ...SCHEME_TYPES.map((type) => type.kind)] : [kind];
  const tables = kinds.flatMap((each): FieldTable[] => [FIELDS[each], OLD_TABLES[each] ?? {}]);
  if (kind === "scheme") tables.push({ type: { type: "string" } });
  return new Map(tables.flatMap((table) => Object.entries(table).map(([name, { type }]) => [name, type] as const)));
});

export type ObjectChange = (object: ObjectValue, kind: Kind) => ObjectValue;

function mapValue(value: Value, type: FieldType | undefined, change: ObjectChange): Value {
  if (typeof type !== "object") return value;
  if ("list" in type) {
    if (value.kind !== "list") return value;
    const elements = value.elements.map((element) => ({
      ...element,
      value: mapValue(element.value, type.list, change),
    }));
    return { ...value, elements };
  }
  if (value.kind !== "object") return value;
  return "map" in type ? mapMembers(value, () => type.map, change) : mapObjects(value, change, type.object);
}

function mapMembers(object: ObjectValue, typeOf: (key: string) => FieldType | undefined, change: ObjectChange) {
  const members = object.members.map((member) => ({
    ...member,
    value: member.value && mapValue(member.value, typeOf(member.key), change),
  }));
  return { ...object, members };
}

/** Changes each object that A2A defines, from the outside in. It leaves the user's own data alone. */
export function mapObjects(object: ObjectValue, change: ObjectChange, kind: Kind = "card"): ObjectValue {
  return mapMembers(change(object, kind), (key) => fieldTypesOf(kind).get(key), change);
}
