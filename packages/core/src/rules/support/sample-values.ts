import type { Json } from "../../json/value.ts";
import type { Card } from "../../model/card.ts";
import type { Kind } from "../../spec/fields.ts";
import { BEARER, EXAMPLE_FLOW, EXAMPLE_URL, exampleInterface, exampleSkill } from "./examples.ts";

const LOGIN = "https://login.example.com";

/** By field name, or by `kind.name` where the name alone does not decide. */
const SAMPLES: Record<string, Json> = {
  "card.name": "Parcel Agent",
  "card.description": "Tracks parcels.",
  "card.protocolVersion": "0.3.0",
  "provider.url": "https://example.com",
  "skill.id": "track",
  "skill.name": "Track a parcel",
  "skill.description": "Says where a parcel is.",
  "apiKeyScheme.name": "X-Api-Key",
  supportedInterfaces: [exampleInterface()],
  url: EXAMPLE_URL,
  protocolBinding: "JSONRPC",
  preferredTransport: "JSONRPC",
  transport: "JSONRPC",
  protocolVersion: "1.0",
  provider: { organization: "Parcels Ltd", url: "https://example.com" },
  organization: "Parcels Ltd",
  version: "1.0.0",
  documentationUrl: "https://example.com/docs",
  iconUrl: "https://example.com/icon.png",
  capabilities: { streaming: false },
  streaming: true,
  pushNotifications: true,
  extendedAgentCard: true,
  extensions: [{ uri: "https://example.com/extensions/customs/v1" }],
  uri: "https://example.com/extensions/customs/v1",
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  inputModes: ["text/plain"],
  outputModes: ["text/plain"],
  skills: [exampleSkill()],
  tags: ["delivery"],
  examples: ["Where is parcel 4711?"],
  securitySchemes: { login: BEARER },
  securityRequirements: [{ schemes: { login: { list: [] } } }],
  schemes: { login: { list: ["read"] } },
  additionalInterfaces: [{ url: EXAMPLE_URL, transport: "HTTP+JSON" }],
  authorizationCode: { authorizationUrl: `${LOGIN}/authorize`, ...EXAMPLE_FLOW },
  clientCredentials: EXAMPLE_FLOW,
  location: "header",
  in: "header",
  scheme: "Bearer",
  openIdConnectUrl: `${LOGIN}/.well-known/openid-configuration`,
  flows: { clientCredentials: EXAMPLE_FLOW },
  authorizationUrl: `${LOGIN}/authorize`,
  deviceAuthorizationUrl: `${LOGIN}/device`,
  ...EXAMPLE_FLOW,
};

/** Where v0.3 has another form under the same name. */
const OLD_SAMPLES: Record<string, Json> = { securitySchemes: { login: { type: "http", scheme: "Bearer" } } };

/** A member to paste and adapt, such as `"tags": ["delivery"]`. None for a value that a tool computes. */
export function sampleMember(kind: Kind, name: string, isOldLayout = false): string | undefined {
  const value = (isOldLayout ? OLD_SAMPLES[name] : undefined) ?? SAMPLES[`${kind}.${name}`] ?? SAMPLES[name];
  if (value === undefined) return undefined;
  const oneLine = JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, "")
    .replace(/\n */g, " ");
  return `"${name}": ${oneLine}`;
}

/** The end of a message that asks for a field. */
export function exampleSentence({ target, oldInterfaces }: Card, kind: Kind, name: string): string {
  const member = sampleMember(kind, name, target === "0.3" || oldInterfaces.length > 0);
  return member === undefined ? "" : ` For example, ${member}.`;
}
