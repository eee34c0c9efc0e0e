import { describe, expect, it } from "vitest";
import { startAgent, TOKEN } from "../../../test/support/agent.js";
import { card, iface } from "../../../test/support/cards.js";
import { answer, listen } from "../../../test/support/server.js";
import { parseHeaders } from "../src/headers.ts";
import { parseOrigins } from "../src/origins.ts";
import { grpcStatus, listenForHttp2, NOT_FOUND, probeServer, rpcError } from "./mock-servers.js";
import { probeCard } from "./support.js";

const LOGIN = [`Authorization: Bearer ${TOKEN}`];
const GRPC = { protocolBinding: "GRPC" };
const naming = (...interfaces) => card({ capabilities: {}, supportedInterfaces: interfaces.map(iface) });

describe("the server that a probe calls", () => {
  it("is not an origin that only the card names, in any binding or spelling", async () => {
    const [given, other, otherGrpc] = [
      await listen(NOT_FOUND),
      await listen(NOT_FOUND),
      await listenForHttp2(grpcStatus(5)),
    ];
    const { host } = new URL(otherGrpc.origin);
    const strangers = [
      { url: other.origin },
      { url: other.origin, protocolBinding: "HTTP+JSON" },
      { url: `${given.origin}@${new URL(other.origin).host}/a2a` },
      { url: host, ...GRPC },
      { url: `dns:///${host}`, ...GRPC },
    ];
    const { warnings, findings } = await probeCard(naming(...strangers), {
      cardUrl: new URL(given.origin),
      header: LOGIN,
    });
    expect(warnings).toEqual(strangers.map(() => "notProbed"));
    expect(findings[0].message).toContain(`name ${other.origin} in --allow-origin`);
    expect(findings[3].message).toContain(`name ${host} in --allow-origin`);
    expect([given, other, otherGrpc].flatMap(({ requests }) => requests)).toEqual([]);
  });

  it.each([{}, GRPC])("is not the target of a redirect, even an allowed one (%j)", async (declared) => {
    const other = await listen(NOT_FOUND);
    const routes = { other: answer(307, { location: other.origin }) };
    const { errors } = await probeServer(routes, declared, {}, { allow: [other.origin] });
    expect({ errors, requests: other.requests }).toEqual({ errors: ["redirect"], requests: [] });
  });

  it("is not reached in plain text where only TLS was allowed", async () => {
    const { origin, requests } = await listenForHttp2(grpcStatus(5));
    const value = naming({ url: new URL(origin).host, ...GRPC });
    const { errors } = await probeCard(value, { allow: [origin.replace("http", "https")], header: LOGIN });
    expect({ errors, requests }).toEqual({ errors: ["noAnswer"], requests: [] });
  });

  it.each(["/message:send", "/tasks/7%3Acancel", "/tasks/7/pushNotificationConfigs"])(
    "is not the operation %s, where a POST could change something",
    async (path) => {
      expect(await probeServer({ other: NOT_FOUND }, { path })).toMatchObject({
        warnings: ["notProbed"],
        requests: [],
      });
    },
  );

  it.each([{ protocolBinding: "urn:tides:ws" }, { protocolVersion: "2.0" }, { protocolVersion: undefined }])(
    "is not an interface that it cannot speak to: %j",
    async (declared) => {
      expect(await probeServer({ other: NOT_FOUND }, declared)).toMatchObject({
        warnings: ["notProbed"],
        requests: [],
      });
    },
  );
});

describe("an allowed origin", () => {
  it.each([
    ["HTTPS://Tides.example.com:443/", ["https://tides.example.com"]],
    ["tides.example.com:50051", ["https://tides.example.com:50051"]],
    ["localhost:50051", ["https://localhost:50051", "http://localhost:50051"]],
    ["[::1]:50051", ["https://[::1]:50051", "http://[::1]:50051"]],
    ["lvh.me:50051", ["https://lvh.me:50051"]],
  ])("%s is read as %j", (given, origins) => {
    expect(parseOrigins([given], "--allow-origin")).toEqual(origins);
  });

  it.each([
    "*",
    "https://*.example.com",
    "tides.example.com",
    "https://a.example.com/a2a",
    `https://me:${TOKEN}@a.example.com`,
    "file:///",
  ])("cannot be %s", (given) => {
    expect(() => parseOrigins([given], "--allow-origin")).toThrow(/^Each origin in --allow-origin must be like [^@]+$/);
  });
});

