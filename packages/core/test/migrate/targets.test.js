import { describe, expect, it } from "vitest";
import {
  apiKey,
  at,
  bearer,
  card,
  iface,
  machineFlow,
  needs,
  oauth,
  skill,
  text,
  URL_A,
  URL_B,
  userFlow,
  v03,
} from "../../../../test/support/cards.js";
import { errorsIn, findingsIn, fixed, fixedText, rulesIn, suggested } from "../../../../test/support/findings.js";

const FLAT_BEARER = { type: "http", scheme: "Bearer" };
const OLD_SECURITY = { securitySchemes: { auth: FLAT_BEARER }, security: [{ auth: [] }] };
const OLD_INTERFACE = iface({ protocolVersion: "0.3" });
const dual = (patch) =>
  v03({
    supportedInterfaces: [iface(), OLD_INTERFACE],
    securitySchemes: { auth: { ...FLAT_BEARER, ...bearer } },
    security: [{ auth: [] }],
    securityRequirements: [needs({ auth: [] })],
    ...patch,
  });

describe("the target 0.3", () => {
  const config = { target: "0.3" };

  it("accepts what v0.3 allows", () => {
    const value = v03({
      ...OLD_SECURITY,
      skills: [skill({ tags: [] })],
      capabilities: { stateTransitionHistory: true },
    });
    expect(rulesIn(value, config)).toEqual([]);
  });

  it.each([
    ["url", { url: undefined }],
    ["protocolVersion", { protocolVersion: undefined }],
    ["uri", { capabilities: { extensions: [{}] } }],
    ["type", { ...OLD_SECURITY, securitySchemes: { auth: bearer } }],
  ])("requires %s", (name, patch) => {
    expect(findingsIn(v03(patch), config)).toMatchObject([{ rule: "required-fields", data: { name } }]);
  });

  it.each([
    ["in", { ...OLD_SECURITY, securitySchemes: { auth: { type: "apiKey", location: "header", name: "X-Key" } } }],
    ["transport", { additionalInterfaces: [{ url: URL_B, protocolBinding: "HTTP+JSON" }] }],
    ["url", { url: undefined, endpoint: URL_A }],
  ])("requires %s under that very name", (name, patch) => {
    expect(findingsIn(v03(patch), config)).toMatchObject([{ messageId: "misnamedKey", data: { name } }]);
    expect(rulesIn(suggested(v03(patch), "required-fields", config)[0], config)).toEqual([]);
  });

  it.each([[undefined], [[]]])("refuses security %j beside requirements that old clients cannot see", (security) => {
    const value = v03({ ...OLD_SECURITY, security, securityRequirements: [needs({ auth: [] })] });
    expect(findingsIn(value, config)).toMatchObject([{ rule: "required-fields", messageId: "noSecurity" }]);
  });

  it("respells a scheme's type, and keeps the version's patch number", () => {
    const securitySchemes = { auth: { Type: "http", scheme: "Bearer" } };
    expect(fixed(v03({ ...OLD_SECURITY, securitySchemes, protocolVersion: "v0.3.0" }), config)).toEqual(
      v03(OLD_SECURITY),
    );
  });

  it("fixes other faults, and keeps the layout", () => {
    expect(fixedText(v03({ defaultInputModes: ["text"] }), config)).toBe(text(v03()));
  });
});

