import { rulePageUrl, type Rule as CoreRule } from "@agent-card-lint/core";
import type { Rule } from "eslint";
import { listenersFor } from "./listeners.ts";

/** The page that ships in the package, as seen from the built plugin in `lib/`. */
const shippedPageUrl = (rule: string): string => new URL(`../docs/rules/${rule}.md`, import.meta.url).href;

export function toEslintRule(rule: CoreRule): Rule.RuleModule {
  const { name, isAdvice, summary, repair, messages } = rule;
  return {
    meta: {
      type: isAdvice ? "suggestion" : "problem",
      docs: { description: summary, recommended: !isAdvice, url: rulePageUrl(name) ?? shippedPageUrl(name) },
      ...(repair === "fix" && { fixable: "code" }),
      // On a signed card a fix becomes a suggestion. Text that is not yet a card is never signed.
      hasSuggestions: repair === "suggest" || (repair === "fix" && rule.checkDocument === undefined),
      schema: [],
      messages,
    },
    create: (context) => listenersFor(name, context),
  };
}
