import type { Example } from "../../contract/rule.ts";
import type { JsonObject } from "../../json/value.ts";
import { encodeBase64url } from "../../util/bytes.ts";

export const EXAMPLE_URL = "https://parcels.example.com/a2a";

export const exampleInterface = (patch: JsonObject = {}): JsonObject => ({
  url: EXAMPLE_URL,
  protocolBinding: "JSONRPC",
  protocolVersion: "1.0",
  ...patch,
});

export const exampleSkill = (patch: JsonObject = {}): JsonObject => ({
  id: "track",
  name: "Track a parcel",
  description: "Says where a parcel is.",
  tags: ["delivery"],
  ...patch,
});

export const withInterface = (patch: JsonObject): JsonObject => ({ supportedInterfaces: [exampleInterface(patch)] });

export const BEARER = { httpAuthSecurityScheme: { scheme: "Bearer" } };

export const oauthScheme = (flows: JsonObject): JsonObject => ({ oauth2SecurityScheme: { flows } });
export const EXAMPLE_FLOW = { tokenUrl: "https://login.example.com/token", scopes: { read: "Read parcels" } };

/** Declares one scheme, named `login`, and requires it. */
export const securedBy = (scheme: JsonObject, scopes: string[] = []): JsonObject => ({
  securitySchemes: { login: scheme },
  securityRequirements: [{ schemes: { login: { list: scopes } } }],
});

/** A signature that is well formed and signs nothing. */
export const exampleSignature = (alg = "ES256"): JsonObject => ({
  protected: encodeBase64url(JSON.stringify({ alg, typ: "JOSE", kid: "2026-01" })),
  signature: "A".repeat(86),
});

/** The whole text that a rule's example stands for. */
export function exampleText(example: Example): string {
  if (typeof example === "string") return example;
  const card = {
    name: "Parcel Agent",
    description: "Tracks parcels and books deliveries.",
    ...withInterface({}),
    version: "1.0.0",
    capabilities: { streaming: true },
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [exampleSkill()],
  };
  return `${JSON.stringify({ ...card, ...example }, null, 2)}\n`;
}
