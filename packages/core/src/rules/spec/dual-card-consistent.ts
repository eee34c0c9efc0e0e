import { defineRule } from "../../contract/rule.ts";
import { EXAMPLE_URL, exampleInterface } from "../support/examples.ts";
import { messages } from "../support/dual/context.ts";
import { checkEndpoints } from "../support/dual/endpoints.ts";
import { checkExtendedCard } from "../support/dual/extended-card.ts";
import { checkRequirements } from "../support/dual/requirements.ts";
import { checkScheme } from "../support/dual/schemes.ts";
import { halvesAssumptions, migrationAssumptions } from "../support/assumptions.ts";

const BOTH_VERSIONS = [exampleInterface(), exampleInterface({ protocolVersion: "0.3" })];

export const dualCardConsistent = defineRule({
  name: "dual-card-consistent",
  severity: "error",
  summary: "Require the v0.3 and v1.0 halves of a dual card to be complete and to agree.",
  why: `A dual card serves old and new clients at once, and each reads only its own half. The rule runs for the target \`dual\`. With no target set, it runs on a card whose top-level \`url\` is one of its 0.x interfaces, as the official SDKs serve it.

The fix adds whichever half is missing, endpoints and security together, and keeps the other. The v0.3 half is made from the card's 0.x interfaces, so it cannot be added to a card that has none. See [Migrating from v0.3](../migrating.md).`,
  repair: "fix",
  isMigration: true,
  messages,
  examples: {
    options: { target: "dual" },
    bad: { supportedInterfaces: undefined, url: EXAMPLE_URL, protocolVersion: "0.3.0" },
    good: { supportedInterfaces: BOTH_VERSIONS, url: EXAMPLE_URL, protocolVersion: "0.3.0" },
  },
  assumes: halvesAssumptions,
  fixAssumes: migrationAssumptions,
  check(context) {
    if (context.card.target !== "dual") return;
    checkEndpoints(context);
    checkExtendedCard(context);
    for (const scheme of context.card.schemes) checkScheme(context, scheme);
    for (const security of context.card.securities) checkRequirements(context, security);
  },
});
