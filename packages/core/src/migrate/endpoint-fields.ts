import type { Located } from "../json/located.ts";
import type { Card } from "../model/card.ts";
import { findMisnamedKey } from "../model/misnamed-keys.ts";
import { coreBinding, DEFAULT_BINDING } from "../spec/bindings.ts";
import { majorMinor, UNDECLARED_VERSION } from "../spec/versions.ts";

export const ENDPOINT_FIELDS = ["url", "preferredTransport", "additionalInterfaces", "protocolVersion"] as const;

const DEFAULTS = {
  preferredTransport: { read: coreBinding, assumed: DEFAULT_BINDING },
  protocolVersion: { read: majorMinor, assumed: UNDECLARED_VERSION },
};

/** The top-level v0.3 fields that `supportedInterfaces` replaces. */
export function endpointFieldsOf({ root }: Card): Located[] {
  return ENDPOINT_FIELDS.map((name) => root.field(name)).filter((field) => field !== undefined);
}

/** The Major.Minor of the top-level `protocolVersion`. */
export function declaredVersionOf({ root }: Card): string | undefined {
  const declared = root.text("protocolVersion");
  return declared && majorMinor(declared.value);
}

function findUnreadable({ root }: Card): string | undefined {
  for (const name of [...ENDPOINT_FIELDS, "supportedInterfaces"] as const) {
    const field = root.field(name);
    if (!field) continue;
    if (root.isRespelled(name)) return `"${name}" is there under two spellings`;
    const isReadable = name.endsWith("Interfaces")
      ? field.isList() && field.elements.every((element) => element.isObject())
      : field.isString();
    if (!isReadable) return `"${name}" holds a value of the wrong type, which must be fixed first`;
  }
  return undefined;
}

/** A misspelled key whose value contradicts the default that a new interface would get. */
function findMisspelled({ root, interfaces }: Card, name: keyof typeof DEFAULTS): string | undefined {
  if (interfaces.length > 0 || root.member(name)) return undefined;
  const { read, assumed } = DEFAULTS[name];
  const member = findMisnamedKey(root, [name])?.member;
  if (!member?.isString() || (read(member.value) ?? assumed) === assumed) return undefined;
  return `"${member.name}" may be meant as "${name}": rename it, or remove it`;
}

function findVersionObstacle(card: Card): string | undefined {
  const isUnreadable = card.root.text("protocolVersion") && declaredVersionOf(card) === undefined;
  return isUnreadable ? `no A2A version can be read from "protocolVersion"` : findMisspelled(card, "protocolVersion");
}

/** Why the old fields do not say for certain how the agent is called. */
export function findEndpointObstacle(card: Card, { needsVersion }: { needsVersion: boolean }): string | undefined {
  const versionObstacle = needsVersion ? findVersionObstacle(card) : undefined;
  return versionObstacle ?? findUnreadable(card) ?? findMisspelled(card, "preferredTransport");
}
