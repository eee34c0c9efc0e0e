import { defineRule } from "../../contract/rule.ts";
import type { Located } from "../../json/located.ts";
import { blankIn, placeholderIn, placeholderInUrl } from "../../text/placeholder.ts";
import { EXAMPLE_URL, withInterface } from "../support/examples.ts";
import { markingIn, writtenTextAt } from "../support/written-strings.ts";

/** Every string value at or below a node. */
const textsIn = (node: Located): Located<string>[] =>
  node.isString() ? [node] : [...node.members, ...node.elements].flatMap(textsIn);

export const noPlaceholder = defineRule({
  name: "no-placeholder",
  severity: "error",
  summary: "Disallow template placeholders in URLs, the name and the version, and `REPLACE_WITH_…` anywhere.",
  why: "Clients read `${BASE_URL}` or `<your-host>` as it stands. If a deployment fills the card in, lint its output (pipe it into `agent-card-lint -`) and exclude the template. A description may mention a placeholder, so other text is reported only if the whole value is `REPLACE_WITH_…`. `example.com` is not checked.",
  messages: {
    placeholder: `"{{key}}" still holds the placeholder "{{placeholder}}", which clients take literally. Fill in the real value, or lint the generated card instead.`,
  },
  examples: { bad: withInterface({ url: "${BASE_URL}/a2a" }), good: withInterface({ url: EXAMPLE_URL }) },
  check(context) {
    const { card, document, report } = context;
    const reported = new Set<string>();
    const checkValue = (at: Located<string> | undefined, find: (text: string) => string | undefined) => {
      if (!at) return;
      const text = writtenTextAt(context, at);
      const placeholder = find(text);
      if (!placeholder || reported.has(at.pointer)) return;
      reported.add(at.pointer);
      const key = at.memberName ?? "";
      const start = text.indexOf(placeholder);
      const marking = markingIn(context, at, [start, start + placeholder.length]);
      report({ messageId: "placeholder", data: { key, placeholder }, ...marking });
    };
    checkValue(card.root.text("name"), placeholderIn);
    checkValue(card.root.text("version"), placeholderIn);
    for (const { node, fault } of card.urls) if (fault === "placeholder") checkValue(node, placeholderInUrl);
    for (const extension of card.extensions) checkValue(extension.text("uri"), placeholderInUrl);
    if (document.text.includes("REPLACE_WITH_")) for (const at of textsIn(card.root.node)) checkValue(at, blankIn);
  },
});
