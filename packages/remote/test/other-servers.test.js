// Small servers that answer as the Python, Go and older JavaScript SDKs do, or as handwritten ones and gateways do.
import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { TOKEN } from "../../../test/support/agent.js";
import { apiKey, bearer, card, iface, oauth, secured, v03 } from "../../../test/support/cards.js";
import { answer, listen } from "../../../test/support/server.js";
import { event, grpcStatus, json, NOT_FOUND, probeServer, rpcError } from "./mock-servers.js";
import { probeCard } from "./support.js";

const REST = { protocolBinding: "HTTP+JSON" };
const GRPC = { protocolBinding: "GRPC" };
const OLD = { protocolVersion: "0.3" };

const restError = (code, reason) => json(code, { error: { code, message: "Refused", details: [{ reason }] } });
const cutStream = (_, response) =>
  response.writeHead(200, { "content-type": "text/event-stream" }).write(": open\n\n", () => response.destroy());
const securityOf = (scheme) => ({ ...secured(scheme), supportedInterfaces: undefined, capabilities: {} });

describe("the answer about a task", () => {
  it.each([
    ["JS 1.0.1 over JSON-RPC", {}, rpcError(-32603, "Task not found: 1"), true],
    ["JS 1.0.1 over REST", REST, json(500, { error: { code: 500, message: "Task not found: 1" } }), true],
    ["JS 1.0.1 over gRPC", GRPC, grpcStatus(2, "Task not found: 1"), true],
    ["Python 1.1's 0.3 layer over JSON-RPC", OLD, rpcError(-32603, "Task not found"), true],
    ["Python 0.3 over REST", { ...REST, ...OLD }, json(404, { message: "Task not found" }), false],
    ["problem details", REST, json(404, { title: "Not Found", detail: "There is no task 7." }), false],
    ["plain text", REST, answer(404, {}, "task not found\n"), false],
  ])("confirms the interface: %s", async (_, declared, task, hasWrongCode) => {
    const { findings, probed } = await probeServer({ task }, declared);
    expect(findings).toEqual([]);
    expect(probed[0].confirmed).toEqual(["binding", "version", "authentication"]);
    expect(probed[0].message.includes("wrong code")).toBe(hasWrongCode);
  });

  it("confirms Python 1.1's 0.3 layer over REST, whose errors are 1.0's, by its /v1/card", async () => {
    const routes = { task: restError(404, "TASK_NOT_FOUND"), card: restError(400, "UNSUPPORTED_OPERATION") };
    expect((await probeServer(routes, { ...REST, ...OLD })).findings).toEqual([]);
  });

  it.each([
    ["a refused version, with JS 1.2's status 500", {}, rpcError(-32009, "No", 500), ["versionRefused"], []],
    ["a 405 at a JSON-RPC interface", {}, answer(405), ["noRoute"], []],
    ["an agent without GetTask", {}, rpcError(-32601, "Method not found"), [], ["noGetTask"]],
    ["the same with the status 404", {}, rpcError(-32601, "Method not found", 404), [], ["noGetTask"]],
    ["a gRPC agent without GetTask", GRPC, grpcStatus(12, "Method not found!"), [], ["noGetTask"]],
    [
      "a router that repeats the path",
      REST,
      json(404, { message: "Route GET:/task/tasks/1 not found" }),
      ["noAnswer"],
      [],
    ],
    ["a stub that has every task", {}, json(200, { jsonrpc: "2.0", id: 1, result: { id: "1" } }), [], ["unexpected"]],
    ["a web page", REST, answer(200, { "content-type": "text/html" }, "<p>Task not found"), ["noAnswer"], []],
    ["a health check", {}, json(200, { status: "ok" }), ["noAnswer"], []],
    ["a gateway without its agent", {}, answer(502), ["noAnswer"], []],
    ["one that says so in JSON-RPC", {}, rpcError(-32603, "Upstream failed", 502), ["noAnswer"], []],
    ["one that says so in gRPC", GRPC, grpcStatus(14), ["noAnswer"], []],
    ["an agent's own internal error", {}, rpcError(-32603, "Internal error", 500), [], ["unexpected"]],
    ["a dropped connection", {}, (_, response) => response.destroy(), ["noAnswer"], []],
    ["an extension that the card does not require", {}, rpcError(-32008, "Required"), ["extensionRequired"], []],
    ["the Go SDK's code for no login", {}, rpcError(-31401, "No"), ["undeclared"], []],
    ["a 401 whose body has the code for no task", {}, rpcError(-32001, "No", 401), ["undeclared"], []],
    ["that code with words about a login", {}, rpcError(-32001, "Unauthorized"), [], ["forbidden"]],
    ["that code with other words about one", {}, rpcError(-32001, "Missing Authorization header"), [], ["forbidden"]],
    ["that code from a rate limit", {}, rpcError(-32001, "Slow down", 429), [], ["unexpected"]],
    ["a gateway that names an agent", {}, json(404, { error: "Agent 'task-planner' not found" }), ["noRoute"], []],
    ["a gateway that speaks of its config", {}, json(404, { message: "No route. Check the config" }), ["noRoute"], []],
    ["a 403, which may be a firewall's", REST, answer(403), [], ["forbidden"]],
    ["gRPC's permission denied", GRPC, grpcStatus(7), [], ["forbidden"]],
  ])("reads %s", async (_, declared, route, errors, warnings) => {
    expect(await probeServer({ other: route }, declared)).toMatchObject({ errors, warnings });
  });

  it("names the target of Python's redirect to a trailing slash, and does not follow it", async () => {
    const { findings, origin, requests } = await probeServer({ task: answer(307, { location: "/a2a/" }) });
    expect(findings).toMatchObject([
      { messageId: "redirect", severity: "error", data: { location: `${origin}/a2a/` } },
    ]);
    expect(requests).toHaveLength(1);
  });

  it.each([
    ["requires none", {}, [], ["redirect"], []],
    ["requires them", securityOf(bearer), [], [], ["loginRedirect"]],
    ["requires them and they were sent", securityOf(bearer), [`Authorization: Bearer ${TOKEN}`], ["redirect"], []],
  ])("takes a 302 for a login only without credentials: the card %s", async (_, patch, header, errors, warnings) => {
    const task = answer(302, { location: "/login" });
    expect(await probeServer({ task }, {}, patch, { header })).toMatchObject({ errors, warnings });
  });

  it.each([
    ["answers", NOT_FOUND, [], ["unexpected"]],
    ["demands a login", answer(403), [], ["forbidden", "unexpected"]],
    ["is down too", answer(502), ["noAnswer", "noAnswer"], []],
  ])("weighs an interface that is down by another that %s", async (_, other, errors, warnings) => {
    const servers = [await listen(answer(502)), await listen(other)];
    const allow = servers.map(({ origin }) => origin);
    const value = card({ supportedInterfaces: allow.map((url) => iface({ url })), capabilities: {} });
    expect(await probeCard(value, { allow })).toMatchObject({ errors, warnings });
  });

  it("does not confirm a version that the card does not state", async () => {
    const { origin } = await listen(NOT_FOUND);
    const value = v03({ url: origin, protocolVersion: undefined, capabilities: {} });
    const [{ confirmed, message }] = (await probeCard(value, { allow: [origin] })).probed;
    expect(confirmed).toEqual(["binding", "authentication"]);
    expect(message).toContain("the card states no version, so the probe assumed 0.3");
  });

  it("finds the slash too many, for which Python 1.x has no route", async () => {
    const task = (request, response) => (request.url === "/a2a" ? NOT_FOUND : answer(404))(request, response);
    expect((await probeServer({ task }, { path: "/a2a/" })).errors).toEqual(["otherUrl"]);
  });

  it("finds a tenant without a route, as under Python's path_prefix", async () => {
    const task = (request, response) =>
      (request.url.startsWith("/a2a/tasks/") ? restError(404, "TASK_NOT_FOUND") : json(404, { detail: "Not Found" }))(
        request,
        response,
      );
    const { findings } = await probeServer({ task }, { ...REST, tenant: "harbour" });
    expect(findings).toMatchObject([{ messageId: "tenant", pointer: "/supportedInterfaces/0/tenant" }]);
  });

  it("does not blame the version for a failure that may pass", async () => {
    const task = (request, response) => (request.headers["a2a-version"] ? answer(503) : NOT_FOUND)(request, response);
    expect(await probeServer({ task })).toMatchObject({ errors: ["noAnswer"], warnings: [] });
  });

  it.each([
    ["1.0", "a2a-extensions"],
    ["0.3", "x-a2a-extensions"],
  ])("comes from a %s server that checks extensions on reads too", async (protocolVersion, header) => {
    const task = (request, response) =>
      (request.headers[header] === "urn:tides:pay" ? NOT_FOUND : rpcError(-32008, "Required"))(request, response);
    const extensions = ["urn:tides:pay", "urn:a\nb: c"].map((uri) => ({ uri, required: true }));
    expect((await probeServer({ task }, { protocolVersion }, { capabilities: { extensions } })).findings).toEqual([]);
  });
});

