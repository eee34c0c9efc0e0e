import type { Located } from "../json/located.ts";
import { isEmpty, isObject, type Json } from "../json/value.ts";
import type { Field, FieldType, Kind } from "../spec/fields.ts";
import { fieldsOf } from "../spec/vocabulary.ts";

/** The v1.0 field that has exactly this name. */
export function fieldNamed(kind: Kind, name: string): Field | undefined {
  const fields = fieldsOf(kind);
  return Object.hasOwn(fields, name) ? fields[name] : undefined;
}

function isDefault(value: Json, type: FieldType): boolean {
  if (type === "boolean") return value === false;
  if (typeof type === "string") return value === "";
  return isEmpty(value) && ("list" in type ? Array.isArray(value) : isObject(value));
}

/** Whether Protocol Buffers cannot tell this value from a field that was never set. */
export function isUnset(value: Json, { type, presence }: Field): boolean {
  return value === null || (presence === "plain" && isDefault(value, type));
}

/** The content that section 8.4.1 signs: all but the unset fields. That section does not mention unknown keys, so they stay. */
export function specContent(members: readonly Located[]): { content: Json; unset: Located[] } {
  const unset: Located[] = [];

  function readObject(members: readonly Located[], kind: Kind): Json {
    const entries: [string, Json][] = [];
    for (const member of members) {
      const field = fieldNamed(kind, member.name);
      if (field && isUnset(member.value, field)) unset.push(member);
      else entries.push([member.name, field ? readValue(member, field.type) : member.value]);
    }
    return Object.fromEntries(entries);
  }

  function readValue(node: Located, type: FieldType): Json {
    if (typeof type === "string") return node.value;
    if ("list" in type) return node.isList() ? node.elements.map((entry) => readValue(entry, type.list)) : node.value;
    if (!node.isObject()) return node.value;
    if ("object" in type) return readObject(node.members, type.object);
    return Object.fromEntries(node.members.map((entry) => [entry.name, readValue(entry, type.map)]));
  }

  return { content: readObject(members, "card"), unset };
}
