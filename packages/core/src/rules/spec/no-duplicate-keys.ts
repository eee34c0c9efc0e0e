import { defineRule } from "../../contract/rule.ts";
import { splice, suggest } from "../../edit/edits.ts";
import { removalRanges } from "../../edit/removals.ts";
import { findDuplicateKeys } from "../../json/duplicate-keys.ts";
import { rangeOf } from "../../json/tree.ts";

export const noDuplicateKeys = defineRule({
  name: "no-duplicate-keys",
  severity: "error",
  summary: "Disallow the same key twice in one object.",
  why: "Parsers disagree about a repeated key: most take the last value, some the first, and some refuse the card. No fix is applied to a card while it has one, because an edit could drop either value.",
  repair: "suggest",
  messages: {
    duplicate: `The key "{{key}}" appears twice in this object, and clients disagree about which value counts. Keep one.`,
  },
  examples: {
    bad: `{ "version": "1.0.0", "version": "2.0.0", "defaultInputModes": ["text/plain"] }`,
    good: { version: "2.0.0" },
  },
  check({ document, report }) {
    if (!document.hasDuplicateKeys) return;
    for (const { at, key, object, index, earlierIndex } of findDuplicateKeys(document.tree)) {
      const drop = (which: number) =>
        removalRanges(document.text, object, new Set([which])).map((range) => splice(range));
      report({
        messageId: "duplicate",
        data: { key: at.name },
        at,
        mark: rangeOf(key),
        suggestions: [
          suggest("Keep this value.", ...drop(earlierIndex)),
          suggest("Keep the earlier value.", ...drop(index)),
        ],
      });
    }
  },
});
