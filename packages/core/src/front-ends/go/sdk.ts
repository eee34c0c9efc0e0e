// a2a-go: what its structs are served as. Nothing is checked there, and an omitted field has Go's zero value.
import type { Observation } from "../../contract/front-end.ts";
import type { TextFile } from "../../contract/place.ts";
import { spliceCode } from "../../edit/edits.ts";
import type { SdkNames } from "../analysis/dialect.ts";
import { entryFor, valueNodeOf, type Entry, type EvaluatedRecord } from "../analysis/values/evaluated.ts";
import type { CodeCard } from "../code/language.ts";
import { readTypedCard, type SdkClass, type TypedSdk } from "../code/typed-sdk.ts";
import type { WireBuilder } from "../code/wire.ts";
import { placeOf } from "../tree/build.ts";
import { codeAt } from "../tree/navigate.ts";

/** Captures the major version, which 0.x lacks, and the name. */
const SDK_NAME = /^github\.com\/a2aproject\/a2a-go\/(v\d+\/)?a2a\.(\w+)$/;

const spell = (field: string): string =>
  field.replace(/^(?:url|uri|id|pkce|.)|Url$|Id(?=Connect)/g, (part) => part.toUpperCase());

const CARD = {
  name: "",
  description: "",
  version: "",
  capabilities: {},
  defaultInputModes: null,
  defaultOutputModes: null,
  skills: null,
};

const SHARED_CLASSES: Record<string, SdkClass> = {
  AgentProvider: { kind: "provider", renamed: { Org: "organization" }, defaults: { organization: "", url: "" } },
  AgentCapabilities: { kind: "capabilities" },
  AgentExtension: { kind: "extension" },
  AgentSkill: { kind: "skill", defaults: { id: "", name: "", description: "", tags: null } },
  AgentCardSignature: { kind: "signature", defaults: { protected: "", signature: "" } },
  HTTPAuthSecurityScheme: { kind: "httpScheme", defaults: { scheme: "" } },
  OAuth2SecurityScheme: { kind: "oauth2Scheme" },
  OpenIDConnectSecurityScheme: { kind: "openIdConnectScheme", defaults: { openIdConnectUrl: "" } },
  MutualTLSSecurityScheme: { kind: "mtlsScheme" },
  AuthorizationCodeOAuthFlow: {
    kind: "authorizationCodeFlow",
    defaults: { authorizationUrl: "", tokenUrl: "", scopes: null },
  },
  ClientCredentialsOAuthFlow: { kind: "clientCredentialsFlow", defaults: { tokenUrl: "", scopes: null } },
  ImplicitOAuthFlow: { kind: "implicitFlow", defaults: { authorizationUrl: "", scopes: null } },
  PasswordOAuthFlow: { kind: "passwordFlow", defaults: { tokenUrl: "", scopes: null } },
};

const OLD_SDK: TypedSdk = {
  name: "a2a-go 0.x",
  layout: "0.3",
  spell,
  omitsEmpty: true,
  classes: {
    ...SHARED_CLASSES,
    AgentCard: { kind: "card", defaults: { ...CARD, url: "", protocolVersion: "" } },
    AgentInterface: { kind: "additionalInterface", defaults: { transport: "", url: "" } },
    APIKeySecurityScheme: { kind: "apiKeyScheme", defaults: { in: "", name: "" } },
    OAuthFlows: { kind: "flows" },
  },
};

const NEW_SDK: TypedSdk = {
  name: "a2a-go v2",
  layout: "1.0",
  spell,
  omitsEmpty: true,
  classes: {
    ...SHARED_CLASSES,
    AgentCard: { kind: "card", defaults: { ...CARD, supportedInterfaces: null } },
    AgentInterface: { kind: "interface", defaults: { url: "", protocolBinding: "", protocolVersion: "" } },
    NewAgentInterface: {
      kind: "interface",
      parameters: "url protocolBinding",
      defaults: { url: "", protocolBinding: "", protocolVersion: "1.0" },
    },
    APIKeySecurityScheme: { kind: "apiKeyScheme", defaults: { location: "", name: "" } },
    DeviceCodeOAuthFlow: {
      kind: "deviceCodeFlow",
      defaults: { deviceAuthorizationUrl: "", tokenUrl: "", scopes: null },
    },
  },
};

const BINDINGS = new Map([
  ["TransportProtocolJSONRPC", "JSONRPC"],
  ["TransportProtocolGRPC", "GRPC"],
  ["TransportProtocolHTTPJSON", "HTTP+JSON"],
]);

function constantAt(path: string): string | undefined {
  if (/a2a-go\/.*a2asrv\.WellKnownAgentCardPath$/.test(path)) return "/.well-known/agent-card.json";
  if (/a2a-go\/.*a2av0\.Version$/.test(path)) return "0.3";
  const [, major, name = ""] = SDK_NAME.exec(path) ?? [];
  if (name === "Version") return major ? "1.0" : "0.3.0";
  return BINDINGS.get(name) ?? /^APIKeySecurityScheme(?:In|Location)(\w+)$/.exec(name)?.[1]?.toLowerCase();
}

const nameIn = (path: string): string => SDK_NAME.exec(path)?.[2] ?? "";

export const GO_SDK: SdkNames = {
  has: (path) =>
    constantAt(path) !== undefined || [OLD_SDK, NEW_SDK].some(({ classes }) => Object.hasOwn(classes, nameIn(path))),
  isCard: (path) => nameIn(path) === "AgentCard",
  isDataClass: (path) => nameIn(path) === "NewAgentInterface",
  constant(path) {
    const value = constantAt(path);
    return value === undefined ? undefined : { value };
  },
};

/** v2 tells schemes and flows apart by their types, among which it knows no pointer. */
function findPointers(card: EvaluatedRecord, linted: TextFile): Observation[] {
  const schemes = entryFor(card, "securitySchemes")?.value;
  const withFlows = (scheme: Entry) => [
    scheme,
    scheme.value.kind === "record" ? entryFor(scheme.value, "flows") : undefined,
  ];
  return (schemes?.kind === "record" ? schemes.entries.flatMap(withFlows) : []).flatMap((entry): Observation[] => {
    if (entry?.value.kind !== "record" || entry.value.type?.path === undefined) return [];
    const written = entry.node && valueNodeOf(entry.node);
    if (written && codeAt(written).startsWith("*")) return [];
    const pointer = [written, entry.value.node.parent].find(
      (node) => node?.kind === "cast" && codeAt(node).startsWith("&"),
    );
    if (!pointer) return [];
    const [start] = pointer.range;
    const isFixable = pointer === written && pointer.file === linted;
    const fix = isFixable ? [spliceCode({ range: [start, start + 1], text: "" })] : undefined;
    return [{ kind: "pointerToStruct", place: placeOf(pointer), data: { class: entry.value.type.name }, fix }];
  });
}

export function readSdkCard(card: EvaluatedRecord, path: string, wire: WireBuilder): CodeCard {
  // The alphas of 1.0 had the path of 0.x.
  const isNew = SDK_NAME.exec(path)?.[1] !== undefined || entryFor(card, "supportedInterfaces") !== undefined;
  const read = readTypedCard(card, isNew ? NEW_SDK : OLD_SDK, wire);
  return isNew ? { ...read, observations: findPointers(card, wire.linted) } : read;
}
