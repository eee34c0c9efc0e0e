import { defineRule } from "../../contract/rule.ts";
import { keyLocationOf } from "../../model/schemes.ts";
import { securedBy } from "../support/examples.ts";

const keyIn = (location: string) => securedBy({ apiKeySecurityScheme: { location, name: "api-key" } });

export const noWeakAuth = defineRule({
  name: "no-weak-auth",
  severity: "warning",
  summary: "Disallow the implicit and password OAuth flows, and API keys in the query.",
  why: "A2A v1.0 deprecates both flows: one puts the token in a redirect URL, and the other shows the user's password to every client. A key in the query is written to the logs of servers and proxies. Nothing is repaired, because the server must change first.",
  spec: "4.5",
  messages: {
    implicit: `The implicit flow is deprecated, because it exposes the token in a redirect URL. Use "authorizationCode" with PKCE.`,
    password: `The password flow is deprecated, because every client gets to see the user's password. Use "authorizationCode" or "deviceCode".`,
    query: "An API key in the query ends up in the logs of servers and proxies. Take it in a header.",
  },
  examples: { bad: keyIn("query"), good: keyIn("header") },
  check({ card, report }) {
    for (const { definition } of card.schemes) {
      if (!definition) continue;
      const location = keyLocationOf(definition);
      if (location?.value.toLowerCase() === "query") report({ messageId: "query", at: location });
      for (const { name, member, body } of definition.flows) {
        if (body && (name === "implicit" || name === "password")) report({ messageId: name, at: member, mark: "key" });
      }
    }
  },
});
