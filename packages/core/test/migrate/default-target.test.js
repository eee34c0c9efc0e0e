import { describe, expect, it } from "vitest";
import {
  bearer,
  card,
  dual,
  iface,
  migrated,
  needs,
  secured,
  URL_A,
  URL_B,
  v03,
} from "../../../../test/support/cards.js";
import { errorsIn, findingsIn, fixed, rulesIn, suggested } from "../../../../test/support/findings.js";
import { filesInMemory } from "../../../../test/support/repository.js";
import { fixedIn, inProject } from "./support.js";

const FLAT_BEARER = { type: "http", scheme: "Bearer" };
const OLD_SECURITY = { securitySchemes: { auth: FLAT_BEARER }, security: [{ auth: [] }] };
const NEW_SECURITY = { securitySchemes: { auth: bearer }, securityRequirements: [needs({ auth: [] })] };
const REST = { url: URL_B, protocolBinding: "HTTP+JSON" };

const OLD = v03({
  ...OLD_SECURITY,
  additionalInterfaces: [{ url: URL_B, transport: "HTTP+JSON", "x-region": "eu" }],
  capabilities: { stateTransitionHistory: true },
  supportsAuthenticatedExtendedCard: true,
});
const DUAL = {
  ...OLD,
  ...NEW_SECURITY,
  securitySchemes: { auth: { ...FLAT_BEARER, ...bearer } },
  supportedInterfaces: [iface({ protocolVersion: "0.3" }), iface({ ...REST, protocolVersion: "0.3" })],
  capabilities: { stateTransitionHistory: true, extendedAgentCard: true },
};
const NEW = card({
  ...NEW_SECURITY,
  supportedInterfaces: [iface(), iface({ ...REST, "x-region": "eu" })],
  capabilities: { extendedAgentCard: true },
});

describe("with nothing stated", () => {
  it.each(["", ">=0.3", ">=1.0"])("the fix adds the v1.0 layout and keeps the old one, under the range %j", (range) => {
    expect(fixedIn(inProject(range), OLD)).toEqual(DUAL);
    expect(rulesIn(DUAL, {}, inProject(range))).toEqual(["prefer-v1-interface"]);
  });

  it.each([
    ["v0.3", OLD, "no-v03-fields"],
    ["dual", DUAL, "prefer-v1-interface"],
  ])("a %s card is one step from a pure v1.0 card, and is told so", (_, value, rule) => {
    expect(findingsIn(value).find((finding) => finding.rule === rule).message).toContain("--migrate-to 1.0");
    expect(fixed(value, { migrateTo: "1.0" })).toEqual(NEW);
    expect(suggested(value, rule)).toEqual([NEW]);
    expect(findingsIn(value, { migrateTo: "1.0" }).filter(({ fixable }) => !fixable)).toEqual([]);
  });

  it("a card that says 1.x moves whole", () => {
    expect(fixed({ ...OLD, protocolVersion: "1.0" })).toEqual(NEW);
    expect(fixed(card({ url: URL_A }))).toEqual(card());
  });

  it.each([
    ["an interface without a version", { supportedInterfaces: [iface({ protocolVersion: undefined })] }],
    ["an interface at another address", { supportedInterfaces: [iface({ url: URL_B, protocolVersion: "0.3" })] }],
    ["a url that its server fills in", { url: "" }],
    ["no url", { url: undefined }],
  ])("a card with %s keeps its v0.3 fields", (_, patch) => {
    const { url, protocolVersion, security, securitySchemes } = fixed(v03({ ...OLD_SECURITY, ...patch }));
    expect({ url, protocolVersion, security, securitySchemes }).toMatchObject({
      ...OLD_SECURITY,
      url: v03(patch).url,
      protocolVersion: "0.3.0",
    });
  });

  it("an empty list is an error only once the card is to be v1.0", () => {
    expect(errorsIn(fixed(v03({ skills: [] })))).toEqual([]);
    expect(rulesIn(v03({ skills: [] }), { migrateTo: "1.0" })).toContain("no-empty-lists");
  });

  it("migrateTo leaves a dual card that already has a 1.x interface", () => {
    const value = dual({ supportedInterfaces: [iface(), iface({ protocolVersion: "0.3" })] });
    expect(fixed(value, { migrateTo: "1.0" })).toEqual(value);
  });
});

describe("in a project on SDK 0.x", () => {
  const file = inProject("==0.3.26");

  it.each([OLD, DUAL])("a card is right as it is, and gets one reminder", (value) => {
    expect(fixedIn(file, value)).toEqual(value);
    expect(findingsIn(value, {}, file)).toMatchObject([
      { rule: "prefer-v1-interface", message: expect.stringContaining("a2a-sdk 0.3.26 (requirements.txt)") },
    ]);
  });

  it.each([[{ url: URL_A }], [{ url: URL_B }]])("no fix drops %j from beside a 1.0 interface", (patch) => {
    expect(fixedIn(file, card(patch))).toEqual(card(patch));
  });

  it("a card that says 1.0 is told that the SDK does not speak it", () => {
    const value = v03({ protocolVersion: "1.0.0" });
    expect(fixedIn(file, value)).toEqual(value);
    expect(findingsIn(value, {}, file)).toMatchObject([{ messageId: "tooNew" }]);
  });

  it.each([
    [{ target: "1.0" }, migrated()],
    [{ target: "dual" }, dual()],
    [{ migrateTo: "1.0" }, card()],
  ])("%j wins", (config, result) => expect(fixedIn(file, v03(), config)).toEqual(result));

  it("a card that the Python SDK loads may be in snake_case, and lack its protocolVersion", () => {
    const value = v03({
      protocolVersion: undefined,
      defaultInputModes: undefined,
      default_input_modes: ["text/plain"],
    });
    expect(errorsIn(value, {}, file)).toEqual([]);
    expect(findingsIn(value, {}, file).at(-1).message).toContain("serves it in camelCase");
    expect(fixedIn(file, value)).toEqual(v03({ protocolVersion: undefined }));
    expect(errorsIn(v03({ IconUrl: URL_B }), {}, file)).toMatchObject([{ rule: "field-casing" }]);
  });

  it.each([
    ["^0.2.4", []],
    ["^0.3.5", [{ rule: "required-fields" }]],
  ])("a card without protocolVersion, on the JavaScript SDK %s, has the errors %j", (range, errors) => {
    const files = filesInMemory({ "package.json": JSON.stringify({ dependencies: { "@a2a-js/sdk": range } }) });
    const repository = { files, path: "agent-card.json" };
    expect(errorsIn(v03({ protocolVersion: undefined }), {}, { repository })).toMatchObject(errors);
  });

  it("a v1.0 card has no manifest read", () => {
    const untouched = inProject("<1");
    expect(rulesIn(secured(bearer), {}, untouched)).toEqual([]);
    expect(untouched.repository.files.reads).toEqual([]);
  });
});

describe("a leftover that harms no client", () => {
  it.each([
    [{ preferredTransport: "JSONRPC" }, "Java SDK"],
    [{ protocolVersion: "1.0" }, "only repeats"],
    [{ security: [] }, "is empty"],
  ])("%j is a warning, and is removed", (patch, words) => {
    expect(findingsIn(card(patch))).toMatchObject([{ severity: "warning", message: expect.stringContaining(words) }]);
    expect(fixed(card(patch))).toEqual(card());
  });

  it("is not a preferredTransport that contradicts the first interface", () => {
    expect(errorsIn(card({ preferredTransport: "GRPC" }))).toMatchObject([{ rule: "no-v03-fields", fixable: false }]);
  });
});
