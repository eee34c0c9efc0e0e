import { describe, expect, it } from "vitest";
import { at, bearer, card, oauth, secured, signature } from "../../../../test/support/cards.js";
import { keyPair, portableFindings, signedOver, trusting } from "./support.js";

const pair = keyPair();
const keys = trusting(pair);
const withSignature = (value) => ({ ...value, signatures: [signature()] });

describe("without keys", () => {
  it.each([
    ["an unsigned card", card({ capabilities: {}, signatures: [] })],
    ["false flags", withSignature(card({ capabilities: { streaming: false } }))],
    ["defaults that both drop", withSignature({ ...at({ tenant: "" }), securitySchemes: {}, iconUrl: null })],
    ["a requirement with scopes", withSignature(secured(oauth(), ["read"]))],
  ])("accepts %s", (_, value) => {
    expect(portableFindings(value)).toEqual([]);
  });

  it.each([
    ["two over one payload", card(), 2, ["/signatures/1"]],
    ["one for each of two payloads", card({ capabilities: {} }), 2, []],
    ["five", card({ capabilities: {} }), 5, ["/signatures/2"]],
  ])("counts the signatures under one kid: %s", (_, value, length, pointers) => {
    const findings = portableFindings({ ...value, signatures: Array.from({ length }, () => signature()) });
    expect(findings.filter(({ messageId }) => messageId === "piledUp").map(({ pointer }) => pointer)).toEqual(pointers);
  });

  const extensions = [{ uri: "urn:a", params: { marks: [0, ""], flag: false } }];
  const mark = "/capabilities/extensions/0/params/marks/1";

  it.each([
    [card({ capabilities: {} }), "/capabilities", '"/capabilities"'],
    [card({ capabilities: { extensions: [] } }), "/capabilities", '"/capabilities"'],
    [secured(bearer), "/securityRequirements/0/schemes/auth", '"/securityRequirements"'],
    [
      card({ securitySchemes: { tls: { mtlsSecurityScheme: {} } } }),
      "/securitySchemes/tls/mtlsSecurityScheme",
      '"/securitySchemes"',
    ],
    [card({ capabilities: { extensions } }), mark, `"${mark}"`],
    [card({ "x-team": { name: "" } }), "/x-team", '"/x-team"'],
    [card({ icon_url: "https://example.com/a.png" }), "/icon_url", "nothing"],
  ])("names the cause and what is left unsigned (%#)", (value, pointer, uncovered) => {
    const data = { causes: `"${pointer}"`, uncovered };
    expect(portableFindings(withSignature(value))).toMatchObject([{ severity: "warning", pointer, data }]);
  });

  it("counts the causes that it does not name", () => {
    const [{ data }] = portableFindings(withSignature(card({ defaultInputModes: Array(9).fill("") })));
    expect(data.causes).toMatch(/"\/defaultInputModes\/3" and 5 more$/);
  });

  it("gives one finding for many causes", () => {
    const findings = portableFindings(withSignature(card({ capabilities: {}, iconUrl: "" })));
    expect(findings).toMatchObject([{ data: { causes: '"/capabilities" and "/iconUrl"' } }]);
  });
});

describe("with keys", () => {
  it.each([
    ["spec", secured(bearer), "The JS and Python SDKs will reject"],
    ["sdk", secured(bearer), "Verifiers that follow the specification will reject"],
    ["plain", at({ tenant: "" }), 'will all reject this card: its signature includes "/supportedInterfaces/0/tenant"'],
  ])("says who rejects a signature over the %s payload", (form, value, words) => {
    const findings = portableFindings(signedOver([form], value, pair), keys);
    expect(findings).toMatchObject([{ message: expect.stringContaining(words) }]);
  });

  it("accepts a card whose payloads are one", () => {
    expect(portableFindings(signedOver(["spec"], at({ tenant: "" }), pair), keys)).toEqual([]);
  });

  it("points at a field that was added after signing, which the SDKs' payload lets through", () => {
    const altered = { ...signedOver(["spec"], card(), pair), url: "https://other.example.com" };
    expect(portableFindings(altered, keys)).toMatchObject([{ messageId: "sdk", data: { uncovered: '"/url"' } }]);
  });

  it("is not misled by one payload signed twice", () => {
    const twice = signedOver(["spec", "spec"], card({ capabilities: {} }), pair);
    expect(portableFindings(twice, keys)).toMatchObject([{ messageId: "spec" }]);
  });
});

describe.each([
  ["with", keys],
  ["without", {}],
])("a card signed both ways, %s keys", (_, config) => {
  const findingsOn = (value) => portableFindings(signedOver(["spec", "sdk"], value, pair), config);

  it("is accepted if only empty values are left out", () => {
    expect(findingsOn(card({ capabilities: {} }))).toEqual([]);
  });

  it("is told of content that the SDKs do not check", () => {
    expect(findingsOn(secured(bearer))).toMatchObject([{ messageId: "both", pointer: "/securityRequirements" }]);
  });
});
