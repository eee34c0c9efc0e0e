// Tells a card from its look-alikes: settings, schemas, form state, log lines and rows of a list.
import { hasCardKeys } from "../../card-shape.ts";
import { fieldsIn } from "../../code/own-type.ts";
import type { Member, ObjectValue } from "../../code/values.ts";
import type { DeclaredType } from "./card-types.ts";
import type { Uses } from "../uses/uses.ts";

/** Who decides what the object means. `fromJSON` is the SDK's reader of the wire form. */
export type CardForm = "sdk" | "fromJSON" | "own" | "plain";

/** Fewer fields make a stub, such as `{ name, url } as AgentCard` in a client. */
export const FEWEST_FIELDS = 3;
/** Where only the name of its type or its variable says that an object is a card. */
const FEWEST_FIELDS_BY_NAME = 5;

interface Candidate {
  object: ObjectValue;
  type: DeclaredType | undefined;
  /** Of the variable or function that holds it. */
  name: string | undefined;
  uses: Uses;
}

/** A schema has an object for each field, a mapper states no value, and a form starts with an empty name. */
function statesValues(fields: Member[], uses: Uses): boolean {
  const name = fields.find(({ key }) => key === "name")?.value;
  const isBlank = name?.kind === "scalar" && name.value === "" && !uses.isServed;
  return name?.kind !== "object" && !isBlank && fields.some(({ value }) => value && value.kind !== "unknown");
}

function untypedForm(uses: Uses): CardForm | undefined {
  if (uses.sdkCallees.some(({ names }) => names.at(-1) === "fromJSON")) return "fromJSON";
  if (uses.sdkCallees.length > 0) return "sdk";
  if (uses.isServed) return "plain";
  if (uses.isLogged && uses.holders.length === 1) return undefined;
  // The code that takes it in may add the rest.
  return uses.copies.length > 0 || uses.isArgument ? "own" : "plain";
}

/** None for an object that is no card. */
export function formOf({ object, type, name, uses }: Candidate): CardForm | undefined {
  if (type?.kind === "sdk") return "sdk";
  const fields = fieldsIn(object, "card");
  const keys = fields.map(({ key }) => key);
  const isNamedCard =
    /agent_?card/i.test(type?.name ?? name ?? "") && keys.length >= FEWEST_FIELDS_BY_NAME && keys.includes("name");
  if (type && isNamedCard) return "own";
  if (!statesValues(fields, uses) || !(isNamedCard || hasCardKeys(keys))) return undefined;
  if (!type) return untypedForm(uses);
  // `skills` and `capabilities` alone also describe an agent's settings.
  const isCertain = uses.isServed === true || hasCardKeys(keys.filter((key) => key !== "skills"));
  return isCertain || /card/i.test(type.name) ? "own" : undefined;
}
