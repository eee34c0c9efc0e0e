import { OBJECT, type ServerRow, type ServerTable, type Slot } from "../analysis/servers/table.ts";
import { inSdk } from "./library.ts";

const inServer = (name: string): RegExp => inSdk(String.raw`(?:/server(?:/express|/grpc)?)?\.${name}$`);
const option = (...keys: string[]): Slot => ({ at: 0, keys });

const COMPAT = { ...option("legacyCompat", "enabled"), spelling: "legacyCompat: { enabled: true }" };

const ROWS: ServerRow[] = [
  {
    // It makes its own store where the card claims push notifications.
    function: inServer("DefaultRequestHandler"),
    card: { at: 0 },
    supplies: { extendedAgentCard: [{ name: "extendedAgentCardProvider", at: 6 }] },
  },
  { function: inServer("agentCardHandler"), card: { at: 0 }, routes: [{ serves: "card" }] },
  { function: inServer("jsonRpcHandler"), routes: [{ serves: "JSONRPC", compat: COMPAT }] },
  { function: inServer("restHandler"), routes: [{ serves: "HTTP+JSON", compat: COMPAT }] },
  { function: inServer("grpcService"), routes: [{ serves: "GRPC" }] },
  { function: inServer("A2AExpressApp") },
  {
    function: inServer(String.raw`A2AExpressApp\(\)\.setupRoutes`),
    into: { at: 0 },
    prefix: { at: 1, otherwise: "" },
    mounts: [{ at: 2 }],
    routes: [{ serves: "JSONRPC" }, { serves: "card", path: { at: 3, otherwise: ".well-known/agent-card.json" } }],
  },

  { function: /^(?:express|fastify|hono\.Hono)$/, isApp: true },
  { function: /^express\.Router$/ },
  { function: /^(?:node:)?http\.createServer$/, mounts: "rest", isApp: true },
  { method: /^use$/, into: OBJECT, mounts: "rest" },
  { method: /^(?:post|all)$/, into: OBJECT, routes: [{ serves: "other", path: { at: 0 } }] },
  { method: /^listen$/, listens: { host: [{ at: 1 }, option("host")], port: [{ at: 0 }, option("port")] } },
  {
    function: /^(?:@hono\/node-server|Bun|Deno)\.serve$/,
    listens: { host: [option("hostname")], port: [option("port")] },
  },
];

export const SCRIPT_SERVERS: ServerTable = {
  sdk: "javascript",
  rows: ROWS,
  listenerNames: /^(?:listen|serve)$/,
  inertMembers: /^(?:locals\b|(?:get|put|delete|options|set|disable|enable|on|close|address|getAgentCard)$)/,
  inertCode:
    /^(?:(?:express|body-parser)\.(?:json|urlencoded|static)|cors|helmet|morgan|compression)\(\)$|\.addService$/,
  settings: {
    environment: /^(?:(?:node:)?process|Bun)\.env$/,
    conversions: /^(?:String|Number|(?:Number\.)?parseInt)$/,
    declarations: [],
  },
  project: { manifest: /^package\.json$/, entryName: "index" },
};
