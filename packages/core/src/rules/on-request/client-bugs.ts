import { guardClients } from "../../clients/fix-guard.ts";
import { incompatibilitiesOf, isClientBug } from "../../clients/incompatibilities.ts";
import { mergeAlike } from "../../clients/wording.ts";
import { defineRule } from "../../contract/rule.ts";
import type { Located } from "../../json/located.ts";
import { BEARER, securedBy } from "../support/examples.ts";

/** Marks only the key of the card or of a top-level list or object, whose value would span many lines. */
const markFor = (at: Located) => (at.trail.length <= 1 && (at.isObject() || at.isList()) ? "key" : undefined);

export const clientBugs = defineRule({
  name: "client-bugs",
  severity: "warning",
  summary: "Warn where a named client fails on a card that is right.",
  why: `The Go client cannot read \`securityRequirements\` in the specification's form, and refuses any card that requires a scheme. Other clients refuse the form that Go reads. No card suits them all, so this is a warning, given once for a card. The Bifrost gateway parses with a later release of the same library, and may or may not have the bug.

Likewise, the JavaScript client rejects a correct signature on a card with \`securitySchemes\`, the Java client appends a \`tenant\` to the JSON-RPC URL, and LiteLLM leaves some fields out of the card that it serves.

A fix that would make a client refuse the card becomes a suggestion. To have it applied, turn this rule off. The rule runs only with \`clients\` or \`--client\`; see [Clients](../clients.md).`,
  messages: { bug: "{{fact}}, but {{consequence}}. {{remedy}}." },
  examples: { bad: securedBy(BEARER), good: {}, options: { clients: ["go"] } },
  guardFixes({ document, file, settings }) {
    const isIgnored = (at: Located) => settings.ignoresFor(this.name, file.path, at).length > 0;
    return guardClients(
      document,
      settings.clients,
      (bug) => isClientBug(bug) && bug.reaction !== "degrades" && !isIgnored(bug.at),
    );
  },
  check({ document, file, settings, unknowns, report }) {
    if (settings.clients.length === 0) return;
    const bugs = incompatibilitiesOf(settings.clients, document, file.served, unknowns).filter(isClientBug);
    // One warning for each bug, and one for each field that a proxy drops.
    for (const { at, data } of mergeAlike(bugs, ({ quirk, fact }) => (quirk === "notProxied" ? fact : quirk))) {
      report({ messageId: "bug", data, at, mark: markFor(at) });
    }
  },
});
