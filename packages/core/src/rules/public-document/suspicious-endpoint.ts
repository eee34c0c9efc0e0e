import { defineRule } from "../../contract/rule.ts";
import { isHttp, type Address } from "../../model/address.ts";
import { coreBinding } from "../../spec/bindings.ts";
import { EXAMPLE_URL, withInterface } from "../support/examples.ts";

const messages = {
  file: `"{{url}}" is a JSON file, which cannot answer A2A requests. Give the address of the agent's server, not of its card.`,
  repository: `"{{url}}" is a repository page, which cannot answer A2A requests. Give the address of the running agent, and link to the code in "documentationUrl".`,
  mcp: `"{{url}}" looks like an MCP endpoint, which does not know A2A's methods. Give the address that serves A2A.`,
};

const CODE_HOST =
  /^(?:(?:www\.|gist\.)?github\.com|raw\.githubusercontent\.com|gitlab\.com|bitbucket\.org|codeberg\.org)$/;

function suspicionOf({ host, path }: Address): keyof typeof messages | undefined {
  if (/\.json$/i.test(path)) return "file";
  if (CODE_HOST.test(host) && !path.startsWith("/api/")) return "repository";
  const isMcp = /\/mcp(?:\/(?:sse|v\d+))?\/?$/i.test(path) || (host.startsWith("mcp.") && /^\/sse\/?$/.test(path));
  return isMcp ? "mcp" : undefined;
}

export const suspiciousEndpoint = defineRule({
  name: "suspicious-endpoint",
  severity: "warning",
  summary: "Disallow an interface URL that points at a file, a repository or an MCP server.",
  why: "Clients send their requests to the interface's URL. The card's own address, a page on GitHub or a similar host, and a path that ends in `/mcp` are the usual mistakes. The rule goes by the URL alone and calls nothing, so ignore it for a server that does speak A2A there. Interfaces with a custom binding are not checked.",
  spec: "4.4.6",
  messages,
  examples: {
    bad: withInterface({ url: "https://parcels.example.com/.well-known/agent-card.json" }),
    good: withInterface({ url: EXAMPLE_URL }),
  },
  check({ card, report }) {
    for (const { node, use, address, binding } of card.urls) {
      if (use !== "interface" || !address || !isHttp(address)) continue;
      const messageId = suspicionOf(address);
      const isCustom = binding !== undefined && coreBinding(binding) === undefined;
      if (messageId && !isCustom) report({ messageId, data: { url: node.value }, at: node });
    }
  },
});
