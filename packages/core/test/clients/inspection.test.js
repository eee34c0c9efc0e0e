import { describe, expect, it } from "vitest";
import {
  apiKey,
  bearer,
  card,
  iface,
  needs,
  oauth,
  secured,
  signature,
  skill,
  text,
  URL_A,
  URL_B,
  v03,
} from "../../../../test/support/cards.js";
import { inspect } from "../../src/inspect/index.ts";
import { JsonDocument } from "../../src/json/document.ts";
import { readCard } from "../../src/model/card.ts";

function inspected(value, options) {
  const document = new JsonDocument(text(value));
  return inspect(document, readCard(document), options);
}

describe("an inspection", () => {
  it.each([
    ["1.0", card()],
    ["0.3", v03()],
    ["0.2", v03({ protocolVersion: "0.2.5" })],
    ["dual", v03({ supportedInterfaces: [iface({ protocolVersion: "0.3" })] })],
    ["mixed", card({ security: [] })],
  ])("names the dialect %s, and lists its one interface", (dialect, value) => {
    expect(inspected(value)).toMatchObject({ dialect, interfaces: [{ url: URL_A, binding: "JSONRPC" }] });
  });

  it("gives each skill the modes in effect, and its own requirements", () => {
    const own = skill({
      inputModes: ["image/png"],
      outputModes: [],
      securityRequirements: [needs({ auth: ["write"] })],
    });
    expect(inspected(secured(oauth(), [], { skills: [own] })).skills).toMatchObject([
      {
        inputModes: ["image/png"],
        outputModes: ["text/plain"],
        alternatives: [[{ scheme: "auth", scopes: ["write"] }]],
      },
    ]);
  });

  it("refuses a card whose inherited modes would fill the memory", () => {
    const value = card({ defaultInputModes: ["a".repeat(10_000)], skills: Array(1000).fill({}) });
    expect(() => inspected(value)).toThrow("too many skills");
  });

  it.each([
    [bearer, "a bearer token"],
    [{ type: "http", scheme: "basic" }, "a user name and password (HTTP Basic)"],
    [apiKey(), `an API key in the header "X-Api-Key"`],
    [{ type: "apiKey", in: "query", name: "key" }, `an API key in the query parameter "key"`],
    [oauth(), "an OAuth 2.0 token for a client id and secret from https://id.example.com/token"],
    [{ openIdConnectSecurityScheme: { openIdConnectUrl: URL_B } }, `an OpenID Connect token from ${URL_B}`],
    [{ mtlsSecurityScheme: {} }, "a client certificate (mutual TLS)"],
    [{}, "something that the card does not make clear"],
  ])("puts %j in plain words", (scheme, credential) => {
    expect(inspected(secured(scheme)).authentication.schemes).toMatchObject([{ name: "auth", credential }]);
  });

  it("lists the signatures", () => {
    expect(inspected(card({ signatures: [signature()] })).signatures).toEqual([{ alg: "ES256", kid: "k1" }]);
  });

  it("says what each client picks, or why it picks nothing", () => {
    const { clients } = inspected(v03());
    expect(clients.python).toEqual({ status: "ok", url: URL_A, binding: "JSONRPC", version: "0.3.0", notes: [] });
    expect(clients.go).toEqual({
      status: "fails",
      notes: [`The endpoint is only in the v0.3 field "url", so Go will find no usable interface.`],
    });
  });

  it.each([
    [
      "python",
      { protocolBinding: undefined },
      `The card offers only an interface without a binding, so Python will find no usable interface. It needs the binding "JSONRPC".`,
    ],
    ["dotnet", { protocolBinding: undefined }, `"protocolBinding" is missing, so .NET will refuse the card.`],
    ["go", { protocolVersion: 1 }, `"protocolVersion" is a number where a string belongs, so Go will refuse the card.`],
  ])("gives %s one note for %j", (client, patch, note) => {
    expect(inspected(card({ supportedInterfaces: [iface(patch)] })).clients[client].notes).toEqual([note]);
  });

  it.each(["supportsAuthenticatedExtendedCard", "supportsExtendedAgentCard"])("reads the old flag %s", (flag) => {
    expect(inspected(v03({ [flag]: true })).agent.capabilities).toContain("extendedAgentCard");
  });
});

describe("the Bifrost preview", () => {
  const previewOf = (...args) => inspected(...args).bifrostRegistration;
  const supportedInterfaces = [
    iface({ protocolVersion: "0.3" }),
    iface({ protocolBinding: "GRPC", url: "10.0.0.7:50051" }),
    iface({ protocolBinding: "GRPC", url: "tides.example.com:443" }),
    iface(),
  ];
  const value = card({ supportedInterfaces, securitySchemes: { auth: bearer } });

  it("orders the eligible interfaces, and says what each needs", () => {
    expect(previewOf(value, { cardUrl: "https://tides.example.com/card.json" })).toMatchObject({
      eligible: [{ url: "10.0.0.7:50051" }, { url: "tides.example.com:443" }, { url: URL_A }],
      leftOut: [{ version: "0.3", reason: `needs a version of exactly "1.0"` }],
      originsToApprove: ["https://10.0.0.7:50051"],
      privateAddresses: ["10.0.0.7"],
      credentials: [{ name: "auth", credential: "a bearer token" }],
      notes: [expect.stringContaining("without signatures"), expect.stringContaining("one task store")],
    });
  });

  it("lists the extensions that the registration must name", () => {
    const extensions = [{ uri: "urn:a", required: true }, { uri: "urn:b" }];
    expect(previewOf(card({ capabilities: { extensions } })).extensionUris).toEqual([
      { uri: "urn:a", required: true },
      { uri: "urn:b", required: false },
    ]);
  });

  it("lists every origin for a file, and no task store for one interface", () => {
    const { originsToApprove, notes } = previewOf(card());
    expect(originsToApprove).toEqual(["https://tides.example.com"]);
    expect(notes.join()).not.toContain("task store");
  });

  it("leaves out the endpoint of a v0.3 card, once", () => {
    expect(previewOf(v03({ additionalInterfaces: [{ url: URL_A, transport: "JSONRPC" }] }))).toMatchObject({
      eligible: [],
      leftOut: [{ url: URL_A }],
    });
  });
});
