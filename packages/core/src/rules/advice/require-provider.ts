import { defineRule } from "../../contract/rule.ts";
import { isMisspelled } from "../../model/misnamed-keys.ts";

export const requireProvider = defineRule({
  name: "require-provider",
  severity: "warning",
  isAdvice: true,
  summary: "Require the card to name its provider.",
  why: "People decide whether to trust an agent by who runs it, and registries list agents by provider.",
  spec: "4.4.2",
  messages: { missing: `The card does not say who runs the agent. Add "provider" with "organization" and "url".` },
  examples: {
    bad: { provider: undefined },
    good: { provider: { organization: "Parcels Ltd", url: "https://example.com" } },
  },
  check({ card: { root }, report }) {
    if (root.field("provider") || isMisspelled(root, "provider")) return;
    report({ messageId: "missing", at: root.node, mark: "key" });
  },
});
