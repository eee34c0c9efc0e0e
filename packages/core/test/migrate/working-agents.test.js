import { describe, expect, it } from "vitest";
import {
  at,
  bearer,
  card,
  dual,
  iface,
  machineFlow,
  migrated,
  needs,
  secured,
} from "../../../../test/support/cards.js";
import { signature, skill, text, URL_A, URL_B, v03 } from "../../../../test/support/cards.js";
import { errorsIn, findingsIn, fixed, fixedText, rulesIn, suggested } from "../../../../test/support/findings.js";
import { lineFixes } from "../../src/report/line-fixes.ts";
import { resolveSettings } from "../../src/index.ts";

const FLAT_BEARER = { type: "http", scheme: "Bearer" };
const OLD_SECURITY = { securitySchemes: { auth: FLAT_BEARER }, security: [{ auth: [] }] };
const NEW_SECURITY = { securitySchemes: { auth: bearer }, securityRequirements: [needs({ auth: [] })] };
const BOTH = { ...OLD_SECURITY, ...NEW_SECURITY, securitySchemes: { auth: { ...FLAT_BEARER, ...bearer } } };
const old = (patch) => iface({ protocolVersion: "0.3", ...patch });
const expectUnchanged = (value, config) => expect(fixedText(value, config)).toBe(text(value));

describe("a migrated card that offers only 0.3", () => {
  const value = migrated({
    ...NEW_SECURITY,
    supportedInterfaces: [old(), old({ url: URL_B, protocolBinding: "HTTP+JSON" })],
  });
  const raised = value.supportedInterfaces.map((listed) => ({ ...listed, protocolVersion: "1.0" }));
  const restored = {
    ...value,
    ...BOTH,
    url: URL_A,
    preferredTransport: "JSONRPC",
    additionalInterfaces: [{ url: URL_B, transport: "HTTP+JSON" }],
    protocolVersion: "0.3",
  };

  it("is told both ways on, and offered them", () => {
    expect(findingsIn(value)).toMatchObject([{ message: expect.stringMatching(/neither.*--migrate-to 1.0.*dual/) }]);
    expect(suggested(value, "prefer-v1-interface")).toEqual([{ ...value, supportedInterfaces: raised }, restored]);
  });

  it.each([
    [{ migrateTo: "1.0" }, { ...value, supportedInterfaces: raised }],
    [{ target: "dual" }, restored],
    [
      { target: "dual", migrateTo: "1.0" },
      { ...restored, supportedInterfaces: [...raised, ...value.supportedInterfaces] },
    ],
  ])("is finished by %j", (config, result) => expect(fixed(value, config)).toEqual(result));

  it.each([
    ["requirements that cannot be read", { securityRequirements: ["auth"] }],
    ["a tenant, which v0.3 lacks", { supportedInterfaces: [old({ tenant: "north" })] }],
    ["a signature", { signatures: [signature()] }],
  ])("gets no v0.3 half with %s", (_, patch) => expectUnchanged({ ...value, ...patch }, { target: "dual" }));
});

it("keeps a 0.3 interface beside a 1.0 one under migrateTo", () => {
  expectUnchanged(card({ supportedInterfaces: [iface(), old()] }), { migrateTo: "1.0" });
});

describe("endpoints and security", () => {
  it("a misspelled list of interfaces is renamed only once security has its v1.0 form", () => {
    const value = v03({ ...OLD_SECURITY, supported_interfaces: [old()] });
    expectUnchanged(value, { target: "0.3" });
    expect(fixed(value)).toEqual(v03({ ...BOTH, supportedInterfaces: [old()] }));
  });

  const ignoring = (rule, pointer) => ({ ignore: [{ rule, pointer, reason: "Test" }] });

  it.each([
    ["security is malformed", { skills: [skill({ security: ["auth"] })] }, {}],
    ["security is malformed, under dual", { security: ["auth"] }, { target: "dual" }],
    ["the security rule is off", {}, { rules: { "no-v03-security": "off" } }],
    ["security is ignored", {}, ignoring("no-v03-security", "/security")],
    ["the endpoint rule is off", {}, { rules: { "no-v03-fields": "off" } }],
    ["the url is ignored", {}, ignoring("no-v03-fields", "/url")],
    ["the version cannot be read", { protocolVersion: "latest" }, {}],
  ])("both stay where %s", (_, patch, config) => {
    const value = v03({ ...OLD_SECURITY, supportsAuthenticatedExtendedCard: false, ...patch });
    const result = fixed(value, config);
    expect(result).toMatchObject(JSON.parse(text(value)));
    expect(result).not.toHaveProperty("supportedInterfaces");
  });

  it("are one review suggestion", () => {
    const fixes = lineFixes(text(v03(OLD_SECURITY)), resolveSettings({}), {});
    expect(fixes).toMatchObject([{ rules: new Set(["no-v03-fields", "no-v03-security"]) }]);
  });

  it("do not wait for an empty list, which is not said to lose credentials", () => {
    expect(fixed(v03({ security: [] }), { rules: { "no-v03-security": "off" } })).toEqual(dual({ security: [] }));
    expect(findingsIn(v03({ security: [] })).at(-1)).toMatchObject({ messageId: "noRequirements" });
  });
});

