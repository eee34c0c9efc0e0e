// Tells a card from its look-alikes: settings, schemas, form state, log lines and rows of a list.
import { hasCardKeys, isCardName } from "../../card-shape.ts";
import { asOwnType, fieldsIn, writtenLayout } from "../../code/own-type.ts";
import type { Member, ObjectValue, Value } from "../../code/values.ts";
import { isSdkClient } from "../names/packages.ts";
import type { DeclaredType } from "./card-types.ts";
import { hasCaseForm } from "./sdk-shapes.ts";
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
  /** Whether the function that it stands in is given a card. */
  takesCard: boolean;
}

/** A schema has an object for each field, a mapper states no value, and a form starts with an empty name. */
function statesValues(fields: Member[], uses: Uses): boolean {
  const name = fields.find(({ key }) => key === "name")?.value;
  const isBlank = name?.kind === "scalar" && name.value === "" && !uses.isServed;
  return name?.kind !== "object" && !isBlank && fields.some(({ value }) => value && value.kind !== "unknown");
}

function hasScalar(value: Value | undefined): boolean {
  if (value?.kind === "list") return value.elements.some((element) => hasScalar(element.value));
  return value?.kind === "object" ? value.members.some((member) => hasScalar(member.value)) : value?.kind === "scalar";
}

/** A conversion of another card, or what a client makes up for an agent whose card it does not fetch. */
function standsForOtherCard({ object, uses, takesCard }: Candidate): boolean {
  if (takesCard && !hasScalar(object)) return true;
  return uses.sdkCallees.length > 0 && uses.sdkCallees.every(isSdkClient) && !uses.isPublic;
}

function untypedForm({ object, uses }: Candidate): CardForm | undefined {
  if (uses.sdkCallees.some(({ names }) => names.at(-1) === "fromJSON")) return "fromJSON";
  if (uses.sdkCallees.length > 0) return "sdk";
  if (uses.isServed) return "plain";
  if (uses.isLogged && uses.holders.length === 1) return undefined;
  if (hasCaseForm(object)) return "sdk";
  // The code that takes it in may add the rest.
  const isForOtherFiles = uses.isPublic === true && writtenLayout(asOwnType(object)) === undefined;
  return uses.copies.length > 0 || uses.isArgument || isForOtherFiles ? "own" : "plain";
}

/** None for an object that is no card. */
export function formOf(candidate: Candidate): CardForm | undefined {
  const { object, type, name, uses } = candidate;
  if (standsForOtherCard(candidate)) return undefined;
  if (type?.kind === "sdk") return "sdk";
  const fields = fieldsIn(object, "card");
  const keys = fields.map(({ key }) => key);
  const isNamedCard = isCardName(type?.name ?? name) && keys.length >= FEWEST_FIELDS_BY_NAME && keys.includes("name");
  if (type && isNamedCard) return "own";
  if (!statesValues(fields, uses) || !(isNamedCard || hasCardKeys(keys))) return undefined;

  // `skills` and `capabilities` alone also describe an agent's settings, and the request that saves them.
  const isCertain = hasCardKeys(keys.filter((key) => key !== "skills"));
  if (type) return isCertain || uses.isServed || /card/i.test(type.name) ? "own" : undefined;
  const isPublished = keys.some((key) => key === "url" || key === "version" || key === "protocolVersion");
  return isCertain || isPublished || /card/i.test(name ?? "") ? untypedForm(candidate) : undefined;
}
