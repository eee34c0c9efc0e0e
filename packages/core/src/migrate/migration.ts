import type { Located } from "../json/located.ts";
import { isEmpty } from "../json/value.ts";
import type { Card } from "../model/card.ts";
import { keepsOldLayout, type CardInProject } from "./default-target.ts";
import { endpointFieldsOf } from "./endpoint-fields.ts";
import { planEndpointCopy, planEndpointMove } from "./endpoints.ts";
import type { Plan } from "./plan.ts";
import { oldSecurityFieldsOf, planSecurityCopy, planSecurityMove } from "./security.ts";

/**
 * A client picks one layout by the endpoint fields, and looks for security in the same one. So a card whose endpoints
 * and security are in different layouts is called without credentials, and the two plans share one fix.
 */
export interface Migration {
  endpoints: Plan;
  security: Plan;
}

const SECURITY_STAYS = "clients would call without credentials unless security is converted too";
const ENDPOINTS_STAY = `v0.3 clients read the top-level "url", and would call without credentials`;

/** An empty `security` asks for nothing, so no client misses it. */
const hasOldSecurity = (card: Card): boolean => oldSecurityFieldsOf(card).some(({ value }) => !isEmpty(value));

/** Why the user's settings keep a rule from fixing these fields. */
function findSuppression({ settings, file }: CardInProject, name: string, fields: Located[]): string | undefined {
  if (fields.length === 0) return undefined;
  if (!settings.rules.some(({ rule }) => rule.name === name)) return `${name} is off`;
  const isIgnored = fields.some((field) => settings.ignoresFor(name, file.path, field).length > 0);
  return isIgnored ? `a finding of ${name} is ignored` : undefined;
}

const unlessSuppressed = (plan: Plan, obstacle: string | undefined): Plan =>
  obstacle === undefined ? plan : { obstacle };

function together(endpoints: Plan, security: Plan): Migration {
  const securityEdits = security.fix;
  if (!securityEdits) {
    const obstacle = endpoints.obstacle ?? `${SECURITY_STAYS}, and ${security.obstacle ?? "it cannot be"}`;
    return { endpoints: { obstacle }, security };
  }
  if (!endpoints.fix) {
    const suggestions = endpoints.suggestions?.map(({ description, edits }) => ({
      description,
      edits: [...edits, ...securityEdits],
    }));
    return {
      endpoints: { ...endpoints, suggestions },
      security: { obstacle: `${ENDPOINTS_STAY}. It stays, since ${endpoints.obstacle ?? "it cannot move"}` },
    };
  }
  const both = { fix: [...endpoints.fix, ...securityEdits] };
  return { endpoints: both, security: both };
}

/** Once the endpoints are copied, clients read only the v1.0 half, which must therefore say all that the old one does. */
function planWholeSecurityCopy(card: Card): Plan {
  const { obstacle } = planSecurityMove(card);
  return obstacle === undefined ? planSecurityCopy(card) : { obstacle };
}

/** Replaces the v0.3 layout. */
export function planMove(context: CardInProject): Migration {
  const { card, settings } = context;
  const [endpointFields, securityFields] = [endpointFieldsOf(card), oldSecurityFieldsOf(card)];
  const endpoints = unlessSuppressed(
    endpointFields.length > 0 ? planEndpointMove(card, settings.migrateTo) : {},
    findSuppression(context, "no-v03-fields", endpointFields),
  );
  const security = unlessSuppressed(
    securityFields.length > 0 ? planSecurityMove(card) : {},
    findSuppression(context, "no-v03-security", securityFields),
  );
  return card.oldInterfaces.length > 0 && hasOldSecurity(card)
    ? together(endpoints, security)
    : { endpoints, security };
}

/** Makes a v0.3 card dual. It is held to 1.0 until its `url` is copied, so nothing is added before that. */
function planFirstCopy(context: CardInProject): Migration {
  const { card } = context;
  if (!card.root.text("url")) {
    const blocked = { obstacle: `there is no "url" to copy: add one, or set the target to "0.3"` };
    return { endpoints: blocked, security: blocked };
  }
  const endpoints = unlessSuppressed(
    planEndpointCopy(card, undefined),
    findSuppression(context, "no-v03-fields", endpointFieldsOf(card)),
  );
  if (!hasOldSecurity(card)) return { endpoints, security: endpoints };
  const suppression = findSuppression(context, "no-v03-security", oldSecurityFieldsOf(card));
  return together(endpoints, unlessSuppressed(planWholeSecurityCopy(card), suppression));
}

/** Adding the v1.0 form of security harms no client, so that need not wait for the endpoints. */
function planCopy({ card, settings }: CardInProject): Migration {
  const security = planSecurityCopy(card);
  if (card.interfaces.length > 0 || card.oldInterfaces.length === 0) return { endpoints: {}, security };
  const endpoints = planEndpointCopy(card, settings.migrateTo);
  const joined = hasOldSecurity(card) ? together(endpoints, planWholeSecurityCopy(card)) : { endpoints, security };
  return joined.endpoints.fix ? joined : { endpoints: joined.endpoints, security };
}

function planMigration(context: CardInProject): Migration {
  if (context.card.target === "dual") return planCopy(context);
  return keepsOldLayout(context) ? planFirstCopy(context) : planMove(context);
}

const migrations = new WeakMap<Card, Migration>();

/** How a card gets its v1.0 half. Every rule is given the same object, and so the same fix. */
export function migrationOf(context: CardInProject): Migration {
  const migration = migrations.get(context.card) ?? planMigration(context);
  migrations.set(context.card, migration);
  return migration;
}
