import { describe, expect, it } from "vitest";
import {
  apiKey,
  at,
  bearer,
  card,
  iface,
  machineFlow,
  oauth,
  secured,
  skill,
  text,
  URL_A,
  userFlow,
  v03,
} from "../../../../test/support/cards.js";
import { offering, outcomeOf, urlAt, verdictOf } from "./support.js";

const CLIENTS = ["js", "python", "go", "dotnet", "java", "bifrost"];
const flatBearer = { type: "http", scheme: "Bearer" };
const declaring = (scheme, patch) => card({ securitySchemes: { auth: scheme }, ...patch });
const requiring = (requirement) => declaring(bearer, { securityRequirements: [requirement] });
const respelled = (patch) => card({ supportedInterfaces: undefined, ...patch });
const snake = { supported_interfaces: [{ url: URL_A, protocol_binding: "JSONRPC", protocol_version: "1.0" }] };

describe("reading a card", () => {
  // prettier-ignore
  it.each([
    //                                 js       python   go       dotnet   java     bifrost
    ["a plain card",                  "ok       ok       ok       ok       ok       ok", card({ extra: 1, iconUrl: null })],
    ["a byte order mark",             "ok       ok       fails    ok       unknown  fails", `\uFEFF${text(card())}`],
    ["snake_case",                    "fails    ok       fails    fails    ok       fails", respelled(snake)],
    ["snake_case with a scheme",      "ok       ok       fails    fails    ok       fails", respelled({ ...snake, securitySchemes: { auth: bearer } })],
    ["PascalCase",                    "fails    fails    ok       ok       fails    ok", respelled({ SupportedInterfaces: [iface()] })],
    ["a skill without tags",          "ok       ok       ok       fails    ok       ok", card({ skills: [skill({ tags: undefined })] })],
    ["no capabilities",               "ok       ok       ok       fails    unknown  ok", card({ capabilities: undefined })],
    ["an extension without a URI",    "ok       ok       ok       fails    ok       ok", card({ capabilities: { extensions: [{}] } })],
    ["a string for a boolean",        "ok       fails    fails    fails    unknown  fails", card({ capabilities: { streaming: "true" } })],
    ["a string for a list",           "ok       fails    fails    fails    fails    fails", card({ defaultInputModes: "text/plain" })],
    ["a string for the provider",     "ok       ok       fails    fails    fails    fails", card({ provider: "Tides" })],
    ["a string for a skill",          "ok       fails    fails    fails    fails    fails", card({ skills: ["tides"] })],
    ["field names for capabilities",  "ok       fails    fails    fails    fails    fails", card({ capabilities: ["streaming"] })],
    ["a list for params",             "ok       fails    fails    ok       fails    fails", card({ capabilities: { extensions: [{ uri: "urn:a", params: [] }] } })],
    ["null for the skills",           "ok       fails    ok       ok       ok       ok", card({ skills: null })],
    ["a null tag",                    "ok       fails    ok       ok       fails    ok", card({ skills: [skill({ tags: [null] })] })],
    ["a null interface first",        "fails    fails    fails    fails    fails    ok", card({ supportedInterfaces: [null, iface()] })],
    ["a null interface last",         "fails    fails    fails    ok       fails    ok", card({ supportedInterfaces: [iface(), null] })],
    ["a second one without binding",  "fails    ok       ok       fails    ok       ok", card({ supportedInterfaces: [iface(), { url: URL_A }] })],
    ["a relative URL",                "callsFail callsFail callsFail unknown callsFail fails", at({ url: "/a2a" })],
    ["a template for the host",       "callsFail callsFail callsFail unknown callsFail fails", at({ url: "https://{host}/a2a" })],
    ["no URL",                        "fails    fails    fails    fails    fails    fails", at({ url: undefined })],
    ["a 0.3 interface",               "callsFail ok       fails    callsFail callsFail fails", at({ protocolVersion: "0.3" })],
    ["one URL at 0.3 and 1.0",        "ok       ok       ok       ok       ok       ok", card({ supportedInterfaces: [iface({ protocolVersion: "0.3" }), iface()] })],
    ["a v0.3 card",                   "fails    ok       fails    fails    fails    fails", v03()],
    ["a v0.3 card with an empty list","fails    fails    fails    fails    fails    fails", v03({ supportedInterfaces: [] })],
    ["the specification's scopes",    "ok       ok       fails    ok       ok       unknown", secured(bearer, ["read"])],
    ["bare scopes",                   "loses    loses    ok       fails    fails    ok", requiring({ schemes: { auth: ["read"] } })],
    ["no scopes, as a bare list",     "ok       ok       ok       fails    fails    ok", requiring({ schemes: { auth: [] } })],
    ["no schemes wrapper",            "loses    loses    loses    loses    loses    loses", requiring({ auth: [] })],
    ["a v0.3 scheme",                 "ok       ok       fails    loses    fails    ok", declaring(flatBearer)],
    ["a dual scheme",                 "ok       ok       ok       ok       ok       ok", declaring({ ...flatBearer, ...bearer })],
    ["two wrappers",                  "loses    fails    fails    ok       fails    fails", declaring({ ...apiKey(), ...bearer })],
    ["two flows",                     "loses    fails    fails    ok       fails    fails", declaring(oauth({ clientCredentials: machineFlow, authorizationCode: userFlow }))],
    ["in for location",               "loses    loses    loses    fails    fails    loses", declaring(apiKey({ location: undefined, in: "header" }))],
    ["a v0.3 API key",                "ok       ok       fails    loses    fails    ok", declaring({ type: "apiKey", in: "header", name: "X-Key" })],
    ["security on the card",          "loses    ok       loses    loses    loses    ok", declaring(bearer, { security: [{ auth: [] }] })],
    ["an empty v1.0 form beside it",  "loses    loses    loses    loses    loses    ok", declaring(bearer, { security: [{ auth: [] }], securityRequirements: [] })],
    ["security on a skill",           "loses    ok       loses    loses    loses    loses", declaring(bearer, { skills: [skill({ security: [{ auth: [] }] })] })],
    ["security beside the v1.0 form", "ok       ok       fails    ok       ok       ok", secured(bearer, [], { security: [{ auth: [] }] })],
    ["an empty security beside it",   "ok       ok       fails    ok       ok       loses", secured(bearer, [], { security: [] })],
    ["security_schemes",              "loses    ok       loses    loses    ok       loses", card({ security_schemes: { auth: bearer } })],
  ])("with %s", (_, expected, value) => {
    expect(CLIENTS.map((client) => outcomeOf(client, value))).toEqual(expected.split(/ +/));
  });
});

