// Advice is tested by following it.
import { describe, expect, it } from "vitest";
import { bearer, card, iface, machineFlow, oauth, secured, userFlow, v03 } from "../../../../../test/support/cards.js";
import { errorsIn, findingsIn, fixed, suggested } from "../../../../../test/support/findings.js";

const requiring = (securityRequirements) => secured(bearer, [], { securityRequirements });

describe("an OAuth flow outside its place", () => {
  it.each([
    [machineFlow, oauth()],
    [{ clientCredentials: machineFlow }, oauth()],
    [userFlow, oauth({ authorizationCode: userFlow })],
    [{ flows: userFlow }, oauth({ authorizationCode: userFlow })],
  ])("%j is one finding, whose suggestion gives a clean card", (oauth2SecurityScheme, meant) => {
    const value = secured({ oauth2SecurityScheme });
    expect(findingsIn(value)).toMatchObject([{ message: expect.stringContaining(`belongs under "flows"`) }]);
    expect(suggested(value, "valid-security-scheme")).toEqual([secured(meant)]);
  });

  it("is put right before a v0.3 scheme is copied", () => {
    const value = v03({ securitySchemes: { auth: { type: "oauth2", ...machineFlow } }, security: [{ auth: [] }] });
    expect(fixed(value)).toEqual(value);
    expect(errorsIn(fixed(suggested(value, "valid-security-scheme")[0]))).toEqual([]);
  });
});

it.each([
  [["auth"], []],
  ["auth", []],
  [[{ schemes: ["auth"] }], []],
  [[{ schemes: { auth: "read" } }], ["read"]],
])("the requirements %j are shown their shape, and offered it", (written, scopes) => {
  expect(findingsIn(requiring(written))).toMatchObject([{ message: expect.stringMatching(/For example.*"list"/) }]);
  expect(suggested(requiring(written), "valid-types")).toEqual([secured(bearer, scopes)]);
});

it("a list of scopes is offered as a map", () => {
  const withScopes = (scopes) => secured(oauth({ clientCredentials: { ...machineFlow, scopes } }));
  expect(suggested(withScopes(["read"]), "valid-types")).toEqual([withScopes({ read: "read" })]);
});

it.each([
  [card, { skills: ["tides"] }],
  [card, { provider: "Harbour" }],
  [card, { capabilities: ["streaming"] }],
  [card, { supportedInterfaces: ["https://tides.example.com/a2a"] }],
  [card, { securitySchemes: { auth: "bearer" } }],
  [v03, { securitySchemes: { auth: "bearer" } }, { target: "0.3" }],
])("pasting the example of a message leaves no error (%#)", (build, patch, config = undefined) => {
  const [{ message }] = errorsIn(build(patch), config);
  const example = JSON.parse(`{${/For example, (.*)\.$/.exec(message)[1]}}`);
  expect(errorsIn(build(example), config)).toEqual([]);
});

it("interfaces under supported_protocols are told their name", () => {
  const value = card({ supportedInterfaces: undefined, supported_protocols: [iface()] });
  expect(suggested(value, "required-fields")).toEqual([card()]);
});

it("names the option that stops the .NET SDK's nulls, where a serialiser wrote them", () => {
  expect(findingsIn(card({ iconUrl: null }))[0].message).not.toContain(".NET");
  const served = card({ iconUrl: null, documentationUrl: null, provider: null });
  expect(findingsIn(served)[0].message).toContain("WhenWritingNull");
});
