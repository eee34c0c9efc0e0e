import { defineRule } from "../../contract/rule.ts";
import { remove, suggest } from "../../edit/edits.ts";
import type { Located } from "../../json/located.ts";
import { keepsOldLayout } from "../../migrate/default-target.ts";
import { findEmptySecurity, findRedundantFields } from "../../migrate/leftovers.ts";
import { declaresNothing, findUnreadScheme, suggestSchemes } from "../../migrate/v01-authentication.ts";
import { requirementsKeyFor } from "../../spec/versions.ts";

export const noObsoleteFields = defineRule({
  name: "no-obsolete-fields",
  severity: "warning",
  summary: "Disallow fields of earlier versions that clients ignore without harm.",
  why: "v1.0 has no `stateTransitionHistory`, so the fix removes it, unless the card keeps its v0.3 layout. The fix also removes an empty `security` from a v1.0 card, and a top-level `protocolVersion` or `preferredTransport` that only repeats the first interface. The Java SDK 1.x adds `preferredTransport` to every card.\n\nNo client since v0.2 reads `authentication`. The fix removes it if it declares nothing. Otherwise it says too little to convert safely, and gets only suggestions. If it is the only sign that callers need credentials, [no-v03-security](no-v03-security.md) reports it as an error.",
  repair: "fix",
  messages: {
    history: `"{{key}}" is gone from v1.0, and has no successor. Remove it.`,
    transport: `"{{key}}" is a v0.3 field that only repeats the first interface's binding, and clients ignore it. Remove it, unless the Java SDK serves this card: its builder always adds the field.`,
    version: `Top-level "{{key}}" is a v0.3 field that only repeats the first interface's version, and clients ignore it. Remove it.`,
    emptySecurity: `"{{key}}" is the v0.3 name of "securityRequirements", and this one is empty. Remove it.`,
    noAuthentication: `"{{key}}" is from v0.1, and this one declares nothing. Remove it.`,
    authentication: `"{{key}}" is from v0.1, and no current client reads it. If callers must authenticate, say so in "securitySchemes" and "{{requirements}}"; then remove it.`,
  },
  examples: {
    bad: { capabilities: { streaming: true, stateTransitionHistory: false } },
    good: { capabilities: { streaming: true } },
  },
  assumes: {
    transport: ["/supportedInterfaces/*/protocolBinding", "/url"],
    version: ["/supportedInterfaces/*/protocolVersion", "/url"],
    emptySecurity: ["./**"],
    noAuthentication: ["./**"],
    authentication: ["./**", "/securitySchemes"],
  },
  check(context) {
    const { card, report } = context;
    const reportLeftover = (messageId: "transport" | "version" | "emptySecurity", at: Located) => {
      report({ messageId, data: { key: at.name }, at, mark: "key", fix: [remove(at)] });
    };
    for (const field of findRedundantFields(card)) {
      reportLeftover(card.root.nameOf(field) === "protocolVersion" ? "version" : "transport", field);
    }
    for (const list of findEmptySecurity(card)) reportLeftover("emptySecurity", list);

    const history = card.target === "1.0" ? card.capabilities?.field("stateTransitionHistory") : undefined;
    if (history && !keepsOldLayout(context)) {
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
