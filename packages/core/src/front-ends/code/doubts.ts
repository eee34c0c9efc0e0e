// A value that is written out is checked as written. Where unseen code gets the card, or a copy of it sets a field, only
// what such code plausibly fills in is doubted: a missing field, a blank, an empty list and a local address.
import { parseAddress } from "../../model/address.ts";
import { classifyHost } from "../../model/hosts.ts";
import { fold } from "../../text/words.ts";
import { overridesIn } from "../analysis/dependents.ts";
import type { ObjectValue, Value } from "./values.ts";

const INTERFACE_LISTS = ["supportedinterfaces", "additionalinterfaces"];

const usesOf = ({ origin }: Value) => (origin?.kind === "list" || origin?.kind === "record" ? origin.uses : undefined);

function isPlaceholder(value: Value, key: string): boolean {
  const parts = value.kind === "unknown" ? value.parts : undefined;
  const text = value.kind === "scalar" ? (value.value ?? "") : parts?.map((part) => part.text ?? "1").join("");
  if (typeof text !== "string" || text === "" || key !== "url") return text === "";
  const address = parseAddress(text);
  return text.startsWith("/") || (address !== undefined && classifyHost(address) === "loopback");
}

function doubted(value: Value, key: string, isFilled: boolean): Value {
  const mayBeFilled = isFilled || usesOf(value)?.escape !== undefined;
  if (value.kind === "object") return doubtedObject(value, mayBeFilled, INTERFACE_LISTS.includes(key));
  if (value.kind === "list") {
    const elements = value.elements.map((element) => ({ ...element, value: doubted(element.value, key, mayBeFilled) }));
    return { ...value, elements, isOpen: value.isOpen || (mayBeFilled && elements.length === 0) };
  }
  if (!mayBeFilled || !isPlaceholder(value, key)) return value;
  const { place, origin, parts = [{ text: value.kind === "scalar" ? String(value.value) : undefined, place }] } = value;
  return {
    kind: "unknown",
    place,
    origin,
    alternatives: [parts, ...((value.kind === "unknown" ? value.alternatives : undefined) ?? [])],
  };
}

function doubtedObject(object: ObjectValue, isFilled: boolean, mayGainFields: boolean): ObjectValue {
  const uses = usesOf(object);
  const overrides = [
    ...(uses?.copies.flatMap(overridesIn) ?? []),
    ...(uses?.changes.filter(({ isOnCopy }) => isOnCopy) ?? []),
  ];
  const keys = new Set(overrides.flatMap(({ key }) => (key === undefined ? [] : fold(key))));
  const mayBeAny = isFilled || overrides.some(({ key }) => key === undefined);
  const members = object.members.map((member) => {
    const key = fold(member.writtenKey ?? member.key);
    const isSet = keys.delete(key) || mayBeAny || (uses?.isPartial ?? false);
    return { ...member, value: member.value && doubted(member.value, fold(member.key), isSet) };
  });
  return { ...object, members, isOpen: object.isOpen || keys.size > 0 || (mayBeAny && mayGainFields) };
}

export const withDoubts = (root: ObjectValue): ObjectValue =>
  doubtedObject(root, usesOf(root)?.escape !== undefined, true);
