import { defineRule } from "../../contract/rule.ts";
import { set, suggest } from "../../edit/edits.ts";
import type { Address } from "../../model/address.ts";
import { classifyHost } from "../../model/hosts.ts";
import type { UrlField } from "../../model/urls.ts";
import { WEBSOCKET_BINDING } from "../../spec/bindings.ts";
import { UNKNOWN } from "../../text/partly-known.ts";
import { EXAMPLE_URL, withInterface } from "../support/examples.ts";
import { markingOfUrl } from "../support/written-strings.ts";

/** Port 80 goes with the scheme. Any other port is the user's to judge. */
const withScheme = (url: string, scheme: string): string =>
  url.replace(/^(?:[a-z][a-z\d+.-]*:\/\/)?/i, `${scheme}://`).replace(/^(\w+:\/\/[^/?#]*):80(?=[/?#]|$)/, "$1");

/** The binding allows plain `ws` only in local development. */
const suitsWebSocket = (address: Address): boolean =>
  address.scheme === "wss" || (address.scheme === "ws" && classifyHost(address) !== "public");

function faultOf(address: Address, { use, binding }: UrlField) {
  if (binding === WEBSOCKET_BINDING) return suitsWebSocket(address) ? undefined : "webSocket";
  if (use === "link" || address.host === "" || address.scheme === "https") return undefined;
  if (address.scheme === "http") return classifyHost(address) === "public" ? use : undefined;
  // `interface-url` says which other schemes an interface may have.
  return use === "interface" ? undefined : "otherScheme";
}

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
    otherScheme: `"{{url}}" in "{{key}}" is not an https URL, so clients cannot sign in there. Correct its scheme.`,
    webSocket: `"{{url}}" is not a wss URL, which the WebSocket binding needs, so clients fail or connect without encryption. Serve the agent over wss.`,
  },
  examples: {
    bad: withInterface({ url: "http://parcels.example.com/a2a" }),
    good: withInterface({ url: EXAMPLE_URL }),
  },
  check(context) {
    for (const url of context.card.urls) {
      const { node, text, address } = url;
      const messageId = address && address.scheme !== UNKNOWN ? faultOf(address, url) : undefined;
      if (!messageId) continue;
      const scheme = messageId === "webSocket" ? "wss" : "https";
      context.report({
        messageId,
        data: { url: text, key: node.name },
        ...markingOfUrl(context, url, "scheme"),
        suggestions: [suggest(`Use ${scheme}.`, set(node, withScheme(text, scheme)))],
      });
    }
  },
});
