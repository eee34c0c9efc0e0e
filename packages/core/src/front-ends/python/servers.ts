import { scriptsIn } from "../../sdk/python/toml.ts";
import { OBJECT, type RouteRow, type ServerRow, type ServerTable, type Slot } from "../analysis/servers/table.ts";

const inSdk = (names: string): RegExp => new RegExp(String.raw`^a2a\.server\.(?:.*\.)?(?:${names})$`);
const inWeb = (names: string): RegExp => new RegExp(String.raw`^(?:starlette|fastapi)\.(?:.*\.)?(?:${names})$`);

const CARD_PATH = "/.well-known/agent-card.json";
const COMPAT = { name: "enable_v0_3_compat", spelling: "enable_v0_3_compat=True" };
const EXTENDED_CARD = [{ name: "extended_agent_card" }, { name: "extended_card_modifier" }];
const PATH: Slot = { name: "path", at: 0 };
const OWN_ROUTE: RouteRow[] = [{ serves: "other", path: PATH }];
const APP_OPTIONS = { mounts: [{ name: "routes" }, { name: "middleware" }], rewrites: [{ name: "root_path" }] };

/** The routes of a JSON-RPC application of 0.x, whose paths are the arguments from `at` on. */
const oldRoutes = (at: number): RouteRow[] => [
  { serves: "card", path: { name: "agent_card_url", at, otherwise: CARD_PATH } },
  { serves: "JSONRPC", path: { name: "rpc_url", at: at + 1, otherwise: "/" } },
];
const OLD_APPLICATION = String.raw`A2A(?:Starlette|FastAPI)Application\(\)`;

const SDK: ServerRow[] = [
  {
    function: inSdk("(?:Default|Legacy)RequestHandler(?:V2)?"),
    card: { name: "agent_card", at: 2 },
    supplies: {
      // The generations differ in order, so a fourth or a fifth argument may be the store.
      pushNotifications: [
        { name: "push_config_store", at: 3 },
        { name: "push_notifier", at: 4 },
      ],
      extendedAgentCard: [...EXTENDED_CARD, { at: 7 }],
    },
  },
  { function: inSdk("GrpcHandler"), routes: [{ serves: "GRPC" }] },

  // 1.x
  {
    function: inSdk("create_agent_card_routes"),
    card: { name: "agent_card", at: 0 },
    routes: [{ serves: "card", path: { name: "card_url", at: 2, otherwise: CARD_PATH } }],
  },
  {
    function: inSdk("create_jsonrpc_routes"),
    routes: [{ serves: "JSONRPC", path: { name: "rpc_url", at: 1 }, compat: { ...COMPAT, at: 3 } }],
  },
  {
    function: inSdk("create_rest_routes"),
    routes: [
      { serves: "HTTP+JSON", path: { name: "path_prefix", at: 3, otherwise: "" }, compat: { ...COMPAT, at: 2 } },
    ],
  },
  {
    function: inSdk("add_a2a_routes_to_fastapi"),
    into: { name: "app", at: 0 },
    mounts: ["agent_card_routes", "jsonrpc_routes", "rest_routes"].map((name, index) => ({ name, at: index + 1 })),
  },

  // 0.x
  {
    function: inSdk(String.raw`A2A\w+Application`),
    card: { name: "agent_card", at: 0 },
    handler: { name: "http_handler", at: 1 },
    supplies: { extendedAgentCard: [...EXTENDED_CARD, { at: 2 }] },
  },
  { function: inSdk(`${OLD_APPLICATION}.build`), routes: oldRoutes(0), isApp: true, ...APP_OPTIONS },
  { function: inSdk(`${OLD_APPLICATION}.routes`), routes: oldRoutes(0) },
  { function: inSdk(`${OLD_APPLICATION}.add_routes_to_app`), routes: oldRoutes(1), into: { name: "app", at: 0 } },
  {
    function: inSdk(String.raw`A2ARESTFastAPIApplication\(\).build`),
    prefix: { name: "rpc_url", at: 1, otherwise: "" },
    routes: [
      { serves: "card", path: { name: "agent_card_url", at: 0, otherwise: CARD_PATH } },
      { serves: "HTTP+JSON" },
    ],
    isApp: true,
    ...APP_OPTIONS,
  },
];

