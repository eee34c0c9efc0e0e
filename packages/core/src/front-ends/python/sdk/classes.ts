// What the package a2a-sdk offers. Checked against its releases 0.2.1 to 0.3.26, and 1.1.0.
import type { Place } from "../../../contract/place.ts";
import { FIELDS, type FieldType, type Kind } from "../../../spec/fields.ts";
import { SCHEME_TYPES } from "../../../spec/scheme-types.ts";
import { vocabularyOf } from "../../../spec/vocabulary.ts";
import { fold, snakeCase } from "../../../text/words.ts";
import { memoize } from "../../../util/memoize.ts";
import type { SdkNames } from "../../analysis/dialect.ts";
import type { EvaluatedRecord } from "../../analysis/values/evaluated.ts";

/** The classes of 0.x are pydantic models, and those of 1.x protobuf messages. */
export type Generation = "0.x" | "1.x";

export const TYPES_MODULE = "a2a.types";
/** The classes of 0.3, as 1.x keeps them for old clients. */
const COMPAT_MODULE = "a2a.compat.v0_3.types";
const CLASS_MODULES = [TYPES_MODULE, `${TYPES_MODULE}.a2a_pb2`, COMPAT_MODULE];

export const CLASS_NAMES = {
  card: "AgentCard",
  additionalInterface: "AgentInterface",
  interface: "AgentInterface",
  provider: "AgentProvider",
  capabilities: "AgentCapabilities",
  extension: "AgentExtension",
  skill: "AgentSkill",
  signature: "AgentCardSignature",
  requirement: "SecurityRequirement",
  scopeList: "StringList",
  scheme: "SecurityScheme",
  apiKeyScheme: "APIKeySecurityScheme",
  httpScheme: "HTTPAuthSecurityScheme",
  oauth2Scheme: "OAuth2SecurityScheme",
  openIdConnectScheme: "OpenIdConnectSecurityScheme",
  mtlsScheme: "MutualTlsSecurityScheme",
  flows: "OAuthFlows",
  authorizationCodeFlow: "AuthorizationCodeOAuthFlow",
  clientCredentialsFlow: "ClientCredentialsOAuthFlow",
  deviceCodeFlow: "DeviceCodeOAuthFlow",
  implicitFlow: "ImplicitOAuthFlow",
  passwordFlow: "PasswordOAuthFlow",
} satisfies Record<Kind, string>;

export const OLD_MTLS_CLASS = "MutualTLSSecurityScheme";
/** What a card may use of `a2a.types` in 0.x, and 1.x lacks. */
export const REMOVED_NAMES = ["In", "TransportProtocol", OLD_MTLS_CLASS];

/** The classes of 0.x for messages and requests that 1.x lacks. A card's file that imports one never gets to the card. */
export const REMOVED_MESSAGE_CLASS =
  /^a2a\.types\.(?:(?:Text|Data|File)Part|FileWith\w+|JSON\w+|A2AError|\w+Params|\w+SuccessResponse|SendStreaming\w+|SetTask\w+|(?:Get|Cancel)TaskResponse|MessageSendConfiguration|PushNotification(?:Config|AuthenticationInfo)|TaskResubscriptionRequest)$/;

const NEW_NAMES = [CLASS_NAMES.mtlsScheme, CLASS_NAMES.requirement, CLASS_NAMES.scopeList, CLASS_NAMES.deviceCodeFlow];
const CONSTANTS_MODULE = "a2a.utils.constants";

/** The paths that a card of the other generation may use, and that raise in this one. */
export const LACKING_NAMES: Record<Generation, string[]> = {
  "1.x": REMOVED_NAMES.map((name) => `${TYPES_MODULE}.${name}`),
  "0.x": [
    ...NEW_NAMES.map((name) => `${TYPES_MODULE}.${name}`),
    ...["a2a.utils", CONSTANTS_MODULE].map((module) => `${module}.TransportProtocol`),
    ...["0_3", "1_0", "CURRENT"].map((version) => `${CONSTANTS_MODULE}.PROTOCOL_VERSION_${version}`),
  ],
};

const isCardClassName = (name: string): boolean => name === OLD_MTLS_CLASS || Object.values(CLASS_NAMES).includes(name);

/** The name of one of the SDK's classes, by its path. */
function sdkClassAt(path = ""): string | undefined {
  const dot = path.lastIndexOf(".");
  return CLASS_MODULES.includes(path.slice(0, dot)) ? path.slice(dot + 1) : undefined;
}

/** The name of the SDK's class that an instance has or extends. */
export const sdkClassOf = ({ type }: EvaluatedRecord): string | undefined => sdkClassAt(type?.path);

export const isCompat = ({ type }: EvaluatedRecord): boolean => type?.path?.startsWith(COMPAT_MODULE) ?? false;

const isKind = (key: string): key is Kind => key in CLASS_NAMES;
const KINDS = new Map(
  Object.keys(CLASS_NAMES)
    .filter(isKind)
    .map((kind): [string, Kind] => [CLASS_NAMES[kind], kind]),
);

/** The kind of object that a message of 1.x is. */
export const kindOfInstance = (instance: EvaluatedRecord): Kind | undefined =>
  isCompat(instance) ? undefined : KINDS.get(sdkClassOf(instance) ?? "");

