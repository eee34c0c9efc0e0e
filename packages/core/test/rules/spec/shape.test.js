import { describe, expect, it } from "vitest";
import { at, bearer, card, iface, secured, skill, text } from "../../../../../test/support/cards.js";
import { findingsIn, fixed, fixedText, marksIn, rulesIn, suggested } from "../../../../../test/support/findings.js";

const withSkill = (patch) => card({ skills: [skill(patch)] });
const withExtensions = (...extensions) => card({ capabilities: { extensions } });
const SITE = "https://example.com";

it.each([
  ["no optional field", card({ capabilities: {} })],
  ["vendor keys", card({ $schema: "./schema.json", "x-team": null, x_tier: 1, skills: [skill({ "x-cost": 2 })] })],
  ["the empty strings that SDKs write", card({ iconUrl: "", supportedInterfaces: [iface({ tenant: "" })] })],
  ["empty optional lists", withSkill({ examples: [], inputModes: [] })],
  ["any keys in params", withExtensions({ uri: "urn:example:x", params: { snake_case: null, url: 1 } })],
  ["media type parameters and wildcards", card({ defaultInputModes: ["text/plain; charset=utf-8", "image/*", "*/*"] })],
  ["a data URL for an icon", card({ iconUrl: "data:image/svg+xml,<svg width='1'/>" })],
])("accepts a card with %s", (_, value) => expect(rulesIn(value)).toEqual([]));

it.each([
  [card({ version: undefined }), "required-fields {"],
  [card({ version: null }), "required-fields null"],
  [card({ name: " " }), 'required-fields " "'],
  [card({ supportedInterfaces: [] }), 'required-fields "supportedInterfaces"'],
  [card({ provider: { organization: "Tides" } }), 'required-fields "provider"'],
  [card({ provider: { name: "Tides", url: SITE } }), 'required-fields "name"'],
  [card({ description: undefined, descripton: "Tides." }), 'required-fields "descripton"'],
  [card({ skills: [] }), "no-empty-lists []"],
  [withSkill({ tags: [] }), "no-empty-lists []"],
  [card({ skills: ["tides"] }), 'valid-types "tides"'],
  [card({ capabilities: [] }), "valid-types []"],
  [withSkill({ examples: [null] }), "valid-types null"],
  [secured(null), "valid-types null"],
  [card({ iconUrl: null }), "no-null-fields null"],
  [card({ icon_url: SITE }), 'field-casing "icon_url"'],
  [card({ pricing: "free" }), 'no-unknown-fields "pricing"'],
  [card({ _name: "a note" }), 'no-unknown-fields "_name"'],
  [card({ authentication: { schemes: ["Bearer"] } }), 'no-v03-security "authentication"'],
  [withSkill({ outputModes: ["file"] }), 'media-type "file"'],
  [card({ skills: [skill(), skill({ name: "Again" })] }), 'unique-skill-id "tides"'],
  [card({ documentationUrl: "/docs" }), 'valid-url "/docs"'],
  [card({ provider: { organization: "Tides", url: "example.com" } }), 'valid-url "example.com"'],
  [withExtensions({ description: "No URI." }), "valid-extension {"],
  [withExtensions({ uri: "customs" }), 'valid-extension "customs"'],
  [withExtensions({ uri: "urn:a:b" }, { uri: "urn:a:b" }), 'valid-extension "urn:a:b"'],
])("gives mistake %# one finding, at the smallest range: $1", (value, mark) => {
  expect(marksIn(value)).toEqual([mark]);
});

describe("fixes", () => {
  it.each([
    ["a quoted flag", card({ capabilities: { streaming: "true" } }), card()],
    ["a lone tag", withSkill({ tags: "sea" }), card()],
    ["a lone mode that is no media type", card({ defaultInputModes: "text" }), card()],
    ["a null", card({ iconUrl: null }), card()],
    ["a key's case", card({ defaultInputModes: undefined, default_input_modes: ["text/plain"] }), card()],
    ["a key in two spellings with one value", card({ Version: "1.0.0" }), card()],
    ["text beside text/plain", card({ defaultInputModes: ["text", "text/plain", "TEXT"] }), card()],
    ["stateTransitionHistory", card({ capabilities: { streaming: true, stateTransitionHistory: true } }), card()],
  ])("%s", (_, before, after) => expect(fixed(before)).toEqual(JSON.parse(text(after))));

  it("quotes a version with the digits that the file has", () => {
    const source = text(at({ protocolVersion: "?" }))
      .replace('"?"', "1.0")
      .replace('"1.0.0"', "1.10");
    expect(fixedText(source)).toBe(text(card({ version: "1.10" })));
  });

  it.each([
    ["two spellings that differ", card({ Version: "2.0.0" })],
    ["tags that may be one or several", withSkill({ tags: "sea, moon" })],
    ["an unknown key", card({ pricing: "free" })],
    ["a mode with more than one meaning", card({ defaultInputModes: ["image"] })],
    ["text that holds U+FFFD", card({ name: "Mar\uFFFDe", iconUrl: null })],
  ])("leaves %s to a person", (_, value) => {
    expect(findingsIn(value)).toMatchObject([{ fixable: false }]);
  });
});

describe("suggestions", () => {
  it("rename a near miss", () => {
    const [{ provider }] = suggested(card({ provider: { name: "Tides", url: SITE } }), "required-fields");
    expect(provider).toEqual({ organization: "Tides", url: SITE });
  });

  it("move a field to its place", () => {
    expect(suggested(card({ capabilities: {}, streaming: true }), "no-unknown-fields")).toEqual([card()]);
  });

  it("turn v0.1 bearer authentication into a required scheme", () => {
    const [converted] = suggested(card({ authentication: { schemes: ["Bearer"] } }), "no-v03-security");
    expect(converted).toEqual(
      card({ securitySchemes: { bearer }, securityRequirements: [{ schemes: { bearer: { list: [] } } }] }),
    );
  });
});

it("does not hand a defect to another rule when its owner is off", () => {
  const value = card({ defaultInputModes: undefined, default_input_modes: ["text/plain"] });
  expect(rulesIn(value, { rules: { "field-casing": "off" } })).toEqual([]);
});

it("refuses a wildcard type with a named subtype", () => {
  expect(rulesIn(card({ defaultInputModes: ["*/json"] }))).toEqual(["media-type"]);
});
