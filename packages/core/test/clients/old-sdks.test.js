import { describe, expect, it } from "vitest";
import { bearer, card, migrated, needs, skill, URL_A, URL_B, v03 } from "../../../../test/support/cards.js";
import { findingsIn } from "../../../../test/support/findings.js";
import { outcomeOf, verdictOf } from "./support.js";

const FLAT = { type: "http", scheme: "Bearer" };
const JSON_RPC = { url: URL_B, transport: "JSONRPC" };
const old = (patch) => v03({ preferredTransport: "JSONRPC", ...patch });
const withScheme = (auth) => old({ securitySchemes: { auth } });

describe("Python 0.3 and Go 0.3", () => {
  it.each([
    ["a v0.3 card", old({ securitySchemes: { auth: FLAT }, security: [{ auth: ["read"] }] }), "ok", "ok"],
    ["a dual card", migrated({ url: URL_A, preferredTransport: "JSONRPC", protocolVersion: "0.3.0" }), "ok", "ok"],
    ["a v1.0 card", card(), "fails", "fails"],
    ["no preferredTransport", v03(), "ok", "fails"],
    ["the same with JSON-RPC listed", v03({ additionalInterfaces: [JSON_RPC] }), "ok", "ok"],
    ["no url with JSON-RPC listed", v03({ url: undefined, additionalInterfaces: [JSON_RPC] }), "fails", "ok"],
    ["only HTTP+JSON", old({ preferredTransport: "HTTP+JSON" }), "fails", "fails"],
    ["a skill without tags", old({ skills: [skill({ tags: undefined })] }), "fails", "ok"],
    ["a null description", old({ description: null }), "fails", "ok"],
    ["a quoted flag", old({ capabilities: { streaming: "true" } }), "ok", "fails"],
    ["an old flag that is a list", old({ supportsAuthenticatedExtendedCard: [] }), "fails", "fails"],
    ["a scheme in both forms", withScheme({ ...FLAT, ...bearer }), "ok", "ok"],
    ["a v1.0 scheme", withScheme(bearer), "loses", "fails"],
    ["an unknown scheme type", withScheme({ type: "bearer" }), "fails", "fails"],
    ["an API key without in", withScheme({ type: "apiKey", name: "X-Key", location: "header" }), "fails", "loses"],
    ["a v1.0 requirement in security", old({ security: [needs({ auth: [] })] }), "fails", "fails"],
    ["only v1.0 requirements", old({ securityRequirements: [needs({ auth: [] })] }), "loses", "loses"],
  ])("read %s", (_, value, python, go) => {
    expect([outcomeOf("python-0.3", value), outcomeOf("go-0.3", value)]).toEqual([python, go]);
  });

  it("take the last and the first JSON-RPC interface", () => {
    const value = old({ additionalInterfaces: [JSON_RPC] });
    expect(["python-0.3", "go-0.3"].map((client) => verdictOf(client, value).picked.url.text)).toEqual([URL_B, URL_A]);
  });

  it("get one error that names what Go lacks", () => {
    const findings = findingsIn(v03(), { clients: ["python-0.3", "go-0.3"], target: "0.3" });
    expect(findings.map(({ message }) => message)).toEqual([
      `The card has no "preferredTransport", so Go 0.3 will find no usable interface. Add "preferredTransport", such as "JSONRPC".`,
    ]);
  });
});

it.each([
  ["python", "fails"],
  ["python-0.3", "fails"],
  ["go-0.3", "ok"],
])("finds that %s %s on a card behind a redirect", (client, outcome) => {
  expect(outcomeOf(client, old(), { redirectedTo: "https://tides.example.com/card.json" })).toBe(outcome);
});
