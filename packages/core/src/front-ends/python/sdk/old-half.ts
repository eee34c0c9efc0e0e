// The server of 1.x merges the fields of v0.3 into a card that has a 0.3 interface: see its `agent_card_to_dict`.
import { SCHEME_TYPES } from "../../../spec/scheme-types.ts";
import { majorMinor } from "../../../spec/versions.ts";
import type { EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import type { CodeCard } from "../../code/language.ts";
import type { Member, ObjectValue, Value } from "../../code/values.ts";
import { lastNameOf } from "../../tree/navigate.ts";

type Convert = (value: Value) => Value;

/** What is taken out of an unknown value is unknown. */
function fieldOf(owner: Value | undefined, key: string): Value | undefined {
  if (owner?.kind !== "object") return owner?.kind === "unknown" ? owner : undefined;
  const value = owner.members.find((member) => member.key === key)?.value;
  return value ?? (owner.isOpen ? { kind: "unknown", place: owner.place } : undefined);
}

/** They have no ranges, so that no fix adds or removes one. */
const supplied = (fields: Record<string, Value | undefined>): Member[] =>
  Object.entries(fields).flatMap(([key, value]) => (value ? { key, value } : []));

const withFields = (object: ObjectValue, fields: Record<string, Value | undefined>): ObjectValue => ({
  ...object,
  members: [...object.members, ...supplied(fields)],
});

function mapEntries(container: Value, convert: Convert): Value {
  if (container.kind === "list") {
    return { ...container, elements: container.elements.map((each) => ({ ...each, value: convert(each.value) })) };
  }
  if (container.kind !== "object") return container;
  return {
    ...container,
    members: container.members.map((each) => ({ ...each, value: each.value && convert(each.value) })),
  };
}

const mapField = (object: ObjectValue, key: string, convert: Convert): ObjectValue => ({
  ...object,
  members: object.members.map((each) =>
    each.key === key && each.value ? { ...each, value: mapEntries(each.value, convert) } : each,
  ),
});

function withOldSecurity(owner: ObjectValue): ObjectValue {
  const toScopes: Convert = (list) =>
    fieldOf(list, "list") ?? { kind: "list", elements: [], isOpen: false, place: list.place };
  const toOld: Convert = (requirement) => mapEntries(fieldOf(requirement, "schemes") ?? requirement, toScopes);
  const requirements = fieldOf(owner, "securityRequirements");
  return withFields(owner, { security: requirements && mapEntries(requirements, toOld) });
}

function withFlatScheme(scheme: Value): Value {
  if (scheme.kind !== "object") return scheme;
  const type = SCHEME_TYPES.find(({ wrapper }) => fieldOf(scheme, wrapper));
  const inner = type && fieldOf(scheme, type.wrapper);
  if (!type || inner?.kind !== "object") return { ...scheme, isOpen: true };
  const fields = inner.members.map(({ key, value }): [string, Value | undefined] => [
    key === "location" ? "in" : key,
    value,
  ]);
  const flat = withFields(scheme, {
    type: { kind: "scalar", value: type.name, place: inner.place },
    ...Object.fromEntries(fields),
  });
  return { ...flat, isOpen: scheme.isOpen || inner.isOpen };
}

function isOldInterface(entry: Value): entry is ObjectValue {
  const version = fieldOf(entry, "protocolVersion");
  return version?.kind === "scalar" && majorMinor(String(version.value)) === "0.3";
}

function toOldInterface(entry: ObjectValue): Value {
  const members = supplied({ url: fieldOf(entry, "url"), transport: fieldOf(entry, "protocolBinding") });
  return { ...entry, members, brackets: undefined };
}

/** A route of the project's own that sends the message adds nothing. */
export function asServedBySdk1(root: ObjectValue, { uses }: EvaluatedRecord): CodeCard {
  const interfaces = fieldOf(root, "supportedInterfaces");
  const [main, ...others] =
    interfaces?.kind === "list" ? interfaces.elements.map(({ value }) => value).filter(isOldInterface) : [];
  const isSentAsItIs =
    uses.handedTo("serves").length === 0 &&
    uses.handedTo("sends").some(({ node }) => node.kind === "call" && lastNameOf(node.callee)?.startsWith("MessageTo"));
  if (!main || isSentAsItIs) return { root, layout: "1.0" };

  const flag = fieldOf(fieldOf(root, "capabilities"), "extendedAgentCard");
  const elements = others.map((entry) => ({ value: toOldInterface(entry) }));
  const withEndpoints = withFields(root, {
    url: fieldOf(main, "url"),
    preferredTransport: fieldOf(main, "protocolBinding"),
    protocolVersion: fieldOf(main, "protocolVersion"),
    additionalInterfaces: others[0] && { kind: "list", elements, isOpen: false, place: others[0].place },
    supportsAuthenticatedExtendedCard: flag?.kind === "scalar" && !flag.value ? undefined : flag,
  });
  const withSchemes = mapField(withOldSecurity(withEndpoints), "securitySchemes", withFlatScheme);
  return {
    root: mapField(withSchemes, "skills", (skill) => (skill.kind === "object" ? withOldSecurity(skill) : skill)),
    layout: "dual",
  };
}
