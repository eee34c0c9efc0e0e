import { defineRule } from "../../contract/rule.ts";
import { isHttp, type Address } from "../../model/address.ts";
import { classifyHost } from "../../model/hosts.ts";
import type { UrlField } from "../../model/urls.ts";
import { EXAMPLE_URL, withInterface } from "../support/examples.ts";
import { isOutOfReach, servedFrom } from "../support/served-from.ts";
import { markingOfUrl } from "../support/written-strings.ts";

const portOf = ({ scheme, port }: Address): number => Number(port ?? (scheme === "http" || scheme === "ws" ? 80 : 443));

/** gRPC and custom bindings mostly have a port of their own. */
const sharesPortWithCard = ({ binding }: UrlField, address: Address): boolean => binding !== "GRPC" && isHttp(address);

export const noPrivateHost = defineRule({
  name: "no-private-host",
  severity: "warning",
  summary: "Disallow hosts and ports that only your own machine or network can reach.",
  why: `A development address such as localhost sends clients to their own machine, or nowhere. It also shows the layout of your network, and gateways that guard against request forgery refuse it. For an agent that is internal on purpose, add an \`ignore\` entry.

The rule checks interface, OAuth, provider, documentation and icon URLs for loopback, private and link-local addresses in any spelling, for names without a dot or under \`.local\`, \`.internal\`, \`.svc\` and the like, and for temporary tunnels such as ngrok's. It never asks DNS, so a public name for a private address passes. \`require-https\` says nothing about these hosts.

A fetched card is allowed to name the host that it came from, but not another port of it, except for gRPC and custom bindings. If the card came from a public host, \`interface-url\` or \`valid-url\` reports a private interface or OAuth URL as an error instead.`,
  messages: {
    loopback: `"{{host}}" sends each client to its own machine, not to yours. Give the public address.`,
    private: `"{{host}}" is on a private network, which outside clients cannot reach. Give the public address.`,
    linkLocal: `"{{host}}" is a link-local address, which no router forwards. Give the public address.`,
    cluster: `"{{host}}" resolves only inside a cluster or a container network. Give the public address.`,
    tunnel: `"{{host}}" is a temporary tunnel, which will close or pass to someone else. Give a lasting address.`,
    otherPort: `The card names port {{port}} of "{{host}}", but came from port {{served}}. If that is the port behind a proxy or inside a container, clients cannot reach it. Give the one that they use.`,
  },
  examples: { bad: withInterface({ url: "http://localhost:9000/a2a" }), good: withInterface({ url: EXAMPLE_URL }) },
  check(context) {
    const { card, file, report } = context;
    const servers = servedFrom(file);
    for (const url of card.urls) {
      const { node, address } = url;
      if (!address || isOutOfReach(url, servers)) continue;
      const kind = classifyHost(address);
      const { host } = address;
      const ports = servers.filter((server) => server.host === host).map(portOf);
      const [served] = ports;
      if (served === undefined) {
        if (kind === "public" || kind === "unknown") continue;
        report({ messageId: kind, data: { host }, ...markingOfUrl(context, url, "host") });
      } else if (sharesPortWithCard(url, address) && !ports.includes(portOf(address))) {
        report({ messageId: "otherPort", data: { host, port: portOf(address), served }, at: node });
      }
    }
  },
});
