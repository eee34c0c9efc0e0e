import { describe, expect, it } from "vitest";
import {
  apiKey,
  bearer,
  card,
  iface,
  machineFlow,
  needs,
  oauth,
  secured,
  skill,
  text,
  URL_A,
  userFlow,
  v03,
} from "../../../../../test/support/cards.js";
import {
  errorsIn,
  findingsIn,
  fixed,
  fixedText,
  marksIn,
  rulesIn,
  suggested,
} from "../../../../../test/support/findings.js";

const PAY = { uri: "urn:harbour:pay:v1" };
const PLAIN = ["text/plain"];
const withCapabilities = (capabilities, patch) =>
  card({ capabilities: { streaming: true, ...capabilities }, ...patch });
const withSkills = (patches, patch) =>
  card({ skills: patches.map((each, index) => skill({ id: `s${index}`, ...each })), ...patch });
const plain = (value) => JSON.parse(text(value));
const messageOf = (value, config) => findingsIn(value, config)[0].message;
const exampleIn = (message) => JSON.parse(`{${/(?:For example,|such as:|starting from:) (.*)\.$/.exec(message)[1]}}`);

describe("a key in the wrong place", () => {
  it.each([
    ["skills", withCapabilities({ skills: [skill()] }, { skills: undefined }), card()],
    ["optional extensions", card({ extensions: [PAY] }), withCapabilities({ extensions: [PAY] })],
    ["default modes", withCapabilities({ default_input_modes: PLAIN }, { defaultInputModes: undefined }), card()],
    ["a capability that is off", card({ pushNotifications: false }), withCapabilities({ pushNotifications: false })],
    [
      "an organization",
      card({ provider: { url: URL_A }, organization: "Port" }),
      card({ provider: { url: URL_A, organization: "Port" } }),
    ],
    [
      "a description beside the wrapper",
      secured({ ...apiKey(), description: "Staff" }),
      secured(apiKey({ description: "Staff" })),
    ],
    ["a name beside the wrapper", secured({ ...apiKey({ name: undefined }), name: "X-Api-Key" }), secured(apiKey())],
  ])("is one finding, and the fix moves it: %s", (_, before, after) => {
    expect(findingsIn(before)).toMatchObject([{ fixable: true }]);
    expect(fixed(before)).toEqual(plain(after));
  });

  const required = [{ ...PAY, required: true }];
  const securedSkill = skill({ securityRequirements: [{}] });
  it.each([
    ["a capability that is on", card({ pushNotifications: true }), withCapabilities({ pushNotifications: true })],
    ["a required extension", card({ extensions: required }), withCapabilities({ extensions: required })],
    ["a repeated extension", card({ extensions: [PAY, PAY] }), withCapabilities({ extensions: [PAY, PAY] })],
    [
      "skills with security",
      withCapabilities({ skills: [securedSkill] }, { skills: undefined }),
      card({ skills: [securedSkill] }),
    ],
    [
      "a requirement",
      withCapabilities({ securityRequirements: [needs({ auth: [] })] }, { securitySchemes: { auth: bearer } }),
      secured(bearer),
    ],
    ["a synonym", withCapabilities({ input_modes: PLAIN }, { defaultInputModes: undefined }), card()],
    ["a version that may be the object's own", withCapabilities({ version: "1.0.0" }, { version: undefined }), card()],
  ])("is moved only on request: %s", (_, before, after) => {
    const findings = findingsIn(before);
    expect(findings).toMatchObject([{ fixable: false }]);
    expect(suggested(before, findings[0].rule)).toEqual([plain(after)]);
  });

  it("is not moved where two keys claim the field", () => {
    const value = card({ extensions: [PAY], Extensions: [{ uri: "urn:a:b" }] });
    expect(fixedText(value)).toBe(text(value));
  });

  it("is told of the field that is there already", () => {
    expect(messageOf(withCapabilities({ input_modes: PLAIN }))).toContain(
      `They read "defaultInputModes" at the top level`,
    );
  });
});

