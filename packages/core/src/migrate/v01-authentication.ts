import { addMember, objectOf, rename, set, suggest, type Fragment, type Suggestion } from "../edit/edits.ts";
import type { Located } from "../json/located.ts";
import { isEmpty } from "../json/value.ts";
import type { Card } from "../model/card.ts";
import { effectiveRequirements } from "../model/requirements.ts";
import { fold } from "../text/words.ts";

const NAMING_KEY = /^(?:schemes?|methods?|type)$/i;
const NO_SCHEME = /^(?:none|public|anonymous|open|noauth|)$/;
const REAL_SCHEME = /^(?:http)?(?:bearer|basic|digest|jwt)|apikey|oauth|openid|oidc|mtls|mutualtls/;

/** `"bearer": {}`, but not `"bearer": false`. */
const isSchemeKey = (member: Located): boolean =>
  REAL_SCHEME.test(fold(member.name)) && (member.isObject() || member.isList() || member.value === true);

/** The schemes that are named, as in `{ "schemes": ["Bearer", { "type": "apiKey" }] }` or `{ "bearer": {} }`. */
function schemeNamesIn(node: Located): string[] {
  if (node.isString()) return [node.value];
  const holders = node.members.filter(
    (member) => NAMING_KEY.test(member.name) || (NAMING_KEY.test(node.name) && member.isObject()),
  );
  const keys = node.members.filter(isSchemeKey).map(({ name }) => name);
  return [...keys, ...[...node.elements, ...holders].flatMap(schemeNamesIn)];
}

const isNoScheme = (name: string): boolean => NO_SCHEME.test(fold(name));

/** True of `{ "schemes": ["public"], "credentials": null }`, and false once there is any text of the user's. */
export function declaresNothing(node: Located): boolean {
  if (node.isString()) return isNoScheme(node.value);
  const isBlankMember = (member: Located) =>
    NAMING_KEY.test(member.name)
      ? declaresNothing(member)
      : isEmpty(member.value) || (member.name === "required" && member.value === false);
  if (node.isObject()) return !node.members.some(isSchemeKey) && node.members.every(isBlankMember);
  return node.isList() ? node.elements.every(declaresNothing) : node.value === null || node.value === false;
}

/** A scheme that callers need, and that only `authentication` tells of, so that every client reads the card as open. */
export function findUnreadScheme(card: Card): { field: Located; scheme: string } | undefined {
  const field = card.root.field("authentication");
  if (!field || card.securities.some((security) => effectiveRequirements(security).length > 0)) return undefined;
  const names = schemeNamesIn(field);
  const isOptional = field.member("required")?.value === false || names.some(isNoScheme);
  const real = isOptional ? undefined : names.find((name) => REAL_SCHEME.test(fold(name)));
  return real === undefined ? undefined : { field, scheme: real };
}

/** Only Bearer and Basic need no more facts than v0.1 holds. */
export function suggestSchemes({ root, target }: Card, authentication: Located): Suggestion[] {
  const declared = authentication.member("schemes")?.elements ?? [];
  const names = declared.flatMap((name) => (name.isString() && /^(bearer|basic)$/i.test(name.value) ? name.value : []));
  const isTaken = ["securitySchemes", "securityRequirements", "security"].some((name) => root.member(name));
  if (isTaken || names.length === 0 || names.length < declared.length) return [];

  // Security is written in the layout of the endpoints, and moves with them.
  const isOld = target !== "1.0" || root.field("url") !== undefined;
  const formOf = (scheme: string): Fragment =>
    isOld ? { type: "http", scheme } : { httpAuthSecurityScheme: { scheme } };
  const schemes = objectOf(names.map((scheme) => [scheme.toLowerCase(), formOf(scheme)]));
  const requirements = Object.keys(schemes).map((name): Fragment =>
    isOld ? { [name]: [] } : { schemes: { [name]: { list: [] } } },
  );
  const key = isOld ? "security" : "securityRequirements";
  return [
    suggest(
      `Replace it with "securitySchemes" and "${key}".`,
      rename(authentication, "securitySchemes"),
      set(authentication, schemes),
      addMember(root.node, key, requirements, authentication),
    ),
  ];
}