describe("a challenge", () => {
  it.each([
    ['Basic realm="a, Bearer b"', bearer, ["otherScheme"]],
    ['Basic realm="tides", bearer', bearer, []],
    ['Bearer realm="tides", error="invalid_token"', oauth(), []],
    ["Basic", oauth(), ["otherScheme"]],
    ["APIKey", apiKey(), []],
    ["Bearer, APIKey", apiKey(), []],
  ])("%s is held against the card's scheme", async (challenge, scheme, errors) => {
    const task = answer(401, { "www-authenticate": challenge });
    expect((await probeServer({ task }, {}, securityOf(scheme))).errors).toEqual(errors);
  });

  it("is needed to confirm authentication, since a 403 may be a firewall's", async () => {
    const confirmedBy = async (task) => (await probeServer({ task }, {}, securityOf(bearer))).probed[0].confirmed;
    expect([await confirmedBy(answer(401)), await confirmedBy(answer(403))]).toEqual([["authentication"], []]);
  });

  it("does not count against a key that the server then takes", async () => {
    const task = (request, response) =>
      (request.headers["x-api-key"] ? NOT_FOUND : answer(401, { "www-authenticate": "Bearer" }))(request, response);
    const { findings } = await probeServer({ task }, {}, securityOf(apiKey()), { header: [`X-Api-Key: ${TOKEN}`] });
    expect(findings).toEqual([]);
  });
});