describe("picking an interface", () => {
  // Each digit is the index of the interface that one client picks.
  it.each([
    [["jsonrpc 1.0"], "0--0--"],
    [["JSON-RPC 1.0"], "------"],
    [["HTTP+JSON 1.0"], "0-00-0"],
    [["HTTP+JSON 1.0", "JSONRPC 1.0"], "010010"],
    [["GRPC 1.0", "JSONRPC 1.0"], "111111"],
    [["JSONRPC 1.0", "JSONRPC 1.0"], "100000"],
    [["JSONRPC 0.3", "JSONRPC 1.0"], "111001"],
    [["JSONRPC 0.3", "JSONRPC 1.0.0"], "00100-"],
    [["JSONRPC 0.3", "JSONRPC 1.1"], "01100-"],
    [["JSONRPC 0.3", "HTTP+JSON 1.0"], "001001"],
    [["JSONRPC", "JSONRPC 0.3"], "01-00-"],
    [["JSONRPC v1.0"], "00000-"],
    [["JSONRPC 1.0.0+7"], "00000-"],
    [["JSONRPC 2.0"], "00-00-"],
    [["JSONRPC 0.2.5"], "0--00-"],
  ])("from %j", (offers, expected) => {
    const picks = CLIENTS.map((client) => verdictOf(client, offering(...offers)).picked?.url.text);
    expect(picks).toEqual([...expected].map((index) => (index === "-" ? undefined : urlAt(index))));
  });

  it("takes an additional interface of a v0.3 card in Python", () => {
    const value = v03({ preferredTransport: "GRPC", additionalInterfaces: [{ url: urlAt(1), transport: "JSONRPC" }] });
    expect(verdictOf("python", value).picked.url.text).toBe(urlAt(1));
  });

  it.each([
    ["GRPC", "tides.example.com:443", "ok"],
    ["GRPC", "http://[::1]:50051", "ok"],
    ["GRPC", "https://tides.example.com", "fails"],
    ["GRPC", "https://tides.example.com:443/", "fails"],
    ["GRPC", "dns:///tides.example.com:443", "fails"],
    ["GRPC", "grpc://tides.example.com:443", "fails"],
    ["JSONRPC", "https://me@tides.example.com/a2a", "fails"],
    ["JSONRPC", "https://tides.example.com/@me", "ok"],
  ])("holds the %s address %s to Bifrost's form", (protocolBinding, url, expected) => {
    expect(outcomeOf("bifrost", at({ protocolBinding, url }))).toBe(expected);
  });
});
