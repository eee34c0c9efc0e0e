import type { Finding } from "../contract/finding.ts";

/** A secret leaks, or callers lose their authentication. */
const SECURITY_RULES = new Set([
  "no-secrets",
  "no-v03-security",
  "no-undefined-scheme",
  "valid-security-requirement",
  "valid-security-scheme",
  "auth-matches-server",
]);

export const UNCHECKED_CARD = "unchecked-card";

/** A sort key, lowest first: errors of security, other errors, cards that were not checked, other warnings. */
export function urgencyOf({ rule, severity }: Pick<Finding, "rule" | "severity">): number {
  if (severity === "error") return SECURITY_RULES.has(rule) ? 0 : 1;
  return rule === UNCHECKED_CARD ? 2 : 3;
}
