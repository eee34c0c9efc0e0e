import { defineRule } from "../../contract/rule.ts";

export const wellKnownPath = defineRule({
  name: "well-known-path",
  severity: "warning",
  summary: "Require `agent-card.json` beside a `.well-known/agent.json`.",
  why: "`agent.json` was the well-known name up to v0.2. Current clients ask only for `agent-card.json`. Keep both for as long as old clients call.\n\nIn code, the rule reports a card that is served only at `agent.json`, by your own route or by the default of an SDK before 0.3.",
  spec: "8.2",
  messages: {
    oldPath: `The card is only at ".well-known/agent.json", where clients since v0.3 do not look. Publish it as ".well-known/agent-card.json".`,
    oldRoute: `The card is served only at "agent.json", where clients since v0.3 do not look. Serve it at "/.well-known/agent-card.json" too.`,
    oldSdk: `{{sdk}} serves the card only at "agent.json", where clients since v0.3 do not look. Move to SDK 0.3 or later, or add a route for "/.well-known/agent-card.json".`,
  },
  examples: {
    bad: {},
    badFile: { path: ".well-known/agent.json", hasCurrentNameBeside: false },
    good: {},
    goodFile: { path: ".well-known/agent-card.json" },
  },
  check({ card, file, wiring, report }) {
    if (file.hasCurrentNameBeside === false) report({ messageId: "oldPath", at: card.root.node, mark: "key" });
    const { place, sdk } = wiring?.oldCardRoute ?? {};
    if (place)
      report(sdk === undefined ? { messageId: "oldRoute", place } : { messageId: "oldSdk", place, data: { sdk } });
  },
});
