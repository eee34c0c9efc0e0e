import { defineRule } from "../../contract/rule.ts";
import { set, suggest } from "../../edit/edits.ts";
import type { Address } from "../../model/address.ts";
import { classifyHost } from "../../model/hosts.ts";
import { WEBSOCKET_BINDING } from "../../spec/bindings.ts";
import { EXAMPLE_URL, withInterface } from "../support/examples.ts";

/** Port 80 goes with the scheme. Any other port is the user's to judge. */
const withScheme = (url: string, scheme: string): string =>
  url.replace(/^(?:[a-z][a-z\d+.-]*:\/\/)?/i, `${scheme}://`).replace(/^(\w+:\/\/[^/?#]*):80(?=[/?#]|$)/, "$1");

/** The binding allows plain `ws` only in local development. */
const suitsWebSocket = (address: Address): boolean =>
  address.scheme === "wss" || (address.scheme === "ws" && classifyHost(address) !== "public");

export const requireHttps = defineRule({
  name: "require-https",
  severity: "error",
  summary: "Require https for interfaces and for OAuth and OpenID Connect URLs.",
  why: "The specification requires encryption in production. Over plain http, anyone on the way can read and change tasks and tokens. A host that is not public is left to `no-private-host`, and links to documentation, icons and the provider are not checked. https is only suggested, because the server may not speak it yet. An interface with the WebSocket binding needs wss.",
  spec: "7.1",
  repair: "suggest",
  messages: {
    interface: `"{{url}}" is plain http, so anyone on the way can read and change tasks and credentials. Serve the agent over https.`,
    authentication: `"{{url}}" in "{{key}}" is plain http, so anyone on the way can steal credentials and tokens. Use https.`,
    otherScheme: `"{{url}}" in "{{key}}" is no https URL, so clients cannot sign in there. Correct its scheme.`,
    webSocket: `"{{url}}" is no wss URL, which the WebSocket binding needs, so clients fail or connect without encryption. Serve the agent over wss.`,
  },
  examples: {
    bad: withInterface({ url: "http://parcels.example.com/a2a" }),
    good: withInterface({ url: EXAMPLE_URL }),
  },
  check({ card, report }) {
    for (const { node, use, address, binding } of card.urls) {
      if (address && binding === WEBSOCKET_BINDING) {
        const suggestions = [suggest("Use wss.", set(node, withScheme(node.value, "wss")))];
        if (!suitsWebSocket(address))
          report({ messageId: "webSocket", data: { url: node.value }, at: node, suggestions });
        continue;
      }
      if (use === "link" || !address?.host || address.scheme === "https") continue;
      const isPlain = address.scheme === "http";
      // `interface-url` says which other schemes an interface may have.
      if (isPlain ? classifyHost(address) !== "public" : use === "interface") continue;
      const suggestions = [suggest("Use https.", set(node, withScheme(node.value, "https")))];
      report({
        messageId: isPlain ? use : "otherScheme",
        data: { url: node.value, key: node.name },
        at: node,
        suggestions,
      });
    }
  },
});
