import { defineRule } from "../../contract/rule.ts";
import { findSystemPrompt } from "../../text/system-prompt.ts";
import { markingIn, writtenTextAt } from "../support/written-strings.ts";

export const noSystemPrompt = defineRule({
  name: "no-system-prompt",
  severity: "warning",
  summary: "Disallow a description that is the agent's own instructions.",
  why: `A card that is built from an agent's configuration can end up with the system prompt as a description. That publishes the agent's internal rules, and a model that reads the card may take them as its own.

This is a heuristic for the descriptions of the card and its skills. It looks for a sentence that gives a model a role, such as \`You are a helpful assistant\`. An unusual role counts only if instructions follow it. Merely addressing the reader as "you" passes.`,
  spec: "14.3",
  messages: {
    prompt: `"{{words}}" reads as the agent's own instructions. The card is public, and a calling model may follow them. Say what the {{subject}} does for a caller instead.`,
  },
  examples: {
    bad: { description: "You are a parcel assistant. Always call get_status first, and never offer a refund." },
    good: { description: "Says where a parcel is, and when it will arrive." },
  },
  check(context) {
    const { card, report } = context;
    for (const entity of [card.root, ...card.skills.map((skill) => skill.entity)]) {
      const at = entity.text("description");
      // An unknown part counts as a word, as in `f"You are {name}, a helpful assistant."`.
      const range = at && findSystemPrompt(writtenTextAt(context, at, "x"));
      if (!range) continue;
      const words = writtenTextAt(context, at).slice(...range);
      const subject = entity === card.root ? "agent" : "skill";
      report({ messageId: "prompt", data: { words, subject }, ...markingIn(context, at, range) });
    }
  },
});
