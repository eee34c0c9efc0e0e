import { defineRule } from "../../contract/rule.ts";
import { isEmpty } from "../../json/value.ts";
import { isMisspelled } from "../../model/misnamed-keys.ts";
import { exampleSkill } from "../support/examples.ts";

export const skillExamples = defineRule({
  name: "skill-examples",
  severity: "warning",
  isAdvice: true,
  summary: "Require each skill to have examples.",
  why: "A model that chooses between agents learns more from a sample request than from a description.",
  spec: "4.4.5",
  messages: { missing: `The skill has no "examples", so callers must guess how to ask for it. Add a request or two.` },
  examples: {
    bad: { skills: [exampleSkill()] },
    good: { skills: [exampleSkill({ examples: ["Where is parcel 4711?"] })] },
  },
  assumes: ["."],
  check({ card, report }) {
    for (const { entity } of card.skills) {
      const examples = entity.field("examples");
      if (examples ? !isEmpty(examples.value) : isMisspelled(entity, "examples")) continue;
      report({ messageId: "missing", at: examples ?? entity.node, mark: "key" });
    }
  },
});
