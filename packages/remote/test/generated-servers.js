// Small programs on the real JavaScript SDKs, whose cards may or may not tell the truth about them.
import fc from "fast-check";

const PATHS = ["", "/", "/a2a", "/a2a/", "/api/rpc"];
const MOUNTS = { JSONRPC: ["/", "/a2a", "/api/rpc"], "HTTP+JSON": ["/rest", "/a2a/rest"] };
const HANDLERS = { JSONRPC: "jsonRpcHandler", "HTTP+JSON": "restHandler" };
const SCHEMES = `{ token: { scheme: { $case: "httpAuthSecurityScheme", value: { scheme: "Bearer" } } } }`;

const seldom = fc.nat(4).map((n) => n === 4);
const route = (binding) =>
  fc.record({ binding: fc.constant(binding), path: fc.constantFrom(...MOUNTS[binding]), compat: fc.boolean() });

export const plans = fc.record({
  sdk: fc.constantFrom("1.3.0", "0.3.14"),
  routes: fc.tuple(route("HTTP+JSON"), route("JSONRPC")).chain((both) => fc.subarray(both, { minLength: 1 })),
  interfaces: fc.uniqueArray(
    fc.record({
      binding: fc.constantFrom("JSONRPC", "HTTP+JSON"),
      isOld: seldom,
      /** None for the path of the binding's route. */
      path: fc.option(fc.constantFrom(...PATHS), { freq: 2, nil: undefined }),
      hasOtherPort: seldom,
    }),
    { minLength: 1, maxLength: 2, selector: ({ binding }) => binding },
  ),
  claims: fc.record({ push: fc.boolean(), extended: fc.boolean() }),
  suppliesExtended: fc.boolean(),
  cardRoutes: fc.constantFrom(["agent-card"], ["agent-card"], ["agent"], ["agent", "agent-card"]),
  schemes: fc.constantFrom("none", "none", "raw", "converted"),
  style: fc.constantFrom("flat", "router", "helper", "unseen"),
});

function cardOf({ sdk, routes, interfaces, claims, schemes, style }, { own, other }) {
  const prefix = style === "router" ? "/agents" : "";
  const urls = interfaces.map(({ binding, path, hasOtherPort }) => {
    const mounted = routes.find((each) => each.binding === binding)?.path ?? "/";
    return `http://127.0.0.1:${hasOtherPort ? other : own}${path ?? prefix + mounted}`;
  });
  const endpoints = sdk.startsWith("0.")
    ? {
        protocolVersion: "0.3.0",
        url: urls[0],
        preferredTransport: interfaces[0].binding,
        additionalInterfaces: interfaces.slice(1).map(({ binding }) => ({ url: urls[1], transport: binding })),
        capabilities: { pushNotifications: claims.push },
        supportsAuthenticatedExtendedCard: claims.extended,
      }
    : {
        supportedInterfaces: interfaces.map(({ binding, isOld }, index) => ({
          url: urls[index],
          protocolBinding: binding,
          protocolVersion: isOld ? "0.3" : "1.0",
        })),
        capabilities: { pushNotifications: claims.push, extendedAgentCard: claims.extended },
        securitySchemes: schemes === "none" ? {} : "SCHEMES",
      };
  const card = {
    name: "Tide Agent",
    description: "Gives tide times for a named harbour.",
    version: "1.0.0",
    ...endpoints,
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [{ id: "tides", name: "Tide times", description: "Lists high and low water.", tags: ["sea"] }],
  };
  return JSON.stringify(card, null, 2).replace('"SCHEMES"', SCHEMES);
}

/** The files of a project whose `server.cjs` exports its listening server. `ports` has the `own` and an `other`. */
export function projectOf(plan, ports) {
  const { sdk, routes, suppliesExtended, cardRoutes, schemes, style } = plan;
  const isV1 = sdk.startsWith("1.");
  const provider = isV1 && schemes === "converted" ? "async () => AgentCard.toJSON(card)" : "requestHandler";
  const mounts = routes.map(({ binding, path, compat }) => {
    const options = `requestHandler, userBuilder${isV1 && compat ? ", legacyCompat: { enabled: true }" : ""}`;
    return `target.use("${path}", ${HANDLERS[binding]}({ ${options} }));`;
  });
  const mounting = {
    flat: ["const target = app;", ...mounts],
    router: ["const target = express.Router();", ...mounts, `app.use("/agents", target);`],
    helper: ["function mount(target, requestHandler) {", ...mounts, "}", "mount(app, requestHandler);"],
    // Code that the analysis cannot follow adds a route for each binding at every path.
    unseen: [
      "const target = app;",
      ...mounts,
      `const options = { requestHandler, userBuilder${isV1 ? ", legacyCompat: { enabled: true }" : ""} };`,
      `Reflect.apply(app.use, app, [${JSON.stringify(PATHS.slice(2))}, jsonRpcHandler(options), restHandler(options)]);`,
    ],
  };
  const server = `const express = require("express");
const { AgentCard } = require("@a2a-js/sdk");
const { DefaultRequestHandler, InMemoryTaskStore } = require("@a2a-js/sdk/server");
const { UserBuilder, agentCardHandler, jsonRpcHandler, restHandler } = require("@a2a-js/sdk/server/express");

const card = ${cardOf(plan, ports)};
const userBuilder = UserBuilder.noAuthentication;
const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), {}${suppliesExtended ? ", undefined, undefined, undefined, async () => card" : ""});
const app = express();
${cardRoutes.map((name) => `app.use("/.well-known/${name}.json", agentCardHandler({ agentCardProvider: ${provider} }));`).join("\n")}
${mounting[style].join("\n")}
module.exports = app.listen(${ports.own}, "127.0.0.1");
`;
  return { "server.cjs": server, "package.json": JSON.stringify({ dependencies: { "@a2a-js/sdk": sdk } }) };
}
