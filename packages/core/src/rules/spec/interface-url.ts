import { defineRule } from "../../contract/rule.ts";
import { EXAMPLE_URL, withInterface } from "../support/examples.ts";
import { isOutOfReach, servedFrom } from "../support/served-from.ts";
import { markingOfUrl } from "../support/written-strings.ts";

const BINDING = ["../protocolBinding", "../transport", "../preferredTransport"];
const COMPONENTS = {
  empty: "all",
  notAbsolute: "all",
  malformed: "all",
  twoSchemes: "all",
  notHttp: "scheme",
  listenAddress: "host",
  operation: "path",
} as const;

export const interfaceUrl = defineRule({
  name: "interface-url",
  severity: "error",
  summary: "Require each interface to have an address that a client can call.",
  why: "Clients use the address as it stands, and do not resolve it against the card's own. `JSONRPC` and `HTTP+JSON` need an absolute http or https URL, `GRPC` takes `host:port`, and a custom binding takes any scheme.\n\nA card that is fetched from a public host may not name localhost or a private address.",
  spec: "4.4.6",
  messages: {
    empty: "The interface's URL is empty, so clients have nowhere to call. Give the agent's public address.",
    notAbsolute: `"{{url}}" is not an absolute URL, so clients cannot call it. Write it in full, as {{form}}.`,
    malformed: `"{{url}}" cannot be parsed as a URL, so clients cannot call it. Check its host and port, and write a space as %20.`,
    twoSchemes: `"{{url}}" starts with two schemes, so clients take the second for the host. Remove one.`,
    notHttp: `"{{url}}" is not an http or https URL, which the binding {{binding}} needs. Correct the URL, or name a custom binding by its URI.`,
    listenAddress: `"{{url}}" is the address that a server listens on, not one that a client can reach. Give the agent's public host.`,
    operation: `"{{url}}" is the path of one operation. Clients add that path themselves, so give only the base URL before it.`,
    outOfReach: `"{{url}}" is local or private, but the card is served from a public host, so its clients call the wrong machine or none. Give the agent's public address.`,
  },
  examples: { bad: withInterface({ url: "/a2a" }), good: withInterface({ url: EXAMPLE_URL }) },
  assumes: { notAbsolute: BINDING, notHttp: BINDING, operation: BINDING },
  check(context) {
    const { card, file, report } = context;
    for (const url of card.urls) {
      const { text, use, fault, binding = "" } = url;
      if (use !== "interface" || fault === undefined || fault === "placeholder") continue;
      const form = binding === "GRPC" ? "host:port" : "https://host/path";
      report({
        messageId: fault,
        data: { url: text, binding, form },
        ...markingOfUrl(context, url, COMPONENTS[fault]),
      });
    }
    const servers = servedFrom(file);
    for (const { node } of card.urls.filter((url) => url.use === "interface" && isOutOfReach(url, servers))) {
      report({ messageId: "outOfReach", data: { url: node.value }, at: node });
    }
  },
});
