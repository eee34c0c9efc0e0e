import { defineRule } from "../../contract/rule.ts";
import { set, suggest } from "../../edit/edits.ts";
import { isUri } from "../../model/address.ts";
import { CORE_BINDINGS, coreBinding, WEBSOCKET_BINDING } from "../../spec/bindings.ts";
import { nearMiss } from "../../text/nearest.ts";
import { fold, quotedList } from "../../text/words.ts";
import { withInterface } from "../support/examples.ts";

function likelyBinding(name: string): string | undefined {
  const folded = fold(name);
  if (/^(rest|https?$|https?\+?(json|rest))/.test(folded)) return "HTTP+JSON";
  if (/^(websockets?|wss?)$/.test(folded)) return WEBSOCKET_BINDING;
  return CORE_BINDINGS.find((binding) => folded.includes(fold(binding))) ?? nearMiss(name, CORE_BINDINGS);
}

export const knownBinding = defineRule({
  name: "known-binding",
  severity: "warning",
  summary: "Require a binding to be a core one or a URI.",
  why: "Clients skip an interface whose binding they do not know. `REST` often means `HTTP+JSON`, but only you know whether the server implements that binding or an API of its own, so the change is only suggested.",
  spec: "5.8",
  repair: "suggest",
  messages: {
    likely: `Clients do not know the binding "{{binding}}", and will skip this interface. If the server implements A2A's "{{likely}}", write that; name a custom binding by a URI.`,
    unknown: `Clients do not know the binding "{{binding}}", and will skip this interface. Use ${quotedList(CORE_BINDINGS, "or")}, or name a custom binding by a URI.`,
  },
  examples: { bad: withInterface({ protocolBinding: "REST" }), good: withInterface({ protocolBinding: "HTTP+JSON" }) },
  check({ card, report }) {
    for (const at of card.bindings) {
      const binding = at.value;
      if (coreBinding(binding) || isUri(binding)) continue;
      const likely = likelyBinding(binding);
      if (likely === undefined) report({ messageId: "unknown", data: { binding }, at });
      else
        report({
          messageId: "likely",
          data: { binding, likely },
          at,
          suggestions: [suggest(`Use "${likely}".`, set(at, likely))],
        });
    }
  },
});