describe("the user's headers", () => {
  it("go with every question but the two about anonymous callers, and do not set the version", async () => {
    const options = { bindings: ["HTTP+JSON"], auth: "bearer", pushNotifications: true, extendedAgentCard: true };
    const { card: served, origin, requests } = await startAgent(options);
    const { findings } = await probeCard(served, { allow: [origin], header: [...LOGIN, "A2A-Version: 0.3"] });
    expect(findings).toEqual([]);
    expect(
      requests.map(({ path, headers }) => [path.replace(/[\da-f-]{36}/g, "ID"), "authorization" in headers]),
    ).toEqual([
      ["/rest/tasks/ID", true],
      ["/rest/tasks/ID", false],
      ["/rest/tasks/ID/pushNotificationConfigs/ID", true],
      ["/rest/extendedAgentCard", true],
      ["/rest/extendedAgentCard", false],
    ]);
  });

  it.each(["Host: tides.example.com", "content-length: 1", "Connection: close"])(
    "cannot be %s, which would not be sent",
    (header) => {
      expect(() => parseHeaders([header], "--header")).toThrow(`--header cannot set ${header.split(":")[0]}, `);
    },
  );

  it.each([
    ["an error", rpcError(-32603, `Bad token ${TOKEN}`)],
    ["a redirect", answer(302, { location: `/login/${TOKEN.replaceAll("-", "%2D")}` })],
    ["a challenge", answer(401, { "www-authenticate": TOKEN })],
  ])("are not quoted from %s", async (_, task) => {
    const { findings } = await probeServer({ task }, {}, {}, { header: LOGIN });
    expect(findings).toHaveLength(1);
    expect(JSON.stringify(findings)).not.toContain("7c1e");
  });
});

describe("a server that misbehaves", () => {
  const STREAM = { "content-type": "text/event-stream" };
  const endless = (headers, piece) => (_, response) => {
    const write = () => response.write(piece.repeat(2 ** 14), (error) => error ?? setImmediate(write));
    response.writeHead(200, headers);
    write();
  };

  it.each([
    ["never answers", {}, () => {}],
    ["never answers a gRPC call", GRPC, () => {}],
    ["stalls in a stream", {}, (_, response) => response.writeHead(200, STREAM).write(": ping\n\n")],
    ["stalls in a gRPC message", GRPC, (_, response) => response.writeHead(200).write("\0")],
  ])("is given up when it %s", async (_, declared, task) => {
    const { findings } = await probeServer({ task }, declared, {}, { secondsForARequest: 0.1 });
    expect(findings).toMatchObject([{ messageId: "noAnswer", data: { reply: "it timed out after 0.1 seconds" } }]);
  });

  it.each([
    ["a body", {}, endless({}, "[0,0,0,0")],
    ["a stream of comments", {}, endless(STREAM, ": ping\n\n")],
    ["a gRPC message", GRPC, endless({}, "\0\0\0\0")],
  ])("is read no further than the limit when %s never ends", async (_, declared, task) => {
    const { findings } = await probeServer({ task }, declared);
    expect(findings).toMatchObject([{ severity: "error", message: expect.stringContaining("limit of 1 MiB") }]);
  });

  it("is asked nothing once the time for the card is over", async () => {
    const { errors, requests } = await probeServer({ other: NOT_FOUND }, {}, {}, { secondsForAll: 0 });
    expect({ errors, requests }).toEqual({ errors: ["noAnswer"], requests: [] });
  });

  it("is read by its status when its gRPC details are malformed", async () => {
    const task = grpcStatus(5, "", { "grpc-status-details-bin": "Gv////8P/w" });
    expect((await probeServer({ task }, GRPC)).findings).toEqual([]);
  });

  it.each([{}, GRPC])("is unreachable when its port is closed (%j)", async (declared) => {
    const { origin, close } = await listen(NOT_FOUND);
    close();
    const { findings } = await probeCard(naming({ url: origin, ...declared }), { allow: [origin] });
    expect(findings).toMatchObject([{ messageId: "noAnswer", data: { reply: "the connection was refused" } }]);
  });
});

it("asks a repeated interface once, and twelve at most", async () => {
  const { origin, requests } = await listen(NOT_FOUND);
  const interfaces = Array.from({ length: 28 }, (_, index) => ({ url: `${origin}/${index % 14}` }));
  const { warnings } = await probeCard(naming(...interfaces), { allow: [origin] });
  expect(warnings).toEqual(["notProbed", "notProbed"]);
  // For each: the task, push notifications, and the control question.
  expect(requests).toHaveLength(12 * 3);
});
