import { defineRule } from "../../contract/rule.ts";
import { saysV1 } from "../../model/card.ts";
import { shapeOf } from "../../model/shape.ts";
import { DEFAULT_MODES_ASSUMPTIONS, fillDefaultModes } from "../support/default-modes.ts";
import { exampleSkill } from "../support/examples.ts";
import { exampleSentence } from "../support/sample-values.ts";

const skills = [exampleSkill({ inputModes: ["text/plain"] })];

export const noEmptyLists = defineRule({
  name: "no-empty-lists",
  severity: "error",
  summary: "Disallow empty `skills`, `tags` and default modes.",
  why: "In v1.0 a required list must have an entry: the protocol cannot tell an empty list from a missing one, so the Python SDK serves none and the .NET client refuses the card. v0.3 allows empty lists, so the rule is off for the target `0.3`. With no target, it is also off for a card that has v0.3 endpoints and does not say 1.x. The fix fills a list of default modes where every skill lists the same modes.",
  spec: "5.7",
  repair: "fix",
  messages: {
    empty: `"{{name}}" is empty, which counts as missing for a required list. Add at least one entry.{{example}}`,
  },
  examples: {
    bad: { defaultInputModes: [], skills },
    good: { defaultInputModes: ["text/plain"], skills },
  },
  fixAssumes: DEFAULT_MODES_ASSUMPTIONS,
  check({ card, settings, report }) {
    const isV03Card =
      (settings.target ?? settings.migrateTo) === undefined && card.oldInterfaces.length > 0 && !saysV1(card);
    if (card.target === "0.3" || isV03Card) return;
    for (const { node, name } of shapeOf(card).emptyLists) {
      const data = { name, example: exampleSentence(card, "card", name) };
      report({ messageId: "empty", data, at: node, fix: fillDefaultModes(card, name) });
    }
  },
});
