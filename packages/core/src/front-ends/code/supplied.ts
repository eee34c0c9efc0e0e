// The parts of a card that a serialiser adds. No code writes them, so no fix can edit them.
import type { Place } from "../../contract/place.ts";
import type { Json } from "../../json/value.ts";
import { placeOf } from "../tree/build.ts";
import type { Member, ObjectValue, Value } from "./values.ts";

/** `at` is what a finding about the value marks. */
export function supplied(value: Json, at: Place): Value {
  const place = placeOf(at);
  if (typeof value !== "object" || value === null) return { kind: "scalar", value, place };
  if (Array.isArray(value)) {
    return { kind: "list", elements: value.map((item) => ({ value: supplied(item, at) })), isOpen: false, place };
  }
  const members = Object.entries(value).map(([key, member]) => suppliedMember(key, member, at));
  return { kind: "object", members, isOpen: false, head: place.range, keyForm: "bare", isTyped: true, place };
}

export const suppliedMember = (key: string, value: Json, at: Place): Member => ({ key, value: supplied(value, at) });

/** An object that holds a written value under one key. */
export const wrapped = (key: string, value: Value): ObjectValue => ({
  kind: "object",
  members: [{ key, value }],
  isOpen: false,
  head: value.kind === "object" ? value.head : undefined,
  keyForm: "bare",
  isTyped: true,
  place: value.place,
});
