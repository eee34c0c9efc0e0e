import { defineRule } from "../../contract/rule.ts";
import { addMember, remove, rename, set, suggest, type Suggestion } from "../../edit/edits.ts";
import type { Located } from "../../json/located.ts";
import type { Card } from "../../model/card.ts";
import { requirementsKeyFor } from "../../spec/versions.ts";

/** Only Bearer and Basic need no more facts than v0.1 holds. */
function suggestSchemes({ root, target }: Card, authentication: Located): Suggestion[] {
  const declared = authentication.member("schemes")?.elements ?? [];
  const names = declared.flatMap((name) => (name.isString() && /^(bearer|basic)$/i.test(name.value) ? name.value : []));
  const isTaken = ["securitySchemes", "securityRequirements", "security"].some((name) => root.member(name));
  if (target !== "1.0" || isTaken || names.length === 0 || names.length < declared.length) return [];
  const schemes = Object.fromEntries(
    names.map((scheme) => [scheme.toLowerCase(), { httpAuthSecurityScheme: { scheme } }]),
  );
  const requirements = Object.keys(schemes).map((name) => ({ schemes: { [name]: { list: [] } } }));
  return [
    suggest(
      `Replace it with "securitySchemes" and "securityRequirements".`,
      rename(authentication, "securitySchemes"),
      set(authentication, schemes),
      addMember(root.node, "securityRequirements", requirements, authentication),
    ),
  ];
}

export const noObsoleteFields = defineRule({
  name: "no-obsolete-fields",
  severity: "warning",
  summary: "Disallow `stateTransitionHistory` and the `authentication` of v0.1.",
  why: "v1.0 has no `stateTransitionHistory`, and the fix removes it; the targets `0.3` and `dual` keep it. No client since v0.2 reads `authentication`, so an agent that declares its authentication only there looks open. It says too little to convert safely, and gets suggestions only.",
  repair: "fix",
  messages: {
    history: `"{{key}}" is gone from v1.0, and has no successor. Remove it.`,
    authentication: `"{{key}}" is from v0.1, and no current client reads it. If callers must authenticate, say so in "securitySchemes" and "{{requirements}}"; then remove it.`,
  },
  examples: {
    bad: { capabilities: { streaming: true, stateTransitionHistory: false } },
    good: { capabilities: { streaming: true } },
  },
  check({ card, report }) {
    const history = card.target === "1.0" ? card.capabilities?.field("stateTransitionHistory") : undefined;
    if (history) {
      // Anything but a flag is the user's own content.
      const removal = suggest("Remove it.", remove(history));
      const isFlag = history.isBoolean() || (history.isString() && /^(true|false)$/i.test(history.value));
      const repair = isFlag ? { fix: removal.edits } : { suggestions: [removal] };
      report({ messageId: "history", data: { key: history.name }, at: history, mark: "key", ...repair });
    }
    const at = card.root.field("authentication");
    if (!at) return;
    report({
      messageId: "authentication",
      data: { key: at.name, requirements: requirementsKeyFor(card.target) },
      at,
      mark: "key",
      suggestions: [...suggestSchemes(card, at), suggest("Remove it.", remove(at))],
    });
  },
});
