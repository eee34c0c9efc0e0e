import { SCHEME_TYPES, type SchemeType } from "../../../spec/scheme-types.ts";
import { fold } from "../../../text/words.ts";
import { asWritten, entryFor, type Evaluated, type EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import { CLASS_NAMES, OLD_MTLS_CLASS, sdkClassOf } from "./classes.ts";

const TELLING_FIELDS: Record<SchemeType["name"], string[]> = {
  apiKey: ["in", "name"],
  http: ["scheme"],
  oauth2: ["flows"],
  openIdConnect: ["openIdConnectUrl"],
  mutualTLS: [],
};

export function schemeTypeOfClass(object: EvaluatedRecord): SchemeType | undefined {
  const name = sdkClassOf(object);
  return SCHEME_TYPES.find(
    ({ kind }) => CLASS_NAMES[kind] === (name === OLD_MTLS_CLASS ? CLASS_NAMES.mtlsScheme : name),
  );
}

/** What `SecurityScheme(x)` and `SecurityScheme(root=x)` hold. In 0.x the wrapper is optional. */
export function unwrapOldScheme(value: Evaluated): Evaluated | undefined {
  if (value.kind !== "record" || sdkClassOf(value) !== CLASS_NAMES.scheme) return undefined;
  return (value.positional[0] ?? entryFor(value, "root"))?.value;
}

/** The class that 0.x makes of a scheme. Of a dict without `type` it makes the first that fits, and mutual TLS fits all. */
export function oldSchemeTypeOf(object: EvaluatedRecord): SchemeType | undefined {
  const ofClass = schemeTypeOfClass(object);
  if (ofClass || (object.type && sdkClassOf(object) !== CLASS_NAMES.scheme) || object.isOpen) return ofClass;
  const stated = entryFor(object, "type")?.value;
  const type = stated && asWritten(stated);
  if (type) return SCHEME_TYPES.find(({ name }) => type.kind === "scalar" && name === type.value);
  return SCHEME_TYPES.find(({ name }) => TELLING_FIELDS[name].every((field) => entryFor(object, field)));
}

/** Whether a scheme that was meant to be something else ends up as mutual TLS. */
export const fallsToMutualTls = (object: EvaluatedRecord): boolean =>
  oldSchemeTypeOf(object)?.name === "mutualTLS" &&
  !schemeTypeOfClass(object) &&
  !entryFor(object, "type") &&
  object.entries.some(({ key }) => fold(key) !== "description");
