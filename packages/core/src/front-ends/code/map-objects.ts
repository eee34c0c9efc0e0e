import type { FieldType, Kind } from "../../spec/fields.ts";
import { fieldTypesOf } from "../fields.ts";
import type { ObjectValue, Value } from "./values.ts";

type ObjectChange = (object: ObjectValue, kind: Kind) => ObjectValue;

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
