// Real agents on the official JavaScript SDK, of either generation, on loopback.
import { promisify } from "node:util";
import * as grpc from "@grpc/grpc-js";
import express from "express";
import { expect, onTestFinished, vi } from "vitest";
import { apiKey, bearer, card, needs, v03 } from "./cards.js";
import { CARD_PATH, cardRoute, listen } from "./server.js";

export const TOKEN = "tide-7c1e-keep-private";
export const BINDINGS = ["JSONRPC", "HTTP+JSON", "GRPC"];

const AUTH = {
  bearer: {
    accepts: (header) => header("authorization") === `Bearer ${TOKEN}`,
    challenge: { "www-authenticate": 'Bearer realm="tides"' },
    v1: bearer,
    v03: { type: "http", scheme: "Bearer" },
  },
  apiKey: {
    accepts: (header) => header("x-api-key") === TOKEN,
    v1: apiKey(),
    v03: { type: "apiKey", in: "header", name: "X-Api-Key" },
  },
};

const DEFAULTS = {
  /** "1.x", "1.x with 0.3" for its compatibility layer, or "0.3". */
  sdk: "1.x",
  bindings: BINDINGS,
  /** The versions in the SDK's own card. By default, those that it serves. */
  versions: undefined,
  streaming: false,
  pushNotifications: false,
  /** true; "unconfigured", declared but never given to the SDK; or "open", handed to anyone. */
  extendedAgentCard: false,
  extensions: undefined,
  tenant: undefined,
  /** "bearer" or "apiKey", which the card declares. */
  auth: undefined,
  /** "middleware" refuses with 401, "userBuilder" throws, and "nothing" lets everyone in. */
  enforcedBy: "middleware",
  /** Changes the card that is served, and not the SDK's own. */
  serve: (honest) => honest,
  /** The key and certificate of the gRPC port. */
  tls: undefined,
};

function honestV03Card({ bindings, streaming, pushNotifications, extensions, extendedAgentCard, auth }, urls) {
  return v03({
    url: urls[bindings[0]],
    preferredTransport: bindings[0],
    additionalInterfaces: bindings.map((transport) => ({ transport, url: urls[transport] })),
    capabilities: { streaming, pushNotifications, extensions },
    supportsAuthenticatedExtendedCard: Boolean(extendedAgentCard),
    ...(auth && { securitySchemes: { main: AUTH[auth].v03 }, security: [{ main: [] }] }),
  });
}

function honestV1Card(options, urls) {
  const { sdk, bindings, tenant, streaming, pushNotifications, extensions, extendedAgentCard, auth } = options;
  const versions = options.versions ?? (sdk === "1.x" ? ["1.0"] : ["1.0", "0.3"]);
  return card({
    supportedInterfaces: versions.flatMap((protocolVersion) =>
      bindings.map((protocolBinding) => ({ url: urls[protocolBinding], protocolBinding, protocolVersion, tenant })),
    ),
    capabilities: { streaming, pushNotifications, extensions, extendedAgentCard: Boolean(extendedAgentCard) },
    ...(auth && { securitySchemes: { main: AUTH[auth].v1 }, securityRequirements: [needs({ main: [] })] }),
  });
}

async function loadSdk(name) {
  const entries = ["", "/server", "/server/express", "/server/grpc"];
  const root = name === "0.3" ? "a2a-sdk-0.3" : "@a2a-js/sdk";
  return Object.assign({}, ...(await Promise.all(entries.map((entry) => import(root + entry)))));
}

