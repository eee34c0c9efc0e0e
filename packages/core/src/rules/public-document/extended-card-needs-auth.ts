import { defineRule } from "../../contract/rule.ts";
import { isEmpty } from "../../json/value.ts";
import { extendedCardFlagOf, type Card } from "../../model/card.ts";
import { BEARER, securedBy } from "../support/examples.ts";
import { hasMisspelled } from "../support/misspelled.ts";

/** Even in a wrong or obsolete form, which another rule reports. */
function mentionsAuthentication(card: Card): boolean {
  const fields = [card.root.field("securitySchemes"), card.root.field("authentication")];
  const isDeclared = fields.some((field) => field && !isEmpty(field.value));
  return isDeclared || card.requiredSchemes.length > 0 || hasMisspelled(card, "securitySchemes");
}

const capabilities = { extendedAgentCard: true };

export const extendedCardNeedsAuth = defineRule({
  name: "extended-card-needs-auth",
  severity: "warning",
  summary: "Require a security scheme in a card that offers an extended card.",
  why: "The extended card is served only to callers who authenticate with a scheme from the public card. With none declared, either no client can fetch it or anyone can.",
  spec: "13.3",
  messages: {
    noScheme: `"{{key}}" offers an extended card, but there is no scheme to authenticate with. Declare one in "securitySchemes" and require it, or set this to false.`,
  },
  examples: { bad: { capabilities }, good: { capabilities, ...securedBy(BEARER) } },
  assumes: ["/securitySchemes", "/authentication"],
  check({ card, report }) {
    const at = extendedCardFlagOf(card);
    if (at?.value && !mentionsAuthentication(card)) report({ messageId: "noScheme", data: { key: at.name }, at });
  },
});