describe("the target dual", () => {
  const config = { target: "dual" };

  it("adds the v1.0 half, and keeps the v0.3 one", () => {
    expect(fixed(v03(OLD_SECURITY), config)).toEqual(dual({ supportedInterfaces: [OLD_INTERFACE] }));
  });

  it("lists migrateTo's version before the declared one", () => {
    expect(fixed(v03(OLD_SECURITY), { ...config, migrateTo: "1.0" })).toEqual(dual());
  });

  it("adds a missing v0.3 half", () => expect(fixed(dual({ security: undefined }), config)).toEqual(dual()));

  it.each([
    ["URL", { url: URL_B }],
    ["binding", { preferredTransport: "HTTP+JSON" }],
    ["scheme", { securitySchemes: { auth: { type: "http", scheme: "Basic", ...bearer } } }],
    ["requirements", { security: [{ auth: ["admin"] }] }],
    ["extended card", { supportsAuthenticatedExtendedCard: true, capabilities: { extendedAgentCard: false } }],
  ])("reports halves that disagree about the %s, and picks neither", (_, patch) => {
    expect(errorsIn(dual(patch), config)).toMatchObject([{ rule: "dual-card-consistent", fixable: false }]);
  });

  const FLAT_KEY = { type: "apiKey", in: "header", name: "X-Api-Key" };
  const withScheme = (auth) => ({ securitySchemes: { auth } });

  it.each([
    ["a blank field", withScheme({ ...FLAT_KEY, name: "", ...apiKey() }), "dual-card-consistent"],
    ["a null field", withScheme({ ...FLAT_KEY, in: null, ...apiKey() }), "dual-card-consistent"],
    ["a wrong type", withScheme({ ...FLAT_KEY, name: 5, ...apiKey() }), "valid-types"],
    ["a key in snake_case", withScheme({ ...FLAT_BEARER, bearer_format: "JWT", ...bearer }), "field-casing"],
    ["a misspelled scheme name", { security: [{ auht: [] }] }, "no-undefined-scheme"],
    ["a relative URL", { url: "/a2a" }, "interface-url"],
  ])("gives %s in the v0.3 half one finding", (_, patch, rule) => {
    expect(rulesIn(dual(patch), config)).toEqual([rule]);
  });

  it("leaves a list without interfaces to valid-types", () => {
    expect(rulesIn(dual({ supportedInterfaces: [URL_A] }), config)).toEqual(["valid-types"]);
  });

  it.each([
    ["PKCE", { authorizationCode: userFlow }, { authorizationCode: { ...userFlow, pkceRequired: true } }],
    ["the device flow", {}, { deviceCode: { ...machineFlow, deviceAuthorizationUrl: URL_B } }],
  ])("does not ask the v0.3 half for %s, which it cannot express", (_, flows, newFlows) => {
    const value = dual(withScheme({ type: "oauth2", flows, ...oauth(newFlows) }));
    expect(rulesIn(value, config)).toEqual([]);
    expect(fixed(value, { target: "1.0" }).securitySchemes.auth).toEqual(oauth(newFlows));
  });

  it("does not drop a PKCE demand that only the v0.3 half makes", () => {
    const flows = { authorizationCode: { ...userFlow, pkceRequired: true } };
    const patch = withScheme({ type: "oauth2", flows, ...oauth({ authorizationCode: userFlow }) });
    expect(fixed(dual(patch), { target: "1.0" })).toMatchObject(patch);
  });

  it("takes an empty field of the wrapper as unset", () => {
    const wrapper = (description) => ({ httpAuthSecurityScheme: { scheme: "Bearer", description } });
    const value = dual(withScheme({ ...FLAT_BEARER, description: "Staff", ...wrapper("") }));
    expect(rulesIn(value, config)).toEqual([]);
    expect(fixed(value, { target: "1.0" }).securitySchemes.auth).toEqual(wrapper("Staff"));
  });
});

describe.each(["1.0", "dual"])("a misspelled v0.3 key under the target %s", (target) => {
  it.each([
    ["preferredTransport", { preferedTransport: "HTTP+JSON" }],
    ["preferredTransport", { transport: "HTTP+JSON" }],
    ["protocolVersion", { protocolVersion: undefined, protocolVerison: "1.0" }],
  ])("is not overruled by the default of %s", (name, patch) => {
    expect(fixedText(v03(patch), { target })).toBe(text(v03(patch)));
    expect(suggested(v03(patch), "no-unknown-fields", { target })).toMatchObject([
      { [name]: Object.values(patch).at(-1) },
    ]);
  });

  it.each([["JSONRPC"], ["https"]])("does not hold the migration back with the value %s", (transport) => {
    expect(fixed(v03({ transport }), { target })).toMatchObject({ supportedInterfaces: [OLD_INTERFACE], transport });
  });
});

describe("with no target", () => {
  it("takes a card whose url is one of its 0.x interfaces as dual on purpose", () => {
    expect(rulesIn(dual())).toEqual([]);
    expect(rulesIn(dual(), { target: "1.0" })).toContain("no-v03-fields");
  });

  it("holds any other card to 1.0", () => expect(rulesIn(card({ url: URL_A }))).toEqual(["no-v03-fields"]));
});

it("fills an interface's missing version only where migrateTo states it", () => {
  const unversioned = at({ protocolVersion: undefined });
  expect(fixed(unversioned, { migrateTo: "1.0" })).toEqual(card());
  expect(fixed(unversioned)).toEqual(unversioned);
});
