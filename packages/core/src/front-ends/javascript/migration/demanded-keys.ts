import { FIELDS, type Field, type Kind } from "../../../spec/fields.ts";
import type { ListValue, ObjectValue, Value } from "../../code/values.ts";
import { demandedKeysOf, memberNamed } from "../cards/sdk-shapes.ts";
import { Obstacle, type Rewrite } from "./rewrite.ts";

function unreadable(value: Value | undefined, what: string): Obstacle {
  const isKnown = value === undefined || value.kind === "scalar" || (value.kind !== "unknown" && !value.isOpen);
  return new Obstacle(
    isKnown ? `${what} does not have the form that SDK 0.x asks for` : `${what} is only known at run time`,
  );
}

/** An object whose keys are all known. */
export function knownObject(value: Value | undefined, what: string): ObjectValue {
  if (value?.kind !== "object" || value.isOpen) throw unreadable(value, what);
  return value;
}

export function knownList(value: Value | undefined, what: string): ListValue {
  if (value?.kind !== "list" || value.isOpen) throw unreadable(value, what);
  return value;
}

/** What 1.x takes for a field that is not set. */
function emptyValueOf({ type }: Field, rewrite: Rewrite, isConstant: boolean): string {
  if (type === "string" || type === "url") return rewrite.quote("");
  if (type === "boolean") return "false";
  if (type === "data" || "object" in type) return "undefined";
  // Under `as const`, a bare `[]` would be read-only.
  return "map" in type ? "{}" : isConstant ? "[] as never[]" : "[]";
}

interface Completion {
  kind: Kind;
  what: string;
  /** The keys that the migration gives the object in another way. */
  given?: readonly string[];
}

/** Adds the optional fields that the compiler demands, empty. A missing required field is left to the rules. */
export function addDemandedKeys(object: ObjectValue, { kind, what, given = [] }: Completion, rewrite: Rewrite): void {
  const demanded = demandedKeysOf(kind).filter((key) => !given.includes(key));
  for (const [key, field] of Object.entries<Field>(FIELDS[kind])) {
    const member = memberNamed(object, key);
    if (!demanded.includes(key) || field.presence === "required" || member?.value) continue;
    if (member && emptyValueOf(field, rewrite, false) === "undefined") continue;
    const node = member ? rewrite.propertyOf(member) : rewrite.literalOf(object, what);
    const empty = emptyValueOf(field, rewrite, rewrite.annotationsOn(node).includes("const"));
    if (node.type === "ObjectProperty") rewrite.replace(node, rewrite.entry(key, empty));
    else rewrite.add(node, key, empty);
  }
}
