import type { Card } from "../model/card.ts";
import { describeDefinition } from "../model/credential-wording.ts";
import { effectiveRequirements, type Security } from "../model/requirements.ts";
import type { SchemeDefinition } from "../model/schemes.ts";

/** Schemes that must all be met. With none, a caller needs no credentials. */
export type RequirementSummary = { scheme: string; scopes: string[] }[];

export interface Authentication {
  /** `method` is a word or two, such as `API key`. `credential` says in full what a caller must have. */
  schemes: { name: string; method: string; credential: string }[];
  /** A caller meets one of them. */
  alternatives: RequirementSummary[];
}

const METHODS = { apiKey: "API key", oauth2: "OAuth 2.0", openIdConnect: "OpenID Connect", mutualTLS: "mutual TLS" };

function methodOf(definition: SchemeDefinition | undefined): string {
  if (!definition) return "unclear";
  if (definition.type.name !== "http") return METHODS[definition.type.name];
  const scheme = definition.body?.text("scheme")?.value.toLowerCase();
  return scheme === "bearer" ? "bearer token" : scheme === "basic" ? "HTTP Basic" : "HTTP";
}

export function summariseRequirements(security: Security): RequirementSummary[] {
  return effectiveRequirements(security).map(({ requiredSchemes }) =>
    requiredSchemes.map(({ name, scopes }) => ({ scheme: name, scopes: scopes.map(({ value }) => value) })),
  );
}

export function authenticationOf({ schemes, security }: Card): Authentication {
  return {
    schemes: schemes.map(({ name, definition }) => ({
      name,
      method: methodOf(definition),
      credential: describeDefinition(definition).plain,
    })),
    alternatives: summariseRequirements(security),
  };
}
