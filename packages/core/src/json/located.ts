import { isObject, type Json, type JsonObject } from "./value.ts";

export type Key = string | number;

const LONGEST_POINTER = 1000;

export const escapeForPointer = (key: string): string => key.replaceAll("~", "~0").replaceAll("/", "~1");

/** A JSON value that remembers where it stands in its document. */
export class Located<T extends Json = Json> {
  constructor(
    readonly value: T,
    readonly parent?: Located,
    readonly key: Key = "",
  ) {}

  /** The key as text: a member's name or an element's index. */
  get name(): string {
    return String(this.key);
  }

  /** The key of the nearest member that is or holds this value: `tags` for `/skills/0/tags/1`. */
  get memberName(): string | undefined {
    return this.trail.findLast(({ key }) => typeof key === "string")?.name;
  }

  /** The RFC 6901 pointer. It stops before a huge key, which a report would repeat for each finding below it. */
  get pointer(): string {
    let pointer = "";
    for (const { name } of this.trail) {
      if (pointer.length + name.length > LONGEST_POINTER) break;
      pointer += `/${escapeForPointer(name)}`;
    }
    return pointer;
  }

  /** This value and its ancestors, outermost first, without the root. */
  get trail(): Located[] {
    return this.parent ? [...this.parent.trail, this] : [];
  }

  /** An object's own member, by its exact key. */
  member(key: string): Located | undefined {
    const object: Json = this.value;
    const value = isObject(object) && Object.hasOwn(object, key) ? object[key] : undefined;
    return value === undefined ? undefined : new Located(value, this, key);
  }

  /** A list's element. */
  element(index: number): Located | undefined {
    const list: Json = this.value;
    const value = Array.isArray(list) ? list[index] : undefined;
    return value === undefined ? undefined : new Located(value, this, index);
  }

  /** The value at the place that another has in its own document. Call it on a root. */
  find({ trail }: Located): Located | undefined {
    return trail.reduce<Located | undefined>(
      (holder, { key }) => (typeof key === "string" ? holder?.member(key) : holder?.element(key)),
      this,
    );
  }

  /** An object's members; none for any other value. */
  get members(): Located[] {
    const object: Json = this.value;
    return isObject(object) ? Object.keys(object).map((key) => new Located(object[key] ?? null, this, key)) : [];
  }

  /** A list's elements; none for any other value. */
  get elements(): Located[] {
    const list: Json = this.value;
    return Array.isArray(list) ? list.map((value, index) => new Located(value, this, index)) : [];
  }

  isString(): this is Located<string> {
    return typeof this.value === "string";
  }

  isBoolean(): this is Located<boolean> {
    return typeof this.value === "boolean";
  }

  isList(): this is Located<Json[]> {
    return Array.isArray(this.value);
  }

  isObject(): this is Located<JsonObject> {
    return isObject(this.value);
  }
}
