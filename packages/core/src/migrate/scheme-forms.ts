import { copyOf, objectOf, type Fragment, type FragmentObject } from "../edit/edits.ts";
import type { Located } from "../json/located.ts";
import { isEmpty, isObject, isSameJson, type Json } from "../json/value.ts";
import { oncePerCard, type Card } from "../model/card.ts";
import type { SchemeDefinition, OAuthFlow, Scheme } from "../model/schemes.ts";
import type { CardLayout } from "../spec/versions.ts";
import { flowSchemesOf } from "./splits.ts";

/** A definition's members, without `type`. */
export function contentOf({ body, form, member }: SchemeDefinition): Located[] {
  return body?.node.members.filter(({ key }) => form !== "flat" || key !== member.key) ?? [];
}

/** The members that the specification defines for the scheme's type. */
export function knownContentOf(definition: SchemeDefinition): Located[] {
  return contentOf(definition).filter((member) => definition.body?.nameOf(member));
}

/** The one flow that a copy of a split scheme holds. */
interface FlowChoice {
  flow: OAuthFlow;
  /** Whether to keep the keys of `flows` that are no flow, such as `"x-note"`. */
  keepsStrays: boolean;
}

function chosenFlowOnly(flows: Located, definition: SchemeDefinition, { flow, keepsStrays }: FlowChoice): Fragment {
  const otherFlows = new Set(definition.flows.map(({ member }) => member.key));
  return copyOf(flows.members.filter(({ key }) => key === flow.member.key || (keepsStrays && !otherFlows.has(key))));
}

/** Copies members of a definition, in the given layout, and with one of its flows where it is split. */
export function bodyOf(
  definition: SchemeDefinition,
  members: Located[],
  layout: CardLayout,
  choice?: FlowChoice,
): FragmentObject {
  const { body } = definition;
  const [from, to] = layout === "1.0" ? ["in", "location"] : ["location", "in"];
  return objectOf(
    members.map((member) => {
      const name = body?.nameOf(member);
      if (name === from && !body?.member(to)) return [to, member];
      return [member.name, name === "flows" && choice ? chosenFlowOnly(member, definition, choice) : member];
    }),
  );
}

/** A flow's fields without their defaults, which SDKs write out in one half and not in the other. */
function statedIn({ member: { value } }: OAuthFlow, ignored: string | undefined): Json {
  if (!isObject(value)) return value;
  const entries = Object.entries(value).filter(([key, field]) => key !== ignored && field !== false && !isEmpty(field));
  return Object.fromEntries(entries);
}

/** v0.3 cannot say `pkceRequired`, so its flow need not repeat it. */
function isSameFlow(old: OAuthFlow, current: OAuthFlow): boolean {
  const ignored = old.body?.member("pkceRequired") ? undefined : "pkceRequired";
  return old.name === current.name && isSameJson(statedIn(old, ignored), statedIn(current, ignored));
}

const schemesByName = oncePerCard((card) => new Map(card.schemes.map((scheme) => [scheme.name, scheme])));

function flowsAgree(card: Card, scheme: Scheme, flat: SchemeDefinition): boolean {
  const flowsIn = (name: string) => schemesByName(card).get(name)?.wrapped[0]?.flows ?? [];
  return flowSchemesOf(scheme, flat.flows).every(({ name, flow }) =>
    [...flowsIn(scheme.name), ...flowsIn(name)].some((other) => isSameFlow(flow, other)),
  );
}

/** The wrapper's member for the same field as a member of the v0.3 half, such as `location` for `in`, if it is set. */
export function counterpartOf(
  member: Located,
  flat: SchemeDefinition,
  { body }: SchemeDefinition,
): Located | undefined {
  const name = flat.body?.nameOf(member) ?? member.name;
  const counterpart = name === "in" ? (body?.member("location") ?? body?.member("in")) : body?.member(name);
  return counterpart?.value === null || counterpart?.value === "" ? undefined : counterpart;
}

/** The member of a scheme's v0.3 half that its v1.0 half contradicts. */
export function findDisagreement(
  card: Card,
  scheme: Scheme,
  flat: SchemeDefinition,
  wrapped: SchemeDefinition,
): Located | undefined {
  if (flat.type !== wrapped.type) return flat.member;
  return knownContentOf(flat).find((member) => {
    const counterpart = counterpartOf(member, flat, wrapped);
    if (!counterpart || isEmpty(member.value) || isSameJson(member.value, counterpart.value)) return false;
    const name = flat.body?.nameOf(member);
    if (name === "flows") return flat.flows.length !== member.members.length || !flowsAgree(card, scheme, flat);
    // HTTP authentication schemes are not case-sensitive.
    const ignoresCase = name === "scheme" && member.isString() && counterpart.isString();
    return !ignoresCase || member.value.toLowerCase() !== counterpart.value.toLowerCase();
  });
}
