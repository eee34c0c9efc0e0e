// The calls with which a framework builds the card. `contract/code-languages.ts` must know a word of each.
import { installsBefore } from "../../sdk/project-sdk.ts";
import { pythonPackage } from "../../sdk/python/other-package.ts";
import type { CardRecipe, LibraryRow } from "../analysis/library.ts";

const withoutEndSlash = (url: string): string => url.replace(/(?<!\/)\/+$/, "");

const ADK_AGENT = /^google\.adk\.(?:agents\.(?:\w+\.)?)?(?:Llm|Loop|Parallel|Sequential)?Agent$/;
const OF_AGENT = { name: "agent.name", description: "agent.description" };

const ADK_APP: CardRecipe = {
  framework: "ADK",
  name: "to_a2a",
  agent: ADK_AGENT,
  ownCard: "agent_card",
  fields: OF_AGENT,
  url: { template: "{protocol}://{host}:{port}/{rpc_path}/", normalise: (url) => url.replace(/(?<![:/])\/+/g, "/") },
  defaults: { protocol: "http", host: "localhost", port: "8000" },
  notes: {
    url: "ADK makes the card's URL from protocol=, host= and port= of to_a2a(), which do not set where the server listens.",
  },
};

const ADK_BUILDER: CardRecipe = {
  framework: "ADK",
  name: "AgentCardBuilder",
  agent: ADK_AGENT,
  card: "build",
  fields: {
    ...OF_AGENT,
    version: "agent_version",
    provider: "provider",
    capabilities: "capabilities",
    securitySchemes: "security_schemes",
  },
  unread: ["capabilities", "securitySchemes"],
  url: { argument: "rpc_url", template: "http://localhost:80/a2a", normalise: withoutEndSlash },
  defaults: { version: "0.0.1" },
  notes: { url: "Pass it to AgentCardBuilder() as rpc_url=." },
};

const STRANDS: CardRecipe = {
  framework: "Strands",
  name: "A2AServer",
  agent: /^strands\.(?:agent\.){0,2}Agent$/,
  card: "public_agent_card",
  publishedBy: /^(?:serve|to_\w+_app|public_agent_card)$/,
  replacedBy: { method: "serve", isIgnoredIn: installsBefore(pythonPackage("strands-agents"), "1.25") },
  fields: { ...OF_AGENT, version: "version", skills: "skills" },
  url: { argument: "http_url", template: "http://{host}:{port}/", normalise: (url) => `${withoutEndSlash(url)}/` },
  defaults: { host: "127.0.0.1", port: "9000", version: "0.0.1", description: "" },
  notes: {
    url: "Strands makes the card's URL from host= and port=, unless A2AServer() is given http_url=.",
    description: "Strands takes it from description= of the Agent, and does not start without one.",
  },
};

const fastA2a = (name: string): CardRecipe => ({
  framework: "FastA2A",
  name,
  fields: {
    name: "name",
    description: "description",
    version: "version",
    provider: "provider",
    skills: "skills",
  },
  url: { argument: "url", template: "http://localhost:8000" },
  defaults: { version: "1.0.0" },
  notes: { url: `Pass it to ${name}() as url=.` },
});

export const FRAMEWORKS: readonly LibraryRow[] = [
  { function: /^google\.adk\.a2a\.(?:.*\.)?to_a2a$/, effect: "serves", keyword: /^agent_card$/, builds: ADK_APP },
  { function: /^google\.adk\.a2a\.(?:.*\.)?AgentCardBuilder$/, effect: "serves", builds: ADK_BUILDER },
  { function: /^strands\.multiagent\.a2a\.(?:server\.)?A2AServer$/, effect: "serves", builds: STRANDS },
  { function: /^fasta2a\.(?:applications\.)?FastA2A$/, effect: "serves", builds: fastA2a("FastA2A") },
  { function: /^(?:fasta2a|pydantic_ai)\..*\.agent_to_a2a$/, effect: "serves", builds: fastA2a("agent_to_a2a") },
  { function: /^pydantic_ai\..*\(\)\.to_a2a$/, effect: "serves", builds: fastA2a("to_a2a") },
  // These are typed dicts.
  { function: /^fasta2a\.(?:schema\.)?(?:Skill|AgentProvider)$/, effect: "copies", makes: "record" },
];
