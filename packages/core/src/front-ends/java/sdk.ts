// The classes of a2a-java. A builder's methods are the wire names.
import type { Observation } from "../../contract/front-end.ts";
import type { SdkNames } from "../analysis/dialect.ts";
import type { EvaluatedRecord } from "../analysis/values/evaluated.ts";
import type { CodeCard } from "../code/language.ts";
import { readTypedCard, type SdkClass, type TypedSdk } from "../code/typed-sdk.ts";
import type { ObjectValue } from "../code/values.ts";
import type { WireBuilder } from "../code/wire.ts";
import { placeOf } from "../tree/build.ts";
import { codeAt } from "../tree/navigate.ts";

export const SDK_PACKAGE = /^(?:io\.a2a|org\.a2aproject\.sdk(?:\.compat03)?)\.spec\b/;

/** `new AgentInterface(binding, url, "0.3")` compiles. */
function versionAsTenant({ members }: ObjectValue, { positional }: EvaluatedRecord): Observation[] {
  const tenant = members.find(({ key }) => key === "tenant")?.value;
  const version = tenant?.kind === "scalar" && positional.length === 3 ? String(tenant.value) : "";
  const place = positional[2]?.node;
  return place && /^[01]\.\d+(?:\.\d+)?$/.test(version)
    ? [{ kind: "versionAsTenant", place: placeOf(place), data: { version } }]
    : [];
}

/** What 0.x and 1.x have alike. In 0.x a scheme's constructor may take its `type` last. */
const PARTS: Record<string, SdkClass> = {
  AgentProvider: { kind: "provider", parameters: "organization url" },
  AgentExtension: { kind: "extension", parameters: "description params required uri" },
  AgentCardSignature: {
    kind: "signature",
    renamed: { protectedHeader: "protected" },
    parameters: "header protected signature",
  },
  HTTPAuthSecurityScheme: { kind: "httpScheme", parameters: "bearerFormat scheme description" },
  OAuth2SecurityScheme: { kind: "oauth2Scheme", parameters: "flows description oauth2MetadataUrl" },
  OpenIdConnectSecurityScheme: {
    kind: "openIdConnectScheme",
    parameters: "openIdConnectUrl description",
  },
  MutualTLSSecurityScheme: { kind: "mtlsScheme", parameters: "description" },
  AuthorizationCodeOAuthFlow: {
    kind: "authorizationCodeFlow",
    parameters: "authorizationUrl refreshUrl scopes tokenUrl pkceRequired",
  },
  ClientCredentialsOAuthFlow: {
    kind: "clientCredentialsFlow",
    parameters: "refreshUrl scopes tokenUrl",
  },
};

const SKILL = "id name description tags examples inputModes outputModes";
const CONTENT = "provider version documentationUrl capabilities defaultInputModes defaultOutputModes skills";
const spell = (field: string) => field;

const OLD: TypedSdk = {
  name: "a2a-java 0.x",
  layout: "0.3",
  spell,
  classes: {
    AgentCard: {
      kind: "card",
      parameters: `name description url ${CONTENT} supportsAuthenticatedExtendedCard securitySchemes security iconUrl additionalInterfaces preferredTransport protocolVersion signatures`,
      defaults: { protocolVersion: "0.3.0", preferredTransport: "JSONRPC" },
      fillsBlanks: ["protocolVersion", "preferredTransport"],
    },
    AgentInterface: { kind: "additionalInterface", parameters: "transport url" },
    AgentCapabilities: {
      kind: "capabilities",
      parameters: "streaming pushNotifications stateTransitionHistory extensions",
    },
    AgentSkill: { kind: "skill", parameters: `${SKILL} security` },
    APIKeySecurityScheme: { kind: "apiKeyScheme", parameters: "in name description" },
    OAuthFlows: { kind: "flows", parameters: "authorizationCode clientCredentials implicit password" },
    ImplicitOAuthFlow: { kind: "implicitFlow", parameters: "authorizationUrl refreshUrl scopes" },
    PasswordOAuthFlow: { kind: "passwordFlow", parameters: "refreshUrl scopes tokenUrl" },
    ...PARTS,
  },
};

/** 1.x keeps the classes of 0.3 under these names. */
const COMPATIBLE: TypedSdk = {
  ...OLD,
  name: "a2a-java's 0.3 layer",
  classes: Object.fromEntries(Object.entries(OLD.classes).map(([name, sdkClass]) => [`${name}_v0_3`, sdkClass])),
};

