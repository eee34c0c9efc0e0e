import type { Located } from "../json/located.ts";
import type { Kind } from "../spec/fields.ts";
import { VENDOR_KEY } from "../spec/vocabulary.ts";
import { nearMiss } from "../text/nearest.ts";
import { fold } from "../text/words.ts";
import type { Card } from "./card.ts";
import type { Entity } from "./entity.ts";

const ENDPOINT_NAMES = ["endpoint", "uri", "address"];
const CARD_ENDPOINT_NAMES = ["a2a", "agent", "api", "base", "endpoint", "server", "service"].flatMap((prefix) => [
  `${prefix}url`,
  `${prefix}endpoint`,
]);
const BINDING_NAMES = ["binding", "protocol", "type"];

/** Names that people use for a field, other than misspellings of it. In folded form. */
const SYNONYMS: Partial<Record<Kind, Record<string, string[]>>> = {
  card: {
    name: ["title", "displayname", "agentname"],
    description: ["summary", "agentdescription"],
    supportedInterfaces: ["interfaces", "agentinterfaces", "supportedprotocols", "supportedtransports"],
    defaultInputModes: ["inputmodes", "supportedinputmodes"],
    defaultOutputModes: ["outputmodes", "supportedoutputmodes"],
    documentationUrl: ["documentation", "docs", "docsurl"],
    iconUrl: ["icon", "logo", "logourl"],
    url: [...ENDPOINT_NAMES, ...CARD_ENDPOINT_NAMES],
    preferredTransport: ["transport", "protocolbinding"],
  },
  capabilities: {
    streaming: ["supportsstreaming"],
    pushNotifications: ["supportspushnotifications"],
    extendedAgentCard: ["supportsauthenticatedextendedcard", "supportsextendedagentcard", "authenticatedextendedcard"],
  },
  scheme: {
    httpAuthSecurityScheme: ["bearer", "basic"],
    oauth2SecurityScheme: ["oauth"],
    openIdConnectSecurityScheme: ["oidc", "openid"],
  },
  // Python spells the key `in_`.
  apiKeyScheme: { location: ["in"] },
  interface: { url: ENDPOINT_NAMES, protocolBinding: BINDING_NAMES, protocolVersion: ["version"] },
  additionalInterface: { url: ENDPOINT_NAMES, transport: BINDING_NAMES },
  provider: { organization: ["name", "org", "company"], url: ["website", "homepage"] },
  extension: { uri: ["url", "id"] },
  skill: {
    id: ["skillid"],
    name: ["title"],
    description: ["summary"],
    tags: ["keywords"],
    inputModes: ["defaultinputmodes"],
    outputModes: ["defaultoutputmodes"],
  },
};

/** The fields that an unknown key may be meant as. Those of v0.3 count where the card uses or needs that layout. */
export function expectedFieldsOf(
  { target, oldInterfaces }: Card,
  { vocabulary }: Entity,
  required: string[],
): string[] {
  const hasOldLayout = target !== "1.0" || oldInterfaces.length > 0;
  return vocabulary.fields
    .filter(({ name, isOld, renamedTo }) => {
      if (isOld) return required.includes(name) || (hasOldLayout && renamedTo === undefined);
      const oldName = vocabulary.oldNameOf(name);
      return oldName === undefined || !required.includes(oldName);
    })
    .map(({ name }) => name);
}

/** Maps a field's v0.3 name to the member that has its v1.0 name: `in` to the member of `{ "location": "header" }`. */
export function newNamesIn(entity: Entity): Map<string, Located> {
  const members = new Map<string, Located>();
  for (const { name, renamedTo } of entity.vocabulary.fields) {
    const member = renamedTo === undefined ? undefined : entity.member(renamedTo);
    if (member && member.value !== null) members.set(name, member);
  }
  return members;
}

/** The field of which a key is a common other name, as `logo` is of `iconUrl`. */
export function fieldWithSynonym(key: string, kind: Kind): string | undefined {
  const written = fold(key);
  return Object.entries(SYNONYMS[kind] ?? {}).find(([, synonyms]) => synonyms.includes(written))?.[0];
}

/** The absent field that an unknown member is probably meant as. */
export function fieldMeantBy(member: Located, kind: Kind, absent: string[]): string | undefined {
  const name = fieldWithSynonym(member.name, kind);
  return name !== undefined && absent.includes(name) ? name : nearMiss(member.name, absent);
}

/** An unknown member that is meant as one of these absent fields. */
export function findMisnamedKey(entity: Entity, absent: string[]): { member: Located; meant: string } | undefined {
  for (const member of entity.node.members) {
    const isUnknown = !entity.vocabulary.fieldFor(member.name) && !VENDOR_KEY.test(member.name);
    const meant = isUnknown ? fieldMeantBy(member, entity.kind, absent) : undefined;
    if (meant !== undefined) return { member, meant };
  }
  return undefined;
}

/** Whether a field is absent because its key is misspelled, which `no-unknown-fields` owns. */
export const isMisspelled = (entity: Entity, name: string): boolean =>
  !entity.member(name) && findMisnamedKey(entity, [name]) !== undefined;
