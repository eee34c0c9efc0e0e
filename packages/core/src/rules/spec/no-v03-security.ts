import { defineRule } from "../../contract/rule.ts";
import { keepsOldLayout } from "../../migrate/default-target.ts";
import { findEmptySecurity } from "../../migrate/leftovers.ts";
import { migrationOf } from "../../migrate/migration.ts";
import { oldSecurityFieldsOf } from "../../migrate/security.ts";
import { findUnreadScheme, suggestSchemes } from "../../migrate/v01-authentication.ts";
import { SCHEME_TYPES } from "../../spec/scheme-types.ts";
import { requirementsKeyFor } from "../../spec/versions.ts";
import { quotedList } from "../../text/words.ts";
import { BEARER, securedBy } from "../support/examples.ts";
import { addBeside, fromPlan } from "../support/report-plan.ts";
import { migrationAssumptions } from "../support/assumptions.ts";

export const noV03Security = defineRule({
  name: "no-v03-security",
  severity: "error",
  summary: "Disallow `security`, schemes with a `type`, and authentication that only v0.1 clients read.",
  why: `Most v1.0 clients drop \`security\` without a word and then call the agent with no credentials. A scheme with a \`type\` makes the Go and Java clients refuse the card, and .NET read an empty scheme. No client since v0.2 reads \`authentication\`, so a card that names a scheme only there reads as open, under every target.

The fix converts all schemes and requirements at once, or none if any of them is in doubt, so that a card never asks for less than before. The same fix converts the endpoint fields, since a client reads its endpoint and its security from one layout. The v0.3 security stays as long as the v0.3 endpoint does. See [Migrating from v0.3](../migrating.md).`,
  spec: "4.5",
  repair: "fix",
  isMigration: true,
  messages: {
    requirements: `"{{key}}" is the v0.3 form, which most v1.0 clients drop, and then call without credentials. {{remedy}}.`,
    noRequirements: `"{{key}}" is the v0.3 name of "securityRequirements", and this one asks for no credentials. {{remedy}}.`,
    authentication: `"{{key}}" is from v0.1, and no current client reads it, so they all call without "{{scheme}}" credentials. Declare the scheme in "securitySchemes", require it in "{{requirements}}", and remove this.`,
    notRequirements: `"{{key}}" is not a list of requirements, such as [{ "login": [] }], so v0.3 clients cannot read it. Write it in that form and run --fix, or prefix the key with "x-" if it is your own.`,
    scheme: `Scheme "{{name}}" has the v0.3 form, with a "type", which v1.0 clients refuse or read as empty. {{remedy}}.`,
    unknownType: `Scheme "{{name}}" has a "type" that A2A never had, so no client can use it. Choose ${quotedList(
      SCHEME_TYPES.map(({ name }) => name),
      "or",
    )}; a bearer token is "http" with "scheme": "Bearer".`,
  },
  examples: {
    bad: { securitySchemes: { login: { type: "http", scheme: "Bearer" } }, security: [{ login: [] }] },
    good: securedBy(BEARER),
  },
  assumes: { authentication: [".", "./schemes/*"], notRequirements: ["./**"], noRequirements: ["./**"] },
  fixAssumes: migrationAssumptions,
  check(context) {
    const { card, report } = context;
    const unread = findUnreadScheme(card);
    if (unread) {
      const { field: at, scheme } = unread;
      const data = { key: at.name, scheme, requirements: requirementsKeyFor(card.target) };
      report({ messageId: "authentication", data, at, mark: "key", suggestions: suggestSchemes(card, at) });
    }
    if (card.target !== "1.0" || oldSecurityFieldsOf(card).length === 0 || findEmptySecurity(card).length > 0) return;
    const plan = migrationOf(context).security;
    const stays = keepsOldLayout(context);

    for (const { name, typeField, flat } of card.schemes) {
      if (flat) {
        const remedy = stays ? addBeside(flat.type.wrapper) : `Wrap its fields in "${flat.type.wrapper}"`;
        report({ messageId: "scheme", at: flat.member, mark: "key", ...fromPlan(plan, remedy, { name }) });
      } else if (typeField) {
        report({ messageId: "unknownType", data: { name }, at: typeField });
      }
    }
    const remedy = stays ? addBeside("securityRequirements") : `Move it to "securityRequirements"`;
    for (const { old } of card.securities) {
      if (!old) continue;
      const place = { at: old.node, mark: "key", data: { key: old.node.name } } as const;
      const asksNothing = old.requirements.every(({ requiredSchemes }) => requiredSchemes.length === 0);
      const messageId = asksNothing ? "noRequirements" : "requirements";
      if (old.isReadable) report({ ...place, messageId, ...fromPlan(plan, remedy, place.data) });
      else report({ ...place, messageId: "notRequirements" });
    }
  },
});
