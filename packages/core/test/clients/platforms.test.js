import { describe, expect, it } from "vitest";
import {
  apiKey,
  at,
  bearer,
  card,
  iface,
  migrated,
  oauth,
  secured,
  signature,
  skill,
  URL_A,
  userFlow,
  v03,
} from "../../../../test/support/cards.js";
import { findingsIn } from "../../../../test/support/findings.js";
import { offering, outcomeOf } from "./support.js";

const dual = (patch) => migrated({ url: URL_A, protocolVersion: "0.3.0", ...patch });
const JSON_RPC = { url: URL_A, transport: "JSONRPC" };
const extending = (...extensions) => card({ capabilities: { extensions } });
const listing = (...urls) => card({ supportedInterfaces: urls.map((url) => iface({ url })) });
const delivery = (patch) => ({ contentType: "application/json", cacheControl: "max-age=60", etag: '"1"', ...patch });
const clientFindings = (value, clients, served) =>
  findingsIn(value, { clients }, { served }).filter(({ rule }) => rule.startsWith("client-"));

describe("a profile", () => {
  it.each([
    ["js-0.3", "a dual card", "ok", dual()],
    ["js-0.3", "no top-level url", "fails", migrated()],
    ["js-0.3", "a url that is declared at 1.0", "unknown", v03({ protocolVersion: "1.0" })],
    ["js-0.3", "that url listed at 0.3 too", "ok", dual({ protocolVersion: "1.0" })],
    ["gemini-enterprise", "a v0.3 card", "ok", v03({ securitySchemes: { auth: { type: "http", scheme: "Bearer" } } })],
    ["gemini-enterprise", "a dual card", "ok", dual()],
    ["gemini-enterprise", "a v1.0 card", "fails", card()],
    ["gemini-enterprise", "no protocolVersion", "fails", dual({ protocolVersion: undefined })],
    ["gemini-enterprise", "gRPC", "unknown", v03({ preferredTransport: "GRPC" })],
    ["gemini-enterprise", "a v1.0 scheme", "unknown", dual({ securitySchemes: { auth: bearer } })],
    ["agent-engine", "HTTP+JSON first", "ok", offering("HTTP+JSON 1.0", "JSONRPC 1.0")],
    ["agent-engine", "1.0 after 0.3", "ok", offering("HTTP+JSON 0.3", "HTTP+JSON 1.0")],
    ["agent-engine", "HTTP+JSON second", "fails", offering("JSONRPC 1.0", "HTTP+JSON 1.0")],
    ["agent-engine", "1.0 only over JSON-RPC", "fails", offering("HTTP+JSON 0.3", "JSONRPC 1.0")],
    [
      "agent-engine",
      "a skill without tags",
      "unknown",
      { ...offering("HTTP+JSON 1.0"), skills: [skill({ tags: undefined })] },
    ],
    ["adk", "only HTTP+JSON", "ok", offering("HTTP+JSON 1.0")],
    ["adk", "a v0.3 card", "ok", v03()],
    ["adk", "http on localhost", "ok", listing("http://agent.localhost:8001/")],
    ["adk", "http on ::1", "ok", listing("http://[::1]:8001/")],
    ["adk", "http on 0.0.0.0", "fails", listing("http://0.0.0.0:8001/")],
    ["adk", "http in a cluster", "fails", v03({ url: "http://tides.default.svc/" })],
    ["adk", "a gRPC address that it would not pick", "fails", listing(URL_A, "tides.example.com:443")],
    ["adk", "two origins", "fails", listing(URL_A, "https://tides.example.com:8443/a2a")],
    ["adk", "the default port written out", "ok", listing(URL_A, "https://tides.example.com:443/rest")],
    ["litellm", "a v1.0 card", "fails", card()],
    ["litellm", "a dual card", "ok", dual({ capabilities: { pushNotifications: false, extensions: [] } })],
    ["litellm", "a signed card", "ok", dual({ signatures: [signature()] })],
    ["litellm", "a skill's requirements", "ok", v03({ skills: [skill({ security: [{ auth: [] }] })] })],
    ["litellm", "a v0.3 card", "ok", v03()],
    ["litellm", "a v0.2 card", "fails", v03({ protocolVersion: "0.2.5" })],
    ["litellm", "only additional interfaces", "fails", v03({ url: undefined, additionalInterfaces: [JSON_RPC] })],
    [
      "litellm",
      "HTTP+JSON first",
      "unknown",
      v03({ preferredTransport: "HTTP+JSON", additionalInterfaces: [JSON_RPC] }),
    ],
    ["litellm", "a tenant", "degrades", dual({ supportedInterfaces: [iface({ tenant: "north" })] })],
    ["browser", "a file", "unknown", card()],
    ["browser", "a custom binding", "unknown", offering("https://example.com/bindings/websocket 1.0")],
    ["browser", "only gRPC", "fails", offering("GRPC 1.0")],
    ["bifrost", "two extensions", "ok", extending({ uri: "urn:a" }, { uri: "urn:b", required: true })],
    ["bifrost", "a repeated extension", "fails", extending({ uri: "urn:a" }, { uri: "urn:a" })],
    ["bifrost", "a required extension without a URI", "fails", extending({ required: true })],
    ["java", "a capitalised key location", "fails", secured(apiKey({ location: "Header" }))],
    ["java", "an implicit flow", "loses", secured(oauth({ implicit: userFlow }))],
    ["java", "a password flow", "loses", secured(oauth({ password: userFlow }))],
    ["java", "an empty tenant", "ok", at({ tenant: "" })],
    ["java", "a tenant", "degrades", at({ tenant: "north-1" })],
    ["java", "a tenant that is no path", "callsFail", at({ tenant: "ops@north" })],
    ["js", "a signed card with schemes", "degrades", secured(bearer, [], { signatures: [signature()] })],
    ["js", "a signed card without", "ok", card({ signatures: [signature()] })],
  ])("of %s finds %s %s", (client, _, outcome, value) => {
    expect(outcomeOf(client, value)).toBe(outcome);
  });

  it.each([
    [{ url: "https://tides.example.com/card.json" }, "ok"],
    [{ url: "https://cards.example.com/card.json" }, "fails"],
    [{ url: "https://example.com/card.json", redirectedTo: "https://tides.example.com/card.json" }, "fails"],
  ])("of adk holds the interfaces to the origin of %j", (served, outcome) => {
    expect(outcomeOf("adk", card(), delivery(served))).toBe(outcome);
  });

  it.each([
    ["*", false, "ok"],
    ["https://example.com", true, "ok"],
    ["*", true, "degrades"],
    ["https://app.example.org", false, "unknown"],
    [null, false, "fails"],
    ["*, *", false, "fails"],
    ["https://example.com/", false, "fails"],
    ["https://*.example.com", false, "fails"],
  ])("of browser finds the allowed origin %j, with credentials %j, %s", (allowOrigin, allowCredentials, outcome) => {
    const cors = { origin: "https://example.com", allowOrigin, allowCredentials };
    expect(outcomeOf("browser", card(), delivery({ cors }))).toBe(outcome);
  });
});

