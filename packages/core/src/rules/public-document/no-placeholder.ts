import { defineRule } from "../../contract/rule.ts";
import type { Located } from "../../json/located.ts";
import { blankIn, placeholderIn, placeholderInUrl } from "../../text/placeholder.ts";
import { EXAMPLE_URL, withInterface } from "../support/examples.ts";

const SKILL_TEXTS = ["id", "name", "description"] as const;

export const noPlaceholder = defineRule({
  name: "no-placeholder",
  severity: "error",
  summary: "Disallow template placeholders in URLs, the name and the version, and blanks in the prose.",
  why: "Clients read `${BASE_URL}` or `<your-host>` as it stands. If a deployment fills the card in, lint its output (pipe it into `agent-card-lint -`) and exclude the template. Prose may speak of templates, so a description or a skill counts only where the whole value is `REPLACE_WITH_…`. `example.com` is not checked.",
  messages: {
    placeholder: `"{{key}}" still holds the placeholder "{{placeholder}}", which clients take literally. Fill in the real value, or lint the generated card instead.`,
  },
  examples: { bad: withInterface({ url: "${BASE_URL}/a2a" }), good: withInterface({ url: EXAMPLE_URL }) },
  check({ card, report }) {
    const checkValue = (at: Located<string> | undefined, find: (text: string) => string | undefined, key?: string) => {
      const placeholder = at && find(at.value);
      if (at && placeholder) report({ messageId: "placeholder", data: { key: key ?? at.name, placeholder }, at });
    };
    checkValue(card.root.text("name"), placeholderIn);
    checkValue(card.root.text("version"), placeholderIn);
    checkValue(card.root.text("description"), blankIn);
    for (const { entity } of card.skills) {
      for (const name of SKILL_TEXTS) checkValue(entity.text(name), blankIn);
      for (const tag of entity.texts("tags")) checkValue(tag, blankIn, "tags");
    }
    for (const { node, fault } of card.urls) if (fault === "placeholder") checkValue(node, placeholderInUrl);
    for (const extension of card.extensions) checkValue(extension.text("uri"), placeholderInUrl);
  },
});
