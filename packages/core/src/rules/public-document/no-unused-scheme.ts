import { defineRule } from "../../contract/rule.ts";
import type { Card } from "../../model/card.ts";
import { requirementsKeyFor } from "../../spec/versions.ts";
import { BEARER, securedBy } from "../support/examples.ts";
import { hasMisspelled } from "../support/misspelled.ts";

/** A malformed or misspelled requirement, or an unreadable skill, may name any scheme. Another rule reports it. */
function hasUnclearRequirement(card: Card): boolean {
  const declared = card.root.field("securitySchemes");
  const skills = card.root.field("skills");
  const hasUnreadSkill = skills
    ? !skills.isList() || skills.value.length > card.skills.length
    : hasMisspelled(card, "skills");
  return (
    hasUnreadSkill ||
    card.securities.some(({ current, old }) => current?.isReadable === false || old?.isReadable === false) ||
    card.requiredSchemes.some(({ name }) => !declared?.member(name)) ||
    hasMisspelled(card, "securityRequirements", "security")
  );
}

export const noUnusedScheme = defineRule({
  name: "no-unused-scheme",
  severity: "warning",
  summary: "Require each declared scheme to be named by a requirement.",
  why: "`securitySchemes` only defines schemes. Clients send credentials for those that a requirement of the card or of a skill names, so a card with a scheme and no requirement reads as open to all. To make authentication optional, list the empty requirement `{}` beside the other.",
  spec: "7.3",
  messages: {
    unused: `No requirement names the scheme "{{name}}", so clients will not use it. Add it to "{{requirements}}", or remove it.`,
  },
  examples: { bad: { securitySchemes: { login: BEARER } }, good: securedBy(BEARER) },
  assumes: ["/security/**", "/securityRequirements/**", "/skills/*/security/**", "/skills/*/securityRequirements/**"],
  check({ card, report }) {
    if (card.schemes.length === 0) return;
    const used = new Set(card.requiredSchemes.map(({ name }) => name));
    const unused = card.schemes.filter(({ name, definition }) => definition && !used.has(name));
    if (unused.length === 0 || hasUnclearRequirement(card)) return;
    const requirements = requirementsKeyFor(card.target);
    for (const { name, entity } of unused) {
      report({ messageId: "unused", data: { name, requirements }, at: entity.node, mark: "key" });
    }
  },
});
