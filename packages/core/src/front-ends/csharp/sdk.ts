// The classes of a2a-dotnet. A property is its wire name with a capital.
import type { SdkNames } from "../analysis/dialect.ts";
import { entryFor, type EvaluatedRecord } from "../analysis/values/evaluated.ts";
import type { SdkClass, TypedSdk } from "../code/typed-sdk.ts";

const blanks = (...fields: string[]) => Object.fromEntries(fields.map((field) => [field, ""]));
const spell = (field: string) => field.replace(/^oauth2/, "OAuth2").replace(/^./, (initial) => initial.toUpperCase());

/** What 0.x and 1.0 have alike. */
const PARTS: Record<string, SdkClass> = {
  AgentCapabilities: { kind: "capabilities" },
  AgentProvider: { kind: "provider", defaults: blanks("organization", "url") },
  AgentExtension: { kind: "extension", defaults: blanks("uri") },
  AgentSkill: { kind: "skill", defaults: { ...blanks("id", "name", "description"), tags: [] } },
  AgentCardSignature: { kind: "signature", defaults: blanks("protected", "signature") },
  OAuthFlows: { kind: "flows" },
};

const CARD_DEFAULTS = { ...blanks("name", "description", "version"), capabilities: {}, skills: [] };

const OLD: TypedSdk = {
  name: "a2a-dotnet 0.x",
  layout: "0.3",
  spell,
  classes: {
    AgentCard: {
      kind: "card",
      defaults: {
        ...CARD_DEFAULTS,
        url: "",
        protocolVersion: "0.3.0",
        preferredTransport: "JSONRPC",
        defaultInputModes: ["text"],
        defaultOutputModes: ["text"],
      },
    },
    AgentInterface: { kind: "additionalInterface" },
    ApiKeySecurityScheme: {
      kind: "apiKeyScheme",
      renamed: { KeyLocation: "in", keyLocation: "in" },
      parameters: "name in description",
    },
    HttpAuthSecurityScheme: { kind: "httpScheme", parameters: "scheme bearerFormat description" },
    OAuth2SecurityScheme: { kind: "oauth2Scheme", parameters: "flows description" },
    OpenIdConnectSecurityScheme: {
      kind: "openIdConnectScheme",
      parameters: "openIdConnectUrl description",
    },
    MutualTlsSecurityScheme: { kind: "mtlsScheme", parameters: "description" },
    AuthorizationCodeOAuthFlow: {
      kind: "authorizationCodeFlow",
      parameters: "authorizationUrl tokenUrl scopes refreshUrl",
    },
    ClientCredentialsOAuthFlow: {
      kind: "clientCredentialsFlow",
      parameters: "tokenUrl scopes refreshUrl",
    },
    ImplicitOAuthFlow: { kind: "implicitFlow", parameters: "authorizationUrl scopes refreshUrl" },
    PasswordOAuthFlow: { kind: "passwordFlow", parameters: "tokenUrl scopes refreshUrl" },
    ...PARTS,
  },
};

const flowOf = (kind: SdkClass["kind"], ...urls: string[]): SdkClass => ({
  kind,
  defaults: { ...blanks(...urls), scopes: {} },
});

const CURRENT: TypedSdk = {
  name: "a2a-dotnet 1.0",
  layout: "1.0",
  spell,
  classes: {
    AgentCard: {
      kind: "card",
      defaults: { ...CARD_DEFAULTS, supportedInterfaces: [], defaultInputModes: [], defaultOutputModes: [] },
    },
    AgentInterface: { kind: "interface", defaults: { url: "", protocolBinding: "JSONRPC", protocolVersion: "1.0" } },
    SecurityRequirement: { kind: "requirement" },
    StringList: { kind: "scopeList", defaults: { list: [] } },
    SecurityScheme: { kind: "scheme" },
    ApiKeySecurityScheme: { kind: "apiKeyScheme", defaults: blanks("name", "location") },
    HttpAuthSecurityScheme: { kind: "httpScheme", defaults: blanks("scheme") },
    OAuth2SecurityScheme: { kind: "oauth2Scheme", defaults: { flows: {} } },
    OpenIdConnectSecurityScheme: { kind: "openIdConnectScheme", defaults: blanks("openIdConnectUrl") },
    MutualTlsSecurityScheme: { kind: "mtlsScheme" },
    AuthorizationCodeOAuthFlow: flowOf("authorizationCodeFlow", "authorizationUrl", "tokenUrl"),
    ClientCredentialsOAuthFlow: flowOf("clientCredentialsFlow", "tokenUrl"),
    DeviceCodeOAuthFlow: flowOf("deviceCodeFlow", "deviceAuthorizationUrl", "tokenUrl"),
    ImplicitOAuthFlow: flowOf("implicitFlow", "authorizationUrl"),
    PasswordOAuthFlow: flowOf("passwordFlow", "tokenUrl"),
    ...PARTS,
  },
};

const CONSTANTS = new Map([
  ["AgentTransport.JsonRpc", "JSONRPC"],
  ["ProtocolBindingNames.JsonRpc", "JSONRPC"],
  ["ProtocolBindingNames.Grpc", "GRPC"],
  ["ProtocolBindingNames.HttpJson", "HTTP+JSON"],
]);

/** `AgentCard` for `A2A.AgentCard`, and a blank for a path outside the SDK. */
const nameInSdk = (path: string): string => /^A2A\.(?:V0_3\.)?(.*)/.exec(path)?.[1] ?? "";

const isDataClass = (path: string) => Object.hasOwn(CURRENT.classes, nameInSdk(path));

export const CSHARP_SDK: SdkNames = {
  has: (path) => isDataClass(path) || /^(?:AgentTransport|ProtocolBindingNames)$/.test(nameInSdk(path)),
  isCard: (path) => nameInSdk(path) === "AgentCard",
  isDataClass,
  constant(path) {
    const value = CONSTANTS.get(nameInSdk(path));
    return value === undefined ? undefined : { value };
  },
};

const OLD_PROPERTIES = [
  "Url",
  "ProtocolVersion",
  "PreferredTransport",
  "AdditionalInterfaces",
  "Security",
  "SupportsAuthenticatedExtendedCard",
];

/** Both have one namespace. The code compiles, so a property that only one has is better evidence than the project file. */
export function generationOf(record: EvaluatedRecord, path: string, isProjectCurrent: () => boolean): TypedSdk {
  const has = (property: string) => entryFor(record, property) !== undefined;
  if (path.includes("V0_3") || OLD_PROPERTIES.some(has)) return OLD;
  return has("SupportedInterfaces") || has("SecurityRequirements") || isProjectCurrent() ? CURRENT : OLD;
}
