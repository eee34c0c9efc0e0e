import type { Located } from "../json/located.ts";
import { schemeTypeFor, type SchemeType } from "../spec/scheme-types.ts";
import { kindOf, vocabularyOf } from "../spec/vocabulary.ts";
import { Entity, entityAt } from "./entity.ts";

export interface OAuthFlow {
  /** `authorizationCode`, `clientCredentials` and so on. */
  name: string;
  /** The member of `flows` that holds it: the flow itself, or the JS SDK's `flow`. */
  member: Located;
  /** Whether it is written as `"flow": { "$case": "clientCredentials", "value": {…} }`. */
  isCase: boolean;
  /** None if the flow is not an object. */
  body: Entity | undefined;
  /** None if `scopes` is no map. */
  scopes: ReadonlySet<string> | undefined;
}

/** One statement of what a scheme is. A dual scheme has two. */
export interface SchemeDefinition {
  type: SchemeType;
  /**
   * - `wrapped`: `{ "httpAuthSecurityScheme": {…} }`, as v1.0 has it
   * - `short`: `{ "http": {…} }`
   * - `case`: `{ "scheme": { "$case": "httpAuthSecurityScheme", "value": {…} } }`, as the JS SDK holds it in memory
   * - `flat`: `{ "type": "http", … }`, as v0.3 has it
   */
  form: "wrapped" | "short" | "case" | "flat";
  /** The member of the scheme that gives the type. */
  member: Located;
  /** None if the wrapper does not hold an object. */
  body: Entity | undefined;
  flows: OAuthFlow[];
}

export interface Scheme {
  name: string;
  entity: Entity<"scheme">;
  /** The v1.0 definitions, however they are misspelled. A valid scheme has one. */
  wrapped: SchemeDefinition[];
  /** The v0.3 `type`, whatever it holds. */
  typeField: Located | undefined;
  /** The v0.3 definition, if `type` names a known type. */
  flat: SchemeDefinition | undefined;
  /** What the scheme means, if that is clear. */
  definition: SchemeDefinition | undefined;
}

/** Reads `{ "$case": name, "value": … }`, the way the JS SDK holds a union in memory. */
function readCase(member: Located): { name: string; value: Located } | undefined {
  const name = member.member("$case");
  const value = member.member("value");
  return name?.isString() && value ? { name: name.value, value } : undefined;
}

function readFlow(member: Located): OAuthFlow[] {
  const asCase = member.key === "flow" ? readCase(member) : undefined;
  const field = vocabularyOf("flows").fieldFor(asCase?.name ?? member.name);
  const kind = kindOf(field?.type);
  if (!field || !kind || member.value === null) return [];
  const body = entityAt(asCase?.value ?? member, kind);
  const scopes = body?.field("scopes");
  const names = scopes?.isObject() ? new Set(Object.keys(scopes.value)) : undefined;
  return [{ name: field.name, member, isCase: asCase !== undefined, body, scopes: names }];
}

function readFlows(body: Entity | undefined): OAuthFlow[] {
  const flows = body?.kind === "oauth2Scheme" ? body.child("flows", "flows") : undefined;
  return flows?.node.members.filter((member) => member.key === "flow" || flows.nameOf(member)).flatMap(readFlow) ?? [];
}

function define(type: SchemeType, form: SchemeDefinition["form"], member: Located, content: Located): SchemeDefinition {
  const body = entityAt(content, type.kind);
  return { type, form, member, body, flows: readFlows(body) };
}

function readWrapper(scheme: Entity<"scheme">, member: Located): SchemeDefinition[] {
  const asCase = member.key === "scheme" ? readCase(member) : undefined;
  const type = schemeTypeFor(asCase?.name ?? member.name);
  if (!type || member.value === null) return [];
  if (asCase) return [define(type, "case", member, asCase.value)];
  if (scheme.vocabulary.fieldFor(member.name)) {
    return scheme.nameOf(member) ? [define(type, "wrapped", member, member)] : [];
  }
  return member.isObject() ? [define(type, "short", member, member)] : [];
}

function readScheme(entity: Entity<"scheme">): Scheme {
  const { node } = entity;
  const { members } = node;
  const wrapped = members.flatMap((member) => readWrapper(entity, member));
  const typeField = members.find(({ name, value }) => name.toLowerCase() === "type" && value !== null);
  const type = typeField?.isString() ? schemeTypeFor(typeField.value) : undefined;
  const flat = typeField && type && define(type, "flat", typeField, node);
  const definition = wrapped.length > 1 ? undefined : (wrapped[0] ?? flat);
  return { name: node.name, entity, wrapped, typeField, flat, definition };
}

export function readSchemes(root: Entity<"card">): Scheme[] {
  const objects = root.field("securitySchemes")?.members.filter((member) => member.isObject()) ?? [];
  return objects.map((object) => readScheme(new Entity(object, "scheme")));
}

export const definitionsOf = ({ wrapped, flat }: Scheme): SchemeDefinition[] => (flat ? [...wrapped, flat] : wrapped);

/** Where an API key goes, under its v1.0 name or its v0.3 one. */
export function keyLocationOf({ body }: SchemeDefinition): Located<string> | undefined {
  return body?.kind === "apiKeyScheme" ? (body.text("location") ?? body.text("in")) : undefined;
}
