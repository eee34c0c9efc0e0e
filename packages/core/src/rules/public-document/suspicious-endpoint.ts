import { defineRule } from "../../contract/rule.ts";
import { mayBeHttp, type Address } from "../../model/address.ts";
import { coreBinding } from "../../spec/bindings.ts";
import { UNKNOWN } from "../../text/partly-known.ts";
import { EXAMPLE_URL, withInterface } from "../support/examples.ts";
import { markingOfUrl } from "../support/written-strings.ts";

const messages = {
  file: `"{{url}}" is a JSON file, which cannot answer A2A requests. Give the address of the agent's server, not of its card.`,
  repository: `"{{url}}" is a repository page, which cannot answer A2A requests. Give the address of the running agent, and link to the code in "documentationUrl".`,
  staticHost: `"{{url}}" is on a host that serves only static files, which cannot answer A2A requests. The card may stay there, but give the address of the agent's server.`,
  cardRoute: `"{{url}}" is where a card is served, which cannot answer A2A requests. Give the address of the agent's endpoint, not of its card.`,
  mcp: `"{{url}}" looks like an MCP endpoint, which does not know A2A's methods. Give the address that serves A2A.`,
};

const CODE_HOST =
  /^(?:(?:www\.|gist\.)?github\.com|raw\.githubusercontent\.com|gitlab\.com|bitbucket\.org|codeberg\.org)$/;

/** Each also stands for its subdomains. Hosts that can run functions too, such as Netlify's, are left out. */
const STATIC_DOMAINS = [
  ...[
    "github.io",
    "githubusercontent.com",
    "gitlab.io",
    "bitbucket.io",
    "codeberg.page",
    "readthedocs.io",
    "gitbook.io",
  ],
  ...["surge.sh", "neocities.org", "static.hf.space", "cdn.jsdelivr.net", "unpkg.com", "r2.dev"],
  ...["storage.googleapis.com", "blob.core.windows.net", "web.core.windows.net"],
];
const S3_HOST = /(?:^|\.)s3(?:[.-][a-z\d-]{1,30}){0,2}\.amazonaws\.com$/;

/** The well-known path without its suffix, and the routes at which the SDKs and platforms serve a card. */
const CARD_ROUTE =
  /\/(?:\.well-known(?:\/agent)?|v1\/card|(?:extended-?)?agent[-_]?card(?:\/v\d\.\d)?|authenticatedExtendedCard)\/?$/i;

const isStaticHost = (host: string): boolean =>
  STATIC_DOMAINS.some((domain) => host === domain || host.endsWith(`.${domain}`)) || S3_HOST.test(host);

function suspicionOf({ host, path }: Address): keyof typeof messages | undefined {
  if (/\.json$/i.test(path)) return "file";
  const mayBeApi = path.startsWith("/api/") || path.slice(0, 2).includes(UNKNOWN);
  if (CODE_HOST.test(host) && !mayBeApi) return "repository";
  if (isStaticHost(host)) return "staticHost";
  if (CARD_ROUTE.test(path)) return "cardRoute";
  const isMcp = /\/mcp(?:\/(?:sse|v\d+))?\/?$/i.test(path) || (host.startsWith("mcp.") && /^\/sse\/?$/.test(path));
  return isMcp ? "mcp" : undefined;
}

export const suspiciousEndpoint = defineRule({
  name: "suspicious-endpoint",
  severity: "warning",
  summary: "Disallow an interface URL that points at a card, a static host, a repository or an MCP server.",
  why: "Clients send their requests to the interface's URL. The card's own address, a repository page, a static host such as GitHub Pages, and a path that ends in `/mcp` are the usual mistakes. The rule goes by the URL alone and calls nothing, so ignore it for a server that does speak A2A there. Interfaces with a custom binding are not checked.",
  spec: "4.4.6",
  messages,
  examples: {
    bad: withInterface({ url: "https://parcels.example.com/.well-known/agent-card.json" }),
    good: withInterface({ url: EXAMPLE_URL }),
  },
  check(context) {
    for (const url of context.card.urls) {
      const { text, use, address, binding } = url;
      if (use !== "interface" || !address || !mayBeHttp(address)) continue;
      const messageId = suspicionOf(address);
      const isCustom = binding !== undefined && coreBinding(binding) === undefined;
      if (!messageId || isCustom) continue;
      const component = messageId === "repository" || messageId === "staticHost" ? "host" : "path";
      context.report({ messageId, data: { url: text }, ...markingOfUrl(context, url, component) });
    }
  },
});
