import { defineRule } from "../../contract/rule.ts";
import { shapeOf } from "../../model/shape.ts";
import { DEFAULT_MODES_ASSUMPTIONS, fillDefaultModes } from "../support/default-modes.ts";
import { exampleSkill } from "../support/examples.ts";
import { exampleSentence } from "../support/sample-values.ts";

const skills = [exampleSkill({ inputModes: ["text/plain"] })];

export const noEmptyLists = defineRule({
  name: "no-empty-lists",
  severity: "error",
  summary: "Disallow empty `skills`, `tags` and default modes.",
  why: "In v1.0 a required list must have an entry: the protocol cannot tell an empty list from a missing one. The rule is off for the target `0.3`, which allows them. The fix fills a list of default modes where every skill lists the same modes.",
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
  check({ card, report }) {
    if (card.target === "0.3") return;
    for (const { node, name } of shapeOf(card).emptyLists) {
      const data = { name, example: exampleSentence("card", name) };
      report({ messageId: "empty", data, at: node, fix: fillDefaultModes(card, name) });
    }
  },
});
