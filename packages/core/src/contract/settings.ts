import type { Severity } from "./finding.ts";
import type { RuleSettings } from "./rule-settings.ts";
import type { Rule } from "./rule.ts";

/** A config made ready for the engine. Build it once for a run. */
export interface Settings extends RuleSettings {
  rules: readonly { rule: Rule; severity: Severity }[];
}