describe("no fix invents or loses", () => {
  it.each(["x-roles", "scopes"])("a scheme from %s", (key) => {
    const value = secured(bearer, [], { securityRequirements: [{ ...needs({ auth: [] }), [key]: ["admin"] }] });
    expect(errorsIn(value)).toEqual([]);
    expectUnchanged(value);
    expectUnchanged({ ...value, securityRequirements: [{ auth: [], [key]: ["admin"] }] });
    expectUnchanged(card({ ...OLD_SECURITY, security: [{ auth: [], [key]: ["admin"] }] }));
  });

  it.each([[{}], [{ scopes: {} }]])("an alternative from the flow %j", (implicit) => {
    const flows = { implicit, clientCredentials: machineFlow };
    expectUnchanged(card({ ...OLD_SECURITY, securitySchemes: { auth: { type: "oauth2", flows } } }));
    expectUnchanged(secured({ oauth2SecurityScheme: { flows } }));
  });

  it("a preference for a binding that is not listed first", () => {
    const supportedInterfaces = [iface(), iface({ url: URL_B, protocolBinding: "HTTP+JSON" })];
    expectUnchanged(card({ url: URL_B, preferredTransport: "HTTP+JSON", supportedInterfaces }));
  });
});

describe("v0.1 authentication", () => {
  it.each([
    [{ schemes: ["Bearer"] }],
    [{ schemes: { Bearer: {} } }],
    [{ apiKey: {} }],
    [{ schemes: { main: { type: "apiKey" } } }],
    [{ methods: [{ type: "api_key" }], required: true }],
    ["OAuth2"],
  ])("%j is an error, unless the card has requirements", (authentication) => {
    expect(findingsIn(card({ authentication }))).toMatchObject([{ rule: "no-v03-security", fixable: false }]);
    expect(rulesIn(secured(bearer, [], { authentication }))).toEqual(["no-obsolete-fields"]);
  });

  it.each([[{ schemes: ["public"], credentials: null }], [{ schemes: [] }], [{ required: false }], ["none"]])(
    "%j is removed",
    (authentication) => expect(fixed(card({ authentication }))).toEqual(card()),
  );

  it.each([[{ schemes: ["bearer"], required: false }], [{ schemes: [], note: "Pay per call." }], [{ required: true }]])(
    "%j is a warning, and stays",
    (authentication) => {
      expect(findingsIn(card({ authentication }))).toMatchObject([{ severity: "warning", fixable: false }]);
    },
  );

  it.each([card, v03])("is converted by a suggestion, in the layout of the endpoints", (build) => {
    const [converted] = findingsIn(build({ authentication: { schemes: ["Bearer"] } }))
      .find(({ messageId }) => messageId === "authentication")
      .suggestions.map(({ description }) => description);
    expect(converted).toContain(build === card ? `"securityRequirements"` : `"security"`);
  });
});

it("warns of a version that was never released", () => {
  expect(findingsIn(at({ protocolVersion: "1.3" }))).toMatchObject([{ messageId: "unreleased", severity: "warning" }]);
});

it("leaves a top-level version that cannot be read to protocol-version", () => {
  expect(rulesIn(card({ protocolVersion: "latest" }))).toEqual(["protocol-version"]);
});