const OLD_ENUMS = {
  "TransportProtocol.jsonrpc": "JSONRPC",
  "TransportProtocol.grpc": "GRPC",
  "TransportProtocol.http_json": "HTTP+JSON",
  "In.header": "header",
  "In.query": "query",
  "In.cookie": "cookie",
};
const ENUMS = {
  "TransportProtocol.JSONRPC": "JSONRPC",
  "TransportProtocol.GRPC": "GRPC",
  "TransportProtocol.HTTP_JSON": "HTTP+JSON",
};
const VERSIONS = { PROTOCOL_VERSION_1_0: "1.0", PROTOCOL_VERSION_0_3: "0.3", PROTOCOL_VERSION_CURRENT: "1.0" };

const PATHS = {
  AGENT_CARD_WELL_KNOWN_PATH: "/.well-known/agent-card.json",
  PREV_AGENT_CARD_WELL_KNOWN_PATH: "/.well-known/agent.json",
  DEFAULT_RPC_URL: "/",
};

const CONSTANTS: Record<string, Record<string, string>> = {
  [TYPES_MODULE]: OLD_ENUMS,
  [COMPAT_MODULE]: OLD_ENUMS,
  "a2a.utils": { ...ENUMS, ...PATHS },
  [CONSTANTS_MODULE]: { ...ENUMS, ...PATHS, ...VERSIONS },
};

interface SdkConstant {
  value: string;
  isEnum: boolean;
  /** 1.x lacks it. */
  isRemoved: boolean;
}

const CONSTANTS_BY_PATH = new Map<string, SdkConstant>(
  Object.entries(CONSTANTS).flatMap(([module, constants]) =>
    Object.entries(constants).map(([name, value]) => {
      const constant = { value, isEnum: name.includes("."), isRemoved: module === TYPES_MODULE };
      return [`${module}.${name}`, constant] as const;
    }),
  ),
);

export const ENUM_MEMBERS = Object.keys(OLD_ENUMS).map((name) => name.slice(name.indexOf(".") + 1));

/** The members of the enum at a path. */
export const enumMembersAt = (path: string): string[] =>
  [...CONSTANTS_BY_PATH].flatMap(([other, { isEnum }]) =>
    isEnum && other.startsWith(`${path}.`) ? other.slice(path.length + 1) : [],
  );

export const sdkConstant = (path = "") => CONSTANTS_BY_PATH.get(path.replace(/\.value$/, ""));

/** Its `AgentCard` is another thing of the same name, which fills in most fields by itself. */
const UNRELATED_PACKAGE = "python_a2a.";

export const PYTHON_SDK: SdkNames = {
  has: (path) =>
    isCardClassName(sdkClassAt(path) ?? "") ||
    [...CONSTANTS_BY_PATH.keys()].some((other) => `${other}.`.startsWith(`${path}.`)),
  isCard: (path) => sdkClassAt(path) === CLASS_NAMES.card,
  isDataClass: (path) => isCardClassName(path.slice(path.lastIndexOf(".") + 1)) && !path.startsWith(UNRELATED_PACKAGE),
  constant(path) {
    const constant = sdkConstant(path);
    return constant && { value: constant.value, isEnum: constant.isEnum && !path.endsWith(".value") };
  },
};

const ONLY_IN_1 = new Set([
  "supportedInterfaces",
  "securityRequirements",
  "extendedAgentCard",
  "protocolBinding",
  "tenant",
  "location",
  "deviceCode",
  "pkceRequired",
]);
const IN_NO_RELEASE = new Set(["authentication", "supportsExtendedAgentCard"]);
const OLD_TYPES: Record<string, FieldType> = {
  security: { list: { map: { list: "string" } } },
  stateTransitionHistory: "boolean",
};

/** The fields of a class, by their wire names. */
export const FIELDS_OF_CLASS: Record<Generation, (kind: Kind) => ReadonlyMap<string, FieldType>> = {
  "1.x": memoize((kind) => new Map(Object.entries(FIELDS[kind]).map(([name, { type }]) => [name, type]))),
  "0.x": memoize((kind) => {
    const fields = new Map<string, FieldType>();
    for (const { name, type = OLD_TYPES[name] } of vocabularyOf(kind).fields) {
      const isNew = ONLY_IN_1.has(name) || (name === "protocolVersion" && kind !== "card");
      if (type && !isNew && !IN_NO_RELEASE.has(name)) fields.set(name, type);
    }
    if (SCHEME_TYPES.some((type) => type.kind === kind)) fields.set("type", "string");
    return fields;
  }),
};

/** The release of 0.x that brought a field, where the first had none. */
export const FIRST_RELEASES: Partial<Record<Kind, Record<string, string>>> = {
  card: {
    supportsAuthenticatedExtendedCard: "0.2.4",
    iconUrl: "0.2.6",
    additionalInterfaces: "0.2.10",
    preferredTransport: "0.2.10",
    protocolVersion: "0.2.10",
    signatures: "0.3.0",
  },
  capabilities: { extensions: "0.2.6" },
  skill: { security: "0.3.0" },
  oauth2Scheme: { oauth2MetadataUrl: "0.3.0" },
};

/** Earlier releases take camelCase keywords only. */
export const FIRST_WITH_SNAKE_CASE = "0.2.16";

/** `in` is a reserved word. */
export const keywordFor = (field: string): string => (field === "in" ? "in_" : snakeCase(field));

/** The field that a keyword means, in any casing. */
export const fieldNamed = (fields: ReadonlyMap<string, unknown>, keyword: string): string | undefined =>
  [...fields.keys()].find((field) => fold(field) === fold(keyword));

/** `AgentSkill` for a call. */
export const nameOf = ({ node }: EvaluatedRecord): Place => (node.kind === "call" ? node.callee : node);