const WEB: ServerRow[] = [
  { function: inWeb("Starlette|FastAPI"), isApp: true, ...APP_OPTIONS, mounts: [...APP_OPTIONS.mounts, { at: 1 }] },
  { function: /^(?:flask\.Flask|quart\.Quart)$/, isApp: true },
  { function: inWeb("(?:API)?Router"), prefix: { name: "prefix", otherwise: "" }, mounts: [{ name: "routes", at: 0 }] },
  { function: inWeb("Mount"), prefix: PATH, mounts: [{ name: "app", at: 1 }, ...APP_OPTIONS.mounts, { at: 2 }] },
  { function: inWeb("(?:API|WebSocket)?Route"), routes: OWN_ROUTE },
  { function: inWeb("Middleware"), mounts: [{ at: 0 }] },
  { method: /^mount$/, into: OBJECT, prefix: PATH, mounts: [{ name: "app", at: 1 }] },
  {
    method: /^include_router$/,
    into: OBJECT,
    prefix: { name: "prefix", otherwise: "" },
    mounts: [{ name: "router", at: 0 }],
  },
  { method: /^(?:append|extend|add_middleware)$/, into: OBJECT, mounts: [{ at: 0 }] },
  { method: /^(?:(?:add_)?(?:api_)?route|post)$/, into: OBJECT, routes: OWN_ROUTE },
];

/** The app of a framework that builds the card too. Its routes are the framework's affair. */
const FRAMEWORK_APP: ServerRow = {
  function: /^(?:google\.adk|fasta2a|pydantic_ai)\.(?:.*\.)?(?:(?:agent_)?to_a2a|FastA2A)$/,
  card: { name: "agent_card" },
  routes: [{ serves: "other" }],
  isApp: true,
};

const LISTENERS: ServerRow[] = [
  {
    function: /^uvicorn\.(?:\w+\.)?(?:run|Config)$/,
    listens: {
      host: [{ name: "host", at: 1, otherwise: "127.0.0.1" }],
      port: [
        { name: "uds", otherwise: "8000" },
        { name: "port", at: 2 },
      ],
      appName: { name: "app", at: 0 },
    },
  },
  {
    function: /^(?:flask\.Flask|quart\.Quart)\(\)\.run$/,
    listens: { host: [{ name: "host", at: 0 }], port: [{ name: "port", at: 1 }] },
  },
];

const inStrands = (member: string): RegExp => new RegExp(String.raw`^strands\..*\bA2AServer${member}$`);
const servedOn = (name: string, otherwise: string): Slot[] => [
  { name, otherwise },
  { name, isOfMaker: true },
];

const STRANDS: ServerRow[] = [
  { function: inStrands(""), routes: [{ serves: "other" }], isApp: true, listens: { host: [{ name: "host" }] } },
  { function: inStrands(String.raw`\(\)\.to_\w+_app`), into: OBJECT },
  {
    function: inStrands(String.raw`\(\)\.serve`),
    listens: { host: servedOn("host", "127.0.0.1"), port: servedOn("port", "9000") },
  },
];

export const PYTHON_SERVERS: ServerTable = {
  sdk: "python",
  rows: [...SDK, ...WEB, FRAMEWORK_APP, ...STRANDS, ...LISTENERS],
  listenerNames: /^(?:run|Config|A2AServer|serve)$/,
  ownRoutes: /^(?:router|routes)$/,
  inertMembers:
    /^(?:state\b|(?:get|put|delete|aclose|websocket|on_event|add_event_handler|(?:add_)?exception_handler)$)/,
  inertCode:
    /^(?:starlette|fastapi)\.(?:middleware\.(?:cors|gzip|authentication|sessions|trustedhost)|staticfiles|testclient)\.|^a2a\..*\.add_A2AServiceServicer_to_server$|^opentelemetry\./,
  isSlashStrict: true,
  settings: {
    environment: /^os\.environ$/,
    conversions: /^(?:int|str)$/,
    flags: /^argparse\.ArgumentParser\(\)\.(?:parse_args\(\)|parse_known_args\(\)\.0)$/,
    declarations: [
      { function: /^(?:async|rich_)?click\.option$/, fallback: { name: "default" }, variable: { name: "envvar" } },
      { function: /^argparse\..*\.add_argument$/, fallback: { name: "default" } },
      { function: /^typer\.Option$/, fallback: { name: "default", at: 0 }, variable: { name: "envvar" } },
      {
        function: /^(?:decouple\.config|starlette\.config\.Config\(\))$/,
        fallback: { name: "default" },
        variable: { at: 0 },
      },
    ],
    prefixKey: "env_prefix",
  },
  project: { manifest: /^(?:pyproject\.toml|requirements\.txt)$/, entryName: "__main__", scriptsIn },
};
