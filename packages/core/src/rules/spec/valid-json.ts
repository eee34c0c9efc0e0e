import { defineRule } from "../../contract/rule.ts";
import { splice } from "../../edit/edits.ts";
import { TEXT_FAULTS } from "../../json/syntax.ts";

export const validJson = defineRule({
  name: "valid-json",
  severity: "error",
  summary: "Require strict JSON in UTF-8, of at most 1 MiB and 64 levels.",
  why: `Clients parse a card with a strict JSON parser, so one comment or trailing comma hides the agent from all of them. A byte order mark is accepted. No other rule runs on a file that fails this one.

The fix removes trailing commas. In ESLint, text that its parser cannot read gets ESLint's own parsing error instead.`,
  repair: "fix",
  messages: TEXT_FAULTS,
  examples: { bad: `{ "defaultInputModes": ["text/plain",] }`, good: { defaultInputModes: ["text/plain"] } },
  checkDocument({ document, report }) {
    for (const { kind, range, cause } of document.faults) {
      report({
        messageId: kind,
        data: cause === undefined ? {} : { cause },
        mark: range,
        fix: kind === "trailingComma" ? [splice(range)] : undefined,
      });
    }
  },
});
