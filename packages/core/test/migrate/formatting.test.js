import { expect, it } from "vitest";
import { bearer, iface, needs, text, URL_A } from "../../../../test/support/cards.js";
import { fixedText } from "../../../../test/support/findings.js";

const REST = { version: "1.0.0", capabilities: {}, defaultInputModes: ["text/plain"] };
const BEFORE = {
  name: "Tides",
  url: URL_A,
  ...REST,
  protocolVersion: "0.3.0",
  securitySchemes: { auth: { type: "http", scheme: "Bearer" } },
  security: [{ auth: ["read"] }],
};
const AFTER = {
  name: "Tides",
  supportedInterfaces: [iface({ protocolVersion: "0.3" })],
  ...REST,
  securitySchemes: { auth: bearer },
  securityRequirements: [needs({ auth: ["read"] })],
};

it.each([
  ["two spaces", (value) => text(value)],
  ["four spaces", (value) => text(value, 4)],
  ["tabs", (value) => text(value, "\t")],
  ["CRLF", (value) => text(value).replaceAll("\n", "\r\n")],
  ["a byte order mark", (value) => `\uFEFF${text(value)}`],
  ["one line", (value) => JSON.stringify(value)],
  ["inline lists", (value) => text(value).replace(/\[\s+("[^"]*")\s+\]/g, "[$1]")],
])("writes new text in the style of a file with %s", (_, save) => {
  expect(fixedText(save(BEFORE), { target: "1.0" })).toBe(save(AFTER));
});

it("keeps escapes, number spellings and blank lines, in what it moves too", () => {
  const before = String.raw`{
  "name": "Mar\u00e9e",

  "url": "https:\/\/tides.example.com\/a2a",
  "additionalInterfaces": [{ "url": "https://b.example.com", "transport": "HTTP+JSON", "x-weight": 1.50e0 }],
  "x-id":   12345678901234567890,
  "defaultInputModes": ["text/plain"]
}`;
  expect(fixedText(before, { target: "1.0" })).toBe(String.raw`{
  "name": "Mar\u00e9e",

  "supportedInterfaces": [
    {
      "url": "https:\/\/tides.example.com\/a2a",
      "protocolBinding": "JSONRPC",
      "protocolVersion": "0.3"
    },
    {
      "url": "https://b.example.com",
      "protocolBinding": "HTTP+JSON",
      "protocolVersion": "0.3",
      "x-weight": 1.50e0
    }
  ],
  "x-id":   12345678901234567890,
  "defaultInputModes": ["text/plain"]
}`);
});
