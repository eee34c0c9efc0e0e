import { expect, it } from "vitest";
import { at, card, iface, signature, text, URL_B, v03 } from "../../../../../test/support/cards.js";
import { findingsIn, fixed, fixedText, marksIn, rulesIn, suggested } from "../../../../../test/support/findings.js";

const listing = (...patches) => card({ supportedInterfaces: patches.map(iface) });
const grpc = (url) => at({ url, protocolBinding: "GRPC" });
const OLD = { protocolVersion: "0.3" };

it.each([
  ["gRPC at host:port", grpc("tides.example.com:443")],
  ["gRPC's own name syntax", grpc("dns:///tides.example.com:443")],
  ["a custom binding with any scheme", at({ url: "wss://tides.example.com", protocolBinding: "urn:example:ws" })],
  ["one URL for two bindings and two versions", listing({}, { protocolBinding: "HTTP+JSON" }, OLD)],
  ["one URL for two tenants", listing({ tenant: "a" }, { tenant: "b" })],
  ["an old interface of another binding first", listing({ ...OLD, protocolBinding: "HTTP+JSON" }, {})],
])("accepts %s", (_, value) => expect(rulesIn(value)).toEqual([]));

it.each([
  ["binding-case", "protocolBinding", "jsonrpc", "JSONRPC"],
  ["binding-case", "protocolBinding", "JSON-RPC", "JSONRPC"],
  ["binding-case", "protocolBinding", "http+json", "HTTP+JSON"],
  ["binding-case", "protocolBinding", "HTTP_JSON", "HTTP+JSON"],
  ["protocol-version", "protocolVersion", "1.0.0", "1.0"],
  ["protocol-version", "protocolVersion", "v1.0", "1.0"],
])("%s fixes the %s %s", (rule, field, wrong, right) => {
  expect(marksIn(at({ [field]: wrong }))).toEqual([`${rule} "${wrong}"`]);
  expect(fixed(at({ [field]: wrong }))).toEqual(at({ [field]: right }));
});

it.each([
  ["known-binding", "protocolBinding", "REST", ["HTTP+JSON"]],
  ["known-binding", "protocolBinding", "JSONRCP", ["JSONRPC"]],
  ["known-binding", "protocolBinding", "mqtt", []],
  ["protocol-version", "protocolVersion", "1", ["1.0", "0.3"]],
  ["protocol-version", "protocolVersion", "2025-06-18", ["1.0", "0.3"]],
  ["prefer-v1-interface", "protocolVersion", "1.1", ["1.0", "0.3"]],
])("%s only suggests for the %s %s", (rule, field, wrong, offers) => {
  const value = at({ [field]: wrong });
  expect(findingsIn(value)).toMatchObject([{ rule, fixable: false }]);
  expect(suggested(value, rule)).toEqual(offers.map((offer) => at({ [field]: offer })));
});

it.each([
  "",
  "/a2a",
  "tides.example.com/a2a",
  "https:/tides.example.com",
  "https://tides example.com",
  "wss://tides.example.com",
  "http://0.0.0.0:8000",
  "http://[::]:8000",
  "https://tides.example.com/v1/message:send",
])("interface-url refuses %j for JSONRPC", (url) => expect(marksIn(at({ url }))).toEqual([`interface-url "${url}"`]));

it.each([
  ["https://tides.example.com/grpc", "tides.example.com:443"],
  ["grpc://tides.example.com:50051", "tides.example.com:50051"],
  ["tcp://tides.example.com:50051", "tides.example.com:50051"],
  ["tides.example.com", "tides.example.com:443"],
])("grpc-address turns %s into %s on request", (url, pair) => {
  expect(rulesIn(grpc(url))).toEqual(["grpc-address"]);
  expect(suggested(grpc(url), "grpc-address")).toEqual([grpc(pair)]);
});

it("finds a binding typo in the v0.3 layout with the same rule", () => {
  expect(marksIn(v03({ preferredTransport: "jsonrpc" }), { target: "0.3" })).toEqual(['binding-case "jsonrpc"']);
});

it("offers to put the 1.x interface first", () => {
  expect(suggested(listing(OLD, {}), "prefer-v1-interface")).toEqual([listing({}, OLD)]);
});

it("removes a repeated interface, unless a key would be lost", () => {
  expect(fixed(listing({}, { url: URL_B }, {}))).toEqual(listing({}, { url: URL_B }));
  expect(findingsIn(listing({}, { "x-region": "eu" }))).toMatchObject([
    { rule: "no-duplicate-interface", fixable: false },
  ]);
});

it("turns a fix into a suggestion on a signed card, and says why", () => {
  const signed = { ...at({ protocolBinding: "jsonrpc" }), signatures: [signature()] };
  expect(fixedText(signed)).toBe(text(signed));
  expect(findingsIn(signed)[0].suggestions[0].description).toMatch(/signed again/);
  expect(suggested(signed, "binding-case")[0].supportedInterfaces).toEqual([iface()]);
});

it("takes ./grpc for a relative path, not for a host", () => {
  expect(rulesIn(grpc("./grpc"))).toEqual(["interface-url"]);
});
