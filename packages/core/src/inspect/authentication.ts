import type { Card } from "../model/card.ts";
import { effectiveRequirements, type Security } from "../model/requirements.ts";
import { keyLocationOf, type Definition, type Flow, type Scheme } from "../model/schemes.ts";

/** Schemes that must all be met. With none, a caller needs no credentials. */
export type RequirementSummary = { scheme: string; scopes: string[] }[];

export interface Authentication {
  /** `credential` says in plain words what a caller must have. */
  schemes: { name: string; credential: string }[];
  /** A caller meets one of them. */
  alternatives: RequirementSummary[];
}

const FLOW_WORDS: Partial<Record<string, string>> = {
  authorizationCode: "a person's sign-in",
  clientCredentials: "a client id and secret",
  deviceCode: "a person's sign-in on a second device",
  implicit: "a person's sign-in by the implicit flow",
  password: "a user name and password",
};

function describeFlow({ name, body }: Flow): string {
  const url = body?.text("tokenUrl") ?? body?.text("authorizationUrl");
  return `for ${FLOW_WORDS[name] ?? name}${url ? ` from ${url.value}` : ""}`;
}

function describeHttp(scheme = "unnamed", format: string | undefined): string {
  if (/^basic$/i.test(scheme)) return "a user name and password (HTTP Basic)";
  if (/^bearer$/i.test(scheme)) return `a bearer token${format === undefined ? "" : ` (${format})`}`;
  return `HTTP authentication of the scheme "${scheme}"`;
}

function describeApiKey(definition: Definition): string {
  const location = keyLocationOf(definition)?.value;
  const name = definition.body?.text("name")?.value;
  if (location === undefined || name === undefined) return "an API key, in a place that the card does not name";
  return `an API key in the ${location === "query" ? "query parameter" : location} "${name}"`;
}

function describeCredential({ definition }: Scheme): string {
  const body = definition?.body;
  switch (definition?.type.name) {
    case "apiKey":
      return describeApiKey(definition);
    case "http":
      return describeHttp(body?.text("scheme")?.value, body?.text("bearerFormat")?.value);
    case "oauth2":
      return `an OAuth 2.0 token ${definition.flows.map(describeFlow).join(", or ")}`.trim();
    case "openIdConnect":
      return `an OpenID Connect token from ${body?.text("openIdConnectUrl")?.value ?? "an unnamed provider"}`;
    case "mutualTLS":
      return "a client certificate (mutual TLS)";
    case undefined:
      return "something that the card does not make clear";
  }
}

export function summariseRequirements(security: Security): RequirementSummary[] {
  return effectiveRequirements(security).map(({ requiredSchemes }) =>
    requiredSchemes.map(({ name, scopes }) => ({ scheme: name, scopes: scopes.map(({ value }) => value) })),
  );
}

export function authenticationOf({ schemes, security }: Card): Authentication {
  return {
    schemes: schemes.map((scheme) => ({ name: scheme.name, credential: describeCredential(scheme) })),
    alternatives: summariseRequirements(security),
  };
}
