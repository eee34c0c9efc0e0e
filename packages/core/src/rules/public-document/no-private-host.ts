import { defineRule } from "../../contract/rule.ts";
import { classifyHost } from "../../model/hosts.ts";
import { EXAMPLE_URL, withInterface } from "../support/examples.ts";

export const noPrivateHost = defineRule({
  name: "no-private-host",
  severity: "warning",
  summary: "Disallow hosts that only your own machine or network can reach.",
  why: `A development address in a published card sends clients to their own machine or to nowhere, shows the layout of your network, and is refused by gateways that guard against request forgery. For an agent that is internal on purpose, add an \`ignore\` entry.

The rule checks interface, OAuth, provider, documentation and icon URLs for loopback, private and link-local addresses in any spelling, for names without a dot or under \`.local\`, \`.internal\`, \`.svc\` and the like, and for temporary tunnels such as ngrok's. It never asks DNS, so a public name for a private address passes. \`require-https\` says nothing about these hosts.`,
  messages: {
    loopback: `"{{host}}" is each client's own machine, so nobody else reaches yours there. Give the public address.`,
    private: `"{{host}}" is on a private network, which outside clients cannot reach. Give the public address.`,
    linkLocal: `"{{host}}" is a link-local address, which no router forwards. Give the public address.`,
    cluster: `"{{host}}" resolves only inside a cluster or a container network. Give the public address.`,
    tunnel: `"{{host}}" is a temporary tunnel, which will close or pass to someone else. Give a lasting address.`,
  },
  examples: { bad: withInterface({ url: "http://localhost:9000/a2a" }), good: withInterface({ url: EXAMPLE_URL }) },
  check({ card, report }) {
    for (const { node, address } of card.urls) {
      if (!address) continue;
      const kind = classifyHost(address);
      if (kind !== "public") report({ messageId: kind, data: { host: address.host }, at: node });
    }
  },
});