describe("an extended card over gRPC", () => {
  const field = (number, bytes) => Buffer.concat([Buffer.from([number * 8 + 2, bytes.length]), Buffer.from(bytes)]);
  const withSecretSkill = Buffer.concat([field(1, "Tides"), field(12, field(1, "refunds"))]);
  const compressed = (encoding, message) => (_, response) => {
    const header = Buffer.from([1, 0, 0, 0, 0]);
    header.writeUInt32BE(message.length, 1);
    response.writeHead(200, { "content-type": "application/grpc", "grpc-encoding": encoding });
    response.addTrailers({ "grpc-status": "0" });
    response.end(Buffer.concat([header, message]));
  };

  it.each([
    ["gzip", gzipSync(withSecretSkill), ["extendedCardOpen"], []],
    ["deflate", deflateSync(withSecretSkill), ["extendedCardOpen"], []],
    ["snappy", withSecretSkill, [], ["capability"]],
    ["gzip", gzipSync(Buffer.concat([withSecretSkill, Buffer.alloc(2 ** 21)])), [], ["capability"]],
  ])(
    "is read from %s up to the size limit, or else left undecided (%#)",
    async (encoding, message, errors, warnings) => {
      const routes = { task: grpcStatus(5), card: compressed(encoding, message) };
      const result = await probeServer(routes, GRPC, { capabilities: { extendedAgentCard: true } });
      expect(result).toMatchObject({ errors, warnings });
    },
  );
});

describe("a claimed capability", () => {
  const FLAGS = { stream: "streaming", push: "pushNotifications", card: "extendedAgentCard" };
  const probeClaim = (question, declared, route) => {
    const task = declared.protocolBinding === "GRPC" ? grpcStatus(5) : NOT_FOUND;
    return probeServer({ task, [question]: route }, declared, { capabilities: { [FLAGS[question]]: true } });
  };

  it.each([
    [
      "stream",
      "Python 1.1's 0.3 layer, in an event",
      OLD,
      event({ error: { code: -32603, message: "Streaming is not supported by the agent" } }),
    ],
    ["stream", "Python 0.3 over gRPC", { ...GRPC, ...OLD }, grpcStatus(2, "Streaming is not supported by the agent")],
    ["push", "JS 1.0.1, in words only", {}, rpcError(-32603, "Push Notification is not supported")],
    ["push", "Python 1.0 over gRPC", GRPC, grpcStatus(12)],
    ["push", "Python 0.3 over JSON-RPC", OLD, rpcError(-32004, "This operation is not supported")],
    ["push", "Python 0.3 over REST", { ...REST, ...OLD }, answer(501)],
    ["push", "a server without the method", {}, rpcError(-32601, "Method not found")],
    ["card", "Python 0.3 over JSON-RPC", OLD, rpcError(-32603, "Authenticated card not supported")],
    ["card", "Python 0.3 over REST", { ...REST, ...OLD }, json(404, { detail: "Not Found" })],
  ])("%s is refused by %s", async (question, _, declared, route) => {
    expect(await probeClaim(question, declared, route)).toMatchObject({ errors: ["refused"], warnings: [] });
  });

  it.each([
    [
      "stream",
      "Python 0.3, which never checks the flag",
      OLD,
      event({ error: { code: -32001, message: "Task not found" } }),
    ],
    ["push", "a server that misses the configuration", REST, json(404, { message: "No such config" })],
  ])("%s is not contradicted by %s", async (question, _, declared, route) => {
    expect((await probeClaim(question, declared, route)).findings).toEqual([]);
  });

  it.each([
    ["stream", "a stream that Python cuts", { ...REST, ...OLD }, cutStream, "capability"],
    ["stream", "a server that cannot subscribe", {}, rpcError(-32601, "Method not found"), "capability"],
    ["stream", "the same over gRPC", GRPC, grpcStatus(12, "Method not found!"), "capability"],
    [
      "stream",
      "a server that subscribes by POST only",
      REST,
      json(405, { detail: "Method 'GET' is not supported." }),
      "capability",
    ],
    ["push", "a bare 404", REST, json(404, { message: "Not Found" }), "capability"],
    [
      "push",
      "a task without a configuration",
      {},
      rpcError(-32602, "Push is not configured for this task"),
      "capability",
    ],
    ["card", "a result that is no card", {}, json(200, { jsonrpc: "2.0", id: 1, result: {} }), "capability"],
    ["card", "a guard on that method alone", {}, answer(401), "capabilityNeedsCredentials"],
  ])("%s is undecided after %s", async (question, _, declared, route, warning) => {
    expect(await probeClaim(question, declared, route)).toMatchObject({ errors: [], warnings: [warning] });
  });
});
