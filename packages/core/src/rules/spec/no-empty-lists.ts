import { defineRule } from "../../contract/rule.ts";
import { shapeOf } from "../../model/shape.ts";

export const noEmptyLists = defineRule({
  name: "no-empty-lists",
  severity: "error",
  summary: "Disallow empty `skills`, `tags` and default modes.",
  why: "In v1.0 a required list must have an entry: the protocol cannot tell an empty list from a missing one. The rule is off for the target `0.3`, which allows them.",
  spec: "5.7",
  messages: { empty: `"{{name}}" is empty, which counts as missing for a required list. Add at least one entry.` },
  examples: { bad: { defaultInputModes: [] }, good: { defaultInputModes: ["text/plain"] } },
  check({ card, report }) {
    if (card.target === "0.3") return;
    for (const { node, name } of shapeOf(card).emptyLists) report({ messageId: "empty", data: { name }, at: node });
  },
});
