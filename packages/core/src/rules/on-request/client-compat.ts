import { guardClients } from "../../clients/fix-guard.ts";
import { incompatibilitiesOf, isClientBug, type ClientIncompatibility } from "../../clients/incompatibilities.ts";
import { profilesNamed } from "../../clients/names.ts";
import { mergeAlike } from "../../clients/wording.ts";
import { defineRule } from "../../contract/rule.ts";
import { hasEarlierError } from "../support/earlier-errors.ts";
import { withInterface } from "../support/examples.ts";

/** Clients share a finding only if one remedy serves them all. */
const keyOf = ({ at, fact, commonRemedy = "" }: ClientIncompatibility): string =>
  `${at.pointer} ${fact} ${commonRemedy}`;

export const clientCompat = defineRule({
  name: "client-compat",
  severity: "error",
  summary: "Require that each named client can read the card, find an interface and keep its security.",
  why: `A valid card is not enough. By default the Python and Java clients speak only JSON-RPC, and the .NET and Java clients take the first interface whatever its version. Platforms ask for more: Gemini Enterprise for the v0.3 fields, Google ADK for https on one origin, and a browser for CORS headers.

A fix that would take away what a named v0.3 client reads, such as the top-level \`url\`, becomes a suggestion. With the target \`dual\`, the fix keeps both forms.

The rule runs only with \`clients\` or \`--client\`. It is silent where another rule has an error for the same value, and where the client's behaviour is not known. In code it reports only what does not depend on an unknown value. See [Clients](../clients.md).`,
  messages: { incompatible: "{{fact}}, so {{consequence}}. {{remedy}}." },
  examples: {
    bad: withInterface({ protocolBinding: "HTTP+JSON" }),
    good: withInterface({}),
    options: { clients: ["python"] },
  },
  guardFixes({ document, settings }) {
    const oldClients = profilesNamed(settings.clients).flatMap(({ name, parser }) =>
      parser.layout === "0.3" ? name : [],
    );
    const guard = guardClients(document, oldClients, (incompatibility) => !isClientBug(incompatibility));
    return (fix) => {
      const harm = guard(fix);
      return harm && `${harm}, which the target "dual" avoids`;
    };
  },
  check(context) {
    const { document, file, settings, unknowns, report } = context;
    if (settings.clients.length === 0) return;
    const hasError = hasEarlierError(context);
    const open = incompatibilitiesOf(settings.clients, document, file.served, unknowns)
      .filter((incompatibility) => incompatibility.reaction !== "unknown" && !isClientBug(incompatibility))
      .filter(({ at, causes = [at] }) => !causes.some(hasError));
    for (const { at, data } of mergeAlike(open, keyOf)) {
      // What is said of an unknown URL holds whatever its value, so its key is marked.
      const isKeyMarked = at.isObject() || at.isList() || unknowns?.expressionAt(at) !== undefined;
      report({ messageId: "incompatible", data, at, mark: isKeyMarked ? "key" : undefined });
    }
  },
});