describe("the findings", () => {
  it("give the v0.3 clients one error, and Agent Engine one", () => {
    expect(clientFindings(card(), ["js-0.3", "gemini-enterprise", "agent-engine"])).toMatchObject([
      {
        pointer: "/supportedInterfaces",
        message: `The card has no top-level "url", so Gemini Enterprise and JavaScript 0.3 will find no usable interface. Serve "JSONRPC" at version 0.3, and name it in "url"; the target "dual" keeps both forms.`,
      },
      {
        pointer: "/supportedInterfaces/0/protocolBinding",
        message: `The first interface is not "HTTP+JSON", so Vertex Agent Engine will refuse the card. List an "HTTP+JSON" interface of version "1.0" first.`,
      },
    ]);
  });

  it("keep apart the clients that no one interface would serve", () => {
    expect(clientFindings(offering("HTTP+JSON 0.3"), ["python", "agent-engine"])).toHaveLength(2);
  });

  it("report missing CORS, whatever other error the card has", () => {
    const served = delivery({ cors: { origin: "https://example.com", allowOrigin: null, allowCredentials: false } });
    expect(clientFindings(card({ version: 1 }), ["browser"], served)).toMatchObject([
      { severity: "error", message: expect.stringContaining("without Access-Control-Allow-Origin") },
    ]);
  });

  it("warn once of each kind of field that LiteLLM drops", () => {
    const value = dual({ capabilities: { streaming: true, pushNotifications: true, extensions: [{ uri: "urn:a" }] } });
    expect(clientFindings(value, ["litellm"])).toMatchObject([
      { severity: "warning", pointer: "/capabilities/pushNotifications" },
      { severity: "warning", pointer: "/capabilities/extensions" },
    ]);
  });

  it("warn that JavaScript rejects a signed card with schemes", () => {
    expect(clientFindings(secured(bearer, ["read"], { signatures: [signature()] }), ["js"])).toMatchObject([
      { rule: "client-bugs", pointer: "/securitySchemes", message: expect.stringContaining("a correct signature") },
    ]);
  });
});
