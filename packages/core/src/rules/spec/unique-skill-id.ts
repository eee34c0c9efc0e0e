import { defineRule } from "../../contract/rule.ts";
import { findRepeats } from "../../util/repeats.ts";
import { exampleSkill } from "../support/examples.ts";

export const uniqueSkillId = defineRule({
  name: "unique-skill-id",
  severity: "warning",
  summary: "Require each skill to have an id of its own.",
  why: "Callers and registries refer to a skill by its id, and cannot tell two skills with the same id apart. No request names a skill, so no client fails.",
  spec: "4.4.5",
  messages: {
    duplicate: `The skill at {{first}} already has the id "{{id}}", so callers cannot tell the two apart. Give this one its own.`,
  },
  examples: {
    bad: { skills: [exampleSkill(), exampleSkill({ name: "Book a delivery" })] },
    good: { skills: [exampleSkill(), exampleSkill({ id: "book", name: "Book a delivery" })] },
  },
  check({ card, report }) {
    for (const { repeat, first } of findRepeats(card.skills, ({ id }) => id?.value)) {
      report({
        messageId: "duplicate",
        data: { id: repeat.id?.value ?? "", first: first.entity.node.pointer },
        at: repeat.id,
      });
    }
  },
});