const CURRENT: TypedSdk = {
  name: "a2a-java 1.x",
  layout: "1.0",
  spell,
  classes: {
    AgentCard: {
      kind: "card",
      parameters: `name description ${CONTENT} securitySchemes securityRequirements iconUrl supportedInterfaces signatures url preferredTransport additionalInterfaces`,
    },
    AgentInterface: {
      kind: "interface",
      parameters: "protocolBinding url tenant protocolVersion",
      defaults: { protocolVersion: "1.0" },
      fillsBlanks: ["protocolVersion"],
      inspect: versionAsTenant,
    },
    Legacy_0_3_AgentInterface: { kind: "additionalInterface", parameters: "transport url" },
    AgentCapabilities: {
      kind: "capabilities",
      parameters: "streaming pushNotifications extendedAgentCard extensions",
    },
    AgentSkill: { kind: "skill", parameters: `${SKILL} securityRequirements` },
    SecurityRequirement: {
      kind: "requirement",
      renamed: { scheme: "schemes" },
      parameters: "schemes",
      defaults: { schemes: {} },
    },
    APIKeySecurityScheme: { kind: "apiKeyScheme", parameters: "location name description" },
    OAuthFlows: { kind: "flows", parameters: "authorizationCode clientCredentials deviceCode" },
    DeviceCodeOAuthFlow: {
      kind: "deviceCodeFlow",
      parameters: "deviceAuthorizationUrl tokenUrl refreshUrl scopes",
    },
    ...PARTS,
  },
};

/** An enum gives its wire value by `asString()`, and its own name by `name()` and `toString()`. */
const enumOf = (type: string, values: Record<string, string>): [string, string][] =>
  Object.entries(values).flatMap(([name, value]): [string, string][] => [
    [`${type}.${name}.asString()`, value],
    [`${type}.${name}.name()`, name],
    [`${type}.${name}.toString()`, name],
  ]);

const LOCATIONS = { HEADER: "header", QUERY: "query", COOKIE: "cookie" };

const CONSTANTS = new Map([
  ...enumOf("TransportProtocol", { JSONRPC: "JSONRPC", GRPC: "GRPC", HTTP_JSON: "HTTP+JSON" }),
  ...enumOf("APIKeySecurityScheme.Location", LOCATIONS),
  ...Object.entries(LOCATIONS).map(([name, value]) => [`APIKeySecurityScheme.Location.${name}`, value] as const),
  ["AgentInterface.CURRENT_PROTOCOL_VERSION", "1.0"],
  ["APIKeySecurityScheme.API_KEY", "apiKey"],
  ["HTTPAuthSecurityScheme.HTTP", "http"],
  ["OAuth2SecurityScheme.OAUTH2", "oauth2"],
  ["OpenIdConnectSecurityScheme.OPENID_CONNECT", "openIdConnect"],
  ["MutualTLSSecurityScheme.MUTUAL_TLS", "mutualTLS"],
]);

/** `AgentCard` for `io.a2a.spec.AgentCard`, and a blank for a path outside the SDK. */
const nameInSdk = (path: string): string =>
  SDK_PACKAGE.test(path) ? path.replace(SDK_PACKAGE, "").slice(1).replace("_v0_3", "") : "";

const isDataClass = (path: string) => [OLD, CURRENT].some(({ classes }) => Object.hasOwn(classes, nameInSdk(path)));

export const JAVA_SDK: SdkNames = {
  has: (path) => isDataClass(path) || nameInSdk(path) === "TransportProtocol",
  isCard: (path) => nameInSdk(path) === "AgentCard",
  isDataClass,
  constant(path) {
    const value = CONSTANTS.get(nameInSdk(path));
    return value === undefined ? undefined : { value };
  },
};

/** The alphas of 1.0 kept the package of 0.x, and changed `new AgentCard.Builder()` to `AgentCard.builder()`. */
function generationOf(record: EvaluatedRecord, path: string): TypedSdk {
  if (!path.startsWith("io.")) return path.includes("compat03") ? COMPATIBLE : CURRENT;
  let first = record;
  while (first.source) first = first.source;
  return first.node.kind === "record" && !codeAt(first.node).startsWith("new") && first.type ? CURRENT : OLD;
}

export function readJavaCard(record: EvaluatedRecord, path: string, wire: WireBuilder): CodeCard {
  const sdk = generationOf(record, path);
  const card = readTypedCard(record, sdk, wire);
  if (sdk !== CURRENT) return card;
  const { root } = card;
  // 1.x serves a `preferredTransport` on every card. Only a `url` makes that a card for v0.3 clients too.
  if (!root.members.some(({ key, value }) => key === "url" && value)) {
    return { ...card, root: { ...root, members: root.members.filter(({ key }) => key !== "preferredTransport") } };
  }
  // It cannot give such a card a `protocolVersion`, or v0.3's `security`.
  return { ...card, layout: "dual", root: { ...root, isOpen: true } };
}
