import { defineRule } from "../../contract/rule.ts";
import { isMisspelled } from "../../model/misnamed-keys.ts";
import { effectiveRequirements, type Security } from "../../model/requirements.ts";
import { requirementsKeyFor } from "../../spec/versions.ts";
import { BEARER, securedBy } from "../support/examples.ts";

function allowsAnonymousCalls(security: Security): boolean {
  if (security.current?.isReadable === false || security.old?.isReadable === false) return false;
  if (isMisspelled(security.owner, "securityRequirements")) return false;
  const requirements = effectiveRequirements(security);
  return requirements.length === 0 || requirements.some(({ requiredSchemes }) => requiredSchemes.length === 0);
}

export const requireAuth = defineRule({
  name: "require-auth",
  severity: "warning",
  isAdvice: true,
  summary: "Require callers to authenticate.",
  why: "A card without requirements, or with the empty alternative `{}`, tells clients to send no credentials. A card passes if it has a requirement of its own, or if every skill has one.",
  spec: "7.3",
  messages: {
    anonymous: `The card lets callers in without credentials. Declare a scheme, and require it in every alternative of "{{list}}".`,
  },
  examples: { bad: { securityRequirements: undefined }, good: securedBy(BEARER) },
  assumes: ["/security/**", "/securityRequirements/**", "/skills/*/security/**", "/skills/*/securityRequirements/**"],
  check({ card: { root, target, security, skills }, report }) {
    const hasOpenSkill = skills.length === 0 || skills.some((skill) => allowsAnonymousCalls(skill.security));
    if (!allowsAnonymousCalls(security) || !hasOpenSkill) return;
    report({
      messageId: "anonymous",
      data: { list: requirementsKeyFor(target) },
      at: (security.current ?? security.old)?.node ?? root.node,
      mark: "key",
    });
  },
});
