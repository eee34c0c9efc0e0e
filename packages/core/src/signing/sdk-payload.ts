import type { Located } from "../json/located.ts";
import { isEmpty, type Json } from "../json/value.ts";
import { UNIONS, type FieldType, type Kind } from "../spec/fields.ts";
import { fieldsOf } from "../spec/vocabulary.ts";
import { fieldNamed, isUnset } from "./spec-payload.ts";

/** What the JS and Python SDKs sign, and how it departs from what the specification signs. */
export interface SdkContent {
  content: Json;
  /** The innermost values that the SDKs drop or rewrite. None if both sign the same bytes. */
  causes: Located[];
  /** The outermost values that they drop. In `{ "schemes": { "login": {} } }` that is the whole object, once it is empty. */
  uncovered: Located[];
}

/** A Protocol Buffers parser takes a field's name in snake_case too. */
const toCamelCase = (key: string): string =>
  /^[a-z\d_]+$/.test(key) ? key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()) : key;

/** The members that a parser reads, each with its field's name. Of a union it reads only one. */
function parsedMembers(members: readonly Located[], kind: Kind): Map<Located, string> {
  const byName = new Map<string, Located>();
  for (const member of members) {
    const name = toCamelCase(member.name);
    if (member.value !== null && (name === member.name || !byName.has(name))) byName.set(name, member);
  }
  const parsed = Object.keys(fieldsOf(kind)).flatMap((name) => {
    const member = byName.get(name);
    return member ? [[member, name] as const] : [];
  });
  return new Map(UNIONS.includes(kind) ? parsed.slice(0, 1) : parsed);
}

/** The SDKs parse the card into their own types, which loses unknown keys, and then delete every empty value. */
class SdkReader {
  readonly causes: Located[] = [];
  readonly uncovered: Located[] = [];

  object(members: readonly Located[], kind: Kind): Json {
    const parsed = parsedMembers(members, kind);
    const entries: [string, Json][] = [];
    for (const member of members) {
      const exact = fieldNamed(kind, member.name);
      if (exact && isUnset(member.value, exact)) continue;
      const name = parsed.get(member) ?? "";
      const field = fieldNamed(kind, name);
      const value = this.#keep(member, field && !isUnset(member.value, field) ? field.type : undefined);
      if (value === undefined) continue;
      if (name !== member.name) this.causes.push(member);
      entries.push([name, value]);
    }
    return Object.fromEntries(entries);
  }

  /** A value as it is signed, or undefined if it is dropped. An unknown key has no type, and is always dropped. */
  #keep(node: Located, type: FieldType | undefined): Json | undefined {
    const before = { causes: this.causes.length, uncovered: this.uncovered.length };
    const value = type === undefined || node.value === null ? null : this.#read(node, type);
    if (!isEmpty(value)) return value;
    if (this.causes.length === before.causes) this.causes.push(node);
    this.uncovered.length = before.uncovered;
    this.uncovered.push(node);
    return undefined;
  }

  #read(node: Located, type: FieldType): Json {
    if (type === "data") return this.#data(node);
    if (typeof type === "string") return this.#scalar(node, type);
    if ("list" in type) return this.#list(node, type.list);
    return "map" in type ? this.#map(node, type.map) : this.object(node.members, type.object);
  }

  #data(node: Located): Json {
    if (node.isList()) return this.#list(node, "data");
    return node.isObject() ? this.#map(node, "data") : node.value;
  }

  /** The JS SDK converts a scalar of the wrong type, where the Python SDK refuses the card. */
  #scalar(node: Located, type: FieldType): Json {
    const { value } = node;
    if (typeof value === "object") return value;
    const converted = type === "boolean" ? Boolean(value) : String(value);
    if (converted !== value) this.causes.push(node);
    return converted;
  }

  #list(node: Located, type: FieldType): Json {
    return node.elements.map((element) => this.#keep(element, type)).filter((value) => value !== undefined);
  }

  #map(node: Located, type: FieldType): Json {
    const entries = node.members.flatMap((member) => {
      const value = this.#keep(member, type);
      return value === undefined ? [] : [[member.name, value] as const];
    });
    return Object.fromEntries(entries);
  }
}

export function sdkContent(members: readonly Located[]): SdkContent {
  const reader = new SdkReader();
  return { content: reader.object(members, "card"), causes: reader.causes, uncovered: reader.uncovered };
}
