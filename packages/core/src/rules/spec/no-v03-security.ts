import { defineRule } from "../../contract/rule.ts";
import { planSecurityMove } from "../../migrate/security.ts";
import { SCHEME_TYPES } from "../../spec/scheme-types.ts";
import { quotedList } from "../../text/words.ts";
import { BEARER, securedBy } from "../support/examples.ts";
import { fromPlan } from "../support/report-plan.ts";

export const noV03Security = defineRule({
  name: "no-v03-security",
  severity: "error",
  summary: "Disallow `security`, and schemes with a `type`.",
  why: `Most v1.0 clients drop \`security\` without a word and then call the agent with no credentials. A scheme with a \`type\` makes the Go and Java clients refuse the card, and .NET read an empty scheme.

The fix converts all schemes and requirements at once, or none if any of them is in doubt, so that a card never asks for less than before. See [Migrating from v0.3](../migrating.md).`,
  spec: "4.5",
  repair: "fix",
  messages: {
    requirements: `"{{key}}" is the v0.3 form, which most v1.0 clients drop, and then call without credentials. {{remedy}}.`,
    notRequirements: `"{{key}}" is where v0.3 clients look for a list of requirements, such as [{ "login": [] }], and this is none. Write "securityRequirements" instead, or prefix the key with "x-" if it is your own.`,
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
  check({ card, report }) {
    const hasOldForms = card.schemes.some(({ typeField }) => typeField) || card.securities.some(({ old }) => old);
    if (card.target !== "1.0" || !hasOldForms) return;
    const plan = planSecurityMove(card);

    for (const { name, typeField, flat } of card.schemes) {
      if (flat) {
        const remedy = `Wrap its fields in "${flat.type.wrapper}"`;
        report({ messageId: "scheme", at: flat.member, mark: "key", ...fromPlan(plan, remedy, { name }) });
      } else if (typeField) {
        report({ messageId: "unknownType", data: { name }, at: typeField });
      }
    }
    for (const { old } of card.securities) {
      if (!old) continue;
      const place = { at: old.node, mark: "key", data: { key: old.node.name } } as const;
      if (!old.isReadable) report({ ...place, messageId: "notRequirements" });
      else
        report({
          ...place,
          messageId: "requirements",
          ...fromPlan(plan, `Move it to "securityRequirements"`, place.data),
        });
    }
  },
});