describe("one cause is one finding", () => {
  const priced = withSkills([{ price: 1 }, { price: 2 }, { price: 3 }]);

  it("for a key on every skill, with a count", () => {
    expect(findingsIn(priced)).toMatchObject([
      { pointer: "/skills/0/price", message: expect.stringContaining("3 times") },
    ]);
  });

  it("but an ignored key does not hide the others", () => {
    const ignore = [{ rule: "no-unknown-fields", pointer: "/skills/s0", reason: "Ours." }];
    expect(findingsIn(priced, { ignore })).toMatchObject([
      { pointer: "/skills/1/price", message: expect.stringContaining("2 times") },
    ]);
  });

  it("whose suggestion covers every skill", () => {
    const [typo, right] = ["exampels", "examples"].map((key) => withSkills([{ [key]: ["a"] }, { [key]: ["b"] }]));
    expect(suggested(typo, "no-unknown-fields")).toEqual([right]);
  });

  it("for misspelled schemes, and it is an error where a requirement names one", () => {
    const value = secured(bearer, [], { securitySchemes: undefined, securitySchemas: { auth: bearer } });
    expect(marksIn(value)).toEqual(['required-fields "securitySchemas"']);
    expect(suggested(value, "required-fields")).toEqual([secured(bearer)]);
  });

  it.each(["endpoint", "service_url"])("for %s in place of an interface", (key) => {
    const value = card({ supportedInterfaces: undefined, [key]: URL_A });
    expect(marksIn(value)).toEqual([`required-fields "${key}"`]);
    expect(suggested(value, "required-fields")).toEqual([
      card(),
      card({ supportedInterfaces: [iface({ protocolVersion: "0.3" })] }),
    ]);
  });

  it("for endpoint in place of a v0.3 url", () => {
    expect(suggested(v03({ url: undefined, endpoint: URL_A }), "required-fields")).toEqual([plain(v03())]);
  });

  it("for a protocol_version that names no version", () => {
    const value = card({ supportedInterfaces: [iface({ protocolVersion: undefined, protocol_version: "a2a/1" })] });
    expect(rulesIn(value)).toEqual(["protocol-version"]);
    expect(suggested(value, "protocol-version")[0]).toEqual(card());
  });
});

describe("advice works when it is followed", () => {
  it.each([
    ["extensions", { pay: true }, (example) => withCapabilities(example)],
    ["documentation", { url: URL_A }, card],
    ["logo", "logo.png", card],
  ])("for %s in another form, which is not offered as a rename or a move", (key, value, following) => {
    const [finding, ...others] = findingsIn(card({ [key]: value }));
    expect([finding.fixable, finding.suggestions, others]).toEqual([false, [], []]);
    expect(rulesIn(following(exampleIn(finding.message)))).toEqual([]);
  });

  it.each(["auth_schemes", "auth", "requiresAuth", "authentication_methods"])("for %s", (key) => {
    expect(messageOf(card({ [key]: ["bearer"] }))).toMatch(/"securitySchemes".*"securityRequirements"/);
  });

  it("for an author, which is no authentication", () => {
    expect(messageOf(card({ author: "Port" }))).toContain(`prefix it with "x-"`);
  });

  it("for the $case form, in code too", () => {
    const value = secured({ scheme: { $case: "httpAuthSecurityScheme", value: { scheme: "Bearer" } } });
    expect(messageOf(value)).toContain("AgentCard.toJSON(card)");
  });

  it.each([
    [{}, {}],
    [{ name: "Tides", description: "Gives tide times." }, {}],
    [{ name: "Tides", description: "Gives tide times." }, { target: "0.3" }],
  ])("for the unfinished card %j under %j", (start, config) => {
    expect(rulesIn({ ...start, ...exampleIn(messageOf(start, config)) }, config)).toEqual([]);
  });

  const flows = (patch) => oauth({ authorizationCode: { ...userFlow, ...patch } });
  it.each([
    ...Object.keys(card()).map((name) => [name, card]),
    ...Object.keys(skill()).map((name) => [name, (patch) => card({ skills: [skill(patch)] })]),
    ...Object.keys(iface()).map((name) => [name, (patch) => card({ supportedInterfaces: [iface(patch)] })]),
    ...Object.keys(userFlow).map((name) => [name, (patch) => secured(flows(patch))]),
    ...["location", "name"].map((name) => [name, (patch) => secured(apiKey(patch))]),
    ...["url", "organization"].map((name) => [
      name,
      (patch) => card({ provider: { url: URL_A, organization: "Port", ...patch } }),
    ]),
  ])("for a missing %s, with a value to paste", (name, build) => {
    expect(rulesIn(build(exampleIn(messageOf(build({ [name]: undefined })))))).toEqual([]);
  });
});

