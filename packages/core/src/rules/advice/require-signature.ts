import { defineRule } from "../../contract/rule.ts";
import { exampleSignature } from "../support/examples.ts";

export const requireSignature = defineRule({
  name: "require-signature",
  severity: "warning",
  isAdvice: true,
  summary: "Require the card to be signed.",
  why: "A signature lets a client trust a card that reached it through a registry or a cache. Where keys are configured, `signature-verifies` reports an unsigned card instead.",
  spec: "8.4",
  messages: {
    unsigned:
      "The card is not signed, so clients cannot tell whether it was altered on its way. Sign it with `agent-card-lint sign`.",
  },
  examples: { bad: { signatures: undefined }, good: { signatures: [exampleSignature()] } },
  check({ card, settings, report }) {
    if (!card.isSigned && settings.jwks === undefined)
      report({ messageId: "unsigned", at: card.root.node, mark: "key" });
  },
});