/** The SDK's request handler. When the test ends, nothing may have reached its executor or changed its store. */
function handlerFor(sdk, honest, { sdk: name, extendedAgentCard }) {
  const effects = [];
  onTestFinished(() => expect(effects).toEqual([]));
  const store = Object.assign(new sdk.InMemoryTaskStore(), { save: async () => void effects.push("save") });
  const executor = {
    execute: async (_, bus) => (effects.push("execute"), bus.finished()),
    cancelTask: async () => void effects.push("cancel"),
  };
  const typed = (json) => (name === "0.3" ? json : sdk.AgentCard.fromJSON(JSON.parse(JSON.stringify(json))));
  const skills = [...honest.skills, { id: "admin", name: "Add a gauge", description: "For staff.", tags: ["staff"] }];
  const extended = typed({ ...honest, skills });
  const provider = { true: extended, open: async () => extended }[extendedAgentCard];
  const unused = [undefined, undefined, undefined];
  return {
    effects,
    requestHandler: new sdk.DefaultRequestHandler(typed(honest), store, executor, ...unused, provider),
  };
}

/** A gRPC server that lasts as long as the test, and its `host:port`. */
async function listenForGrpc(tls) {
  const server = new grpc.Server();
  onTestFinished(() => server.forceShutdown());
  const pairs = tls && [{ private_key: Buffer.from(tls.key), cert_chain: Buffer.from(tls.cert) }];
  const credentials = tls ? grpc.ServerCredentials.createSsl(null, pairs) : grpc.ServerCredentials.createInsecure();
  const port = await promisify(server.bindAsync.bind(server))("127.0.0.1:0", credentials);
  return { server, address: `127.0.0.1:${port}` };
}

const metadataOf = (call) => (name) => call.metadata.get(name)[0];

function guardService(methods, isRefused) {
  const error = { code: grpc.status.UNAUTHENTICATED, details: "unauthorized" };
  const guard = (method) => (call, reply) => {
    if (!isRefused(metadataOf(call))) return method(call, reply);
    return reply ? reply(error) : call.emit("error", error);
  };
  return Object.fromEntries(Object.entries(methods).map(([name, method]) => [name, guard(method)]));
}

/** Starts an agent that lasts as long as the test. `requests` are those over HTTP/1. */
export async function startAgent(given) {
  const options = { ...DEFAULTS, ...given };
  const sdk = await loadSdk(options.sdk);
  // The SDKs log each error that they answer with, and a probe asks for nothing else.
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const app = express();
  const { origin, requests } = await listen(app);
  const { server, address } = await listenForGrpc(options.tls);
  const urls = { JSONRPC: `${origin}/rpc`, "HTTP+JSON": `${origin}/rest`, GRPC: address };
  const honest = (options.sdk === "0.3" ? honestV03Card : honestV1Card)(options, urls);
  const served = options.serve(structuredClone(honest), urls);
  const { requestHandler, effects } = handlerFor(sdk, honest, options);

  const auth = AUTH[options.auth];
  const isRefusedBy = (part) => (header) => auth && options.enforcedBy === part && !auth.accepts(header);
  const userFrom = async (header) => {
    if (isRefusedBy("userBuilder")(header)) throw new Error("Missing credentials");
    return auth?.accepts(header) ? { isAuthenticated: true, userName: "tester" } : new sdk.UnauthenticatedUser();
  };
  const hasLayer = options.sdk === "1.x with 0.3";

  app.get(CARD_PATH, cardRoute(served));
  app.use((request, response, next) => {
    if (!isRefusedBy("middleware")((name) => request.get(name))) return next();
    response.writeHead(401, auth.challenge).end();
  });
  const userBuilder = (request) => userFrom((name) => request.get(name));
  const wiring = { requestHandler, userBuilder, legacyCompat: { enabled: hasLayer } };
  app.use("/rpc", sdk.jsonRpcHandler(wiring));
  app.use("/rest", sdk.restHandler(wiring));

  const grpcWiring = { requestHandler, userBuilder: (call) => userFrom(metadataOf(call)) };
  const addService = (service, methods) => server.addService(service, guardService(methods, isRefusedBy("middleware")));
  addService(sdk.A2AService, sdk.grpcService(grpcWiring));
  if (hasLayer) {
    const layer = await import("@a2a-js/sdk/compat/v0_3/server/grpc");
    addService(layer.LegacyA2AService, layer.legacyGrpcService(grpcWiring));
  }
  return { origin, urls, card: served, requests, effects };
}
