import type { Card } from "../model/card.ts";
import { describeDefinition } from "../model/credential-wording.ts";
import { effectiveRequirements, type Security } from "../model/requirements.ts";

/** Schemes that must all be met. With none, a caller needs no credentials. */
export type RequirementSummary = { scheme: string; scopes: string[] }[];

export interface Authentication {
  /** `credential` says in plain words what a caller must have. */
  schemes: { name: string; credential: string }[];
  /** A caller meets one of them. */
  alternatives: RequirementSummary[];
}

export function summariseRequirements(security: Security): RequirementSummary[] {
  return effectiveRequirements(security).map(({ requiredSchemes }) =>
    requiredSchemes.map(({ name, scopes }) => ({ scheme: name, scopes: scopes.map(({ value }) => value) })),
  );
}

export function authenticationOf({ schemes, security }: Card): Authentication {
  return {
    schemes: schemes.map(({ name, definition }) => ({ name, credential: describeDefinition(definition).plain })),
    alternatives: summariseRequirements(security),
  };
}
