import { BugGuard } from "../../clients/bug-guard.ts";
import { complaintsOf, isClientBug } from "../../clients/complaints.ts";
import { mergeAlike } from "../../clients/wording.ts";
import { defineRule } from "../../contract/rule.ts";
import type { Located } from "../../json/located.ts";
import { BEARER, securedBy } from "../support/examples.ts";

export const clientBugs = defineRule({
  name: "client-bugs",
  severity: "warning",
  summary: "Warn where a named client fails on a card that is right.",
  why: `The Go client refuses every card whose \`securityRequirements\` name a scheme as the specification says, and the form that it does read is refused by others. No change to the card suits all of them, so this is a warning, given once for a card. Bifrost parses with a later release of the same library, and may or may not have the bug.

A fix that would bring such a bug on becomes a suggestion. To have it applied, turn this rule off. The rule runs only with \`clients\` or \`--client\`; see [Clients](../clients.md).`,
  messages: { bug: "{{fact}}, but {{consequence}}. {{remedy}}." },
  examples: { bad: securedBy(BEARER), good: {}, options: { clients: ["go"] } },
  assumes: ["/**"],
  guardFixes({ document, file, settings }) {
    const isIgnored = (at: Located) => settings.ignoresFor(this.name, file.path, at).length > 0;
    const guard = new BugGuard(document, settings.clients, isIgnored);
    return (fix) => guard.harmOf(fix);
  },
  check({ document, settings, report }) {
    if (settings.clients.length === 0) return;
    const bugs = complaintsOf(settings.clients, document).filter(isClientBug);
    for (const merged of mergeAlike(bugs, ({ quirk }) => quirk)) report({ messageId: "bug", ...merged });
  },
});
