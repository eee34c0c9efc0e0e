import { defineRule } from "../../contract/rule.ts";
import { remove, suggest } from "../../edit/edits.ts";
import { findOldSdk } from "../../migrate/old-sdk.ts";
import { declaresNothing, findUnreadScheme, suggestSchemes } from "../../migrate/v01-authentication.ts";
import { requirementsKeyFor } from "../../spec/versions.ts";

export const noObsoleteFields = defineRule({
  name: "no-obsolete-fields",
  severity: "warning",
  summary: "Disallow `stateTransitionHistory` and the `authentication` of v0.1.",
  why: "v1.0 has no `stateTransitionHistory`, and the fix removes it; the targets `0.3` and `dual` keep it. No client since v0.2 reads `authentication`. The fix removes one that declares nothing; any other says too little to convert safely, and gets suggestions only. Where it leaves an agent that needs credentials looking open, [no-v03-security](no-v03-security.md) reports it as an error.",
  repair: "fix",
  messages: {
    history: `"{{key}}" is gone from v1.0, and has no successor. Remove it.`,
    noAuthentication: `"{{key}}" is from v0.1, and this one declares nothing. Remove it.`,
    authentication: `"{{key}}" is from v0.1, and no current client reads it. If callers must authenticate, say so in "securitySchemes" and "{{requirements}}"; then remove it.`,
  },
  examples: {
    bad: { capabilities: { streaming: true, stateTransitionHistory: false } },
    good: { capabilities: { streaming: true } },
  },
  assumes: { noAuthentication: ["./**"], authentication: ["./**", "/securitySchemes"] },
  check(context) {
    const { card, report } = context;
    const history = card.target === "1.0" ? card.capabilities?.field("stateTransitionHistory") : undefined;
    if (history && !findOldSdk(context)) {
      // Anything but a flag is the user's own content.
      const removal = suggest("Remove it.", remove(history));
      const isFlag = history.isBoolean() || (history.isString() && /^(true|false)$/i.test(history.value));
      const repair = isFlag ? { fix: removal.edits } : { suggestions: [removal] };
      report({ messageId: "history", data: { key: history.name }, at: history, mark: "key", ...repair });
    }
    const at = card.root.field("authentication");
    if (!at || findUnreadScheme(card)) return;
    const place = { data: { key: at.name, requirements: requirementsKeyFor(card.target) }, at, mark: "key" } as const;
    const suggestions = [...suggestSchemes(card, at), suggest("Remove it.", remove(at))];
    if (declaresNothing(at)) report({ ...place, messageId: "noAuthentication", fix: [remove(at)] });
    else report({ ...place, messageId: "authentication", suggestions });
  },
});