describe("default modes", () => {
  const both = ["text/plain", "image/png"];

  it.each([[undefined], [null], [[]]])("that are %j become the modes that every skill lists", (defaultInputModes) => {
    const skills = [{ inputModes: both }, { inputModes: both.toReversed() }];
    expect(fixed(withSkills(skills, { defaultInputModes }))).toEqual(withSkills(skills, { defaultInputModes: both }));
  });

  it("are written in their usual place", () => {
    const skills = [{ inputModes: PLAIN, outputModes: PLAIN }];
    const value = withSkills(skills, { defaultInputModes: undefined, defaultOutputModes: undefined });
    expect(fixedText(value)).toBe(text(withSkills(skills)));
  });

  it.each([
    ["skills differ", [{ inputModes: PLAIN }, { inputModes: both }]],
    ["a skill would inherit them", [{ inputModes: PLAIN }, {}]],
    ["a mode is invalid", [{ inputModes: ["image"] }]],
    ["there is no skill", []],
  ])("are left to a person where %s", (_, skills) => {
    const value = withSkills(skills, { defaultInputModes: undefined });
    expect(fixedText(value)).toBe(text(value));
  });
});

describe("a scheme that does not state its kind", () => {
  const oidc = { openIdConnectUrl: URL_A };

  it.each([
    [{ scheme: "Bearer" }, bearer],
    [
      { scheme: "Bearer", "x-team": "port" },
      { ...bearer, "x-team": "port" },
    ],
    [{ in: "header", name: "X-Api-Key", description: "Staff" }, apiKey({ description: "Staff" })],
    [{ flows: { clientCredentials: machineFlow } }, oauth()],
    [oidc, { openIdConnectSecurityScheme: oidc }],
  ])("is wrapped where its fields fit one kind: %j", (before, after) => {
    expect(fixed(secured(before))).toEqual(secured(after));
  });

  it.each(["1.0", "dual", "0.3"])("ends without errors in a v0.3 card, under the target %s", (target) => {
    const value = v03({ securitySchemes: { auth: { scheme: "Bearer" } }, security: [{ auth: [] }] });
    expect(errorsIn(fixedText(value, { target }), { target })).toEqual([]);
  });

  it.each([
    [{ description: "Staff" }],
    [{ scheme: "oauth2" }],
    [{ scheme: "apiKey", in: "header", name: "X-Api-Key" }],
    [{ scheme: "Bearer", kind: "apiKey" }],
    [{ name: "Staff login" }],
    [{ in: "body", name: "key" }],
    [{ flows: { clientCredentials: {} } }],
    [{ flows: { clientCredentials: machineFlow, authorizationCode: userFlow } }],
  ])("is left to a person where that is in doubt, or clients would refuse the result: %j", (scheme) => {
    expect(findingsIn(secured(scheme))).toMatchObject([{ rule: "valid-security-scheme", fixable: false }]);
  });
});

it.each([
  [{ supported_interfaces: ["telegram", "cli"], capabilities: ["scan"] }],
  [{ supported_interfaces: [], tools: [] }],
  [{ supported_interfaces: [{ type: "telegram", url: "https://bot.example.com" }], tools: [] }],
  [{ supportedInterfaces: [{ name: "telegram" }], version: 1 }],
  [{ supportedInterfaces: { AudioPlayer: {} }, version: 1 }],
  [{ preferred_transport: "stdio", tools: [] }],
])("leaves another product's manifest alone: %j", (patch) => {
  const value = { name: "Bot", description: "Chats.", ...patch };
  expect(findingsIn(value)).toMatchObject([{ rule: "is-agent-card", messageId: "manifest" }]);
  expect(fixedText(value)).toBe(text(value));
});
