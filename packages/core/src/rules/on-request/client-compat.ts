import { complaintsOf, isClientBug, type Complaint } from "../../clients/complaints.ts";
import { mergeAlike } from "../../clients/wording.ts";
import { defineRule } from "../../contract/rule.ts";
import { hasEarlierError } from "../support/earlier-errors.ts";
import { withInterface } from "../support/examples.ts";

/** Clients share a finding only if one remedy serves them all. */
const keyOf = ({ at, fact, commonRemedy = "" }: Complaint): string => `${at.pointer} ${fact} ${commonRemedy}`;

export const clientCompat = defineRule({
  name: "client-compat",
  severity: "error",
  summary: "Require that each named client can read the card, find an interface and keep its security.",
  why: `A valid card is not enough. By default the Python and Java clients speak only JSON-RPC, and the .NET and Java clients take the first interface whatever its version. Platforms ask for more: Gemini Enterprise for the v0.3 fields, Google ADK for https on one origin, and a browser for CORS headers.

The rule runs only with \`clients\` or \`--client\`. It is silent where another rule has an error for the same value, and where it is not known what a client does. See [Clients](../clients.md).`,
  messages: { trouble: "{{fact}}, so {{consequence}}. {{remedy}}." },
  examples: {
    bad: withInterface({ protocolBinding: "HTTP+JSON" }),
    good: withInterface({}),
    options: { clients: ["python"] },
  },
  check(context) {
    const { document, file, settings, report } = context;
    if (settings.clients.length === 0) return;
    const hasError = hasEarlierError(context);
    const open = complaintsOf(settings.clients, document, file.served)
      .filter((complaint) => complaint.reaction !== "unknown" && !isClientBug(complaint))
      .filter(({ at, causes = [at] }) => !causes.some(hasError));
    for (const { at, data } of mergeAlike(open, keyOf)) {
      report({ messageId: "trouble", data, at, mark: at.isObject() || at.isList() ? "key" : undefined });
    }
  },
});
