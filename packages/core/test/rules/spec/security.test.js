import { expect, it } from "vitest";
import { apiKey, bearer, card, machineFlow, needs, oauth, secured } from "../../../../../test/support/cards.js";
import { skill, userFlow } from "../../../../../test/support/cards.js";
import { errorsIn, fixed, rulesIn, suggested } from "../../../../../test/support/findings.js";

const requiring = (...securityRequirements) => secured(oauth(), [], { securityRequirements });
const errorRules = (value) => errorsIn(value).map(({ rule }) => rule);

it.each([
  ["a bearer token", secured(bearer)],
  ["an API key", secured(apiKey())],
  ["mutual TLS", secured({ mtlsSecurityScheme: {} })],
  ["an empty map of scopes", secured(oauth({ clientCredentials: { ...machineFlow, scopes: {} } }))],
  ["an anonymous alternative", requiring(needs({ auth: ["read"] }), {})],
  ["an empty object for no scopes", requiring({ schemes: { auth: {} } })],
])("accepts %s", (_, value) => expect(rulesIn(value)).toEqual([]));

it.each([
  ["a short wrapper", { http: { scheme: "Bearer" } }, bearer],
  ["in for location", apiKey({ location: undefined, in: "header" }), apiKey()],
  ["a location in capitals", apiKey({ location: "Header" }), apiKey()],
  [
    "the JavaScript SDK's unions",
    {
      scheme: {
        $case: "oauth2SecurityScheme",
        value: { flows: { flow: { $case: "clientCredentials", value: machineFlow } } },
      },
    },
    oauth(),
  ],
])("valid-security-scheme fixes %s", (_, wrong, right) => {
  expect(new Set(rulesIn(secured(wrong)))).toEqual(new Set(["valid-security-scheme"]));
  expect(fixed(secured(wrong))).toEqual(secured(right));
});

it.each([
  ["no sign of its kind", { description: "Staff" }],
  ["two wrappers", { ...bearer, ...apiKey() }],
  ["an unknown location", apiKey({ location: "body" })],
  ["no flow", oauth({})],
])("valid-security-scheme leaves %s to a person", (_, scheme) => {
  expect(errorsIn(secured(scheme))).toMatchObject([{ rule: "valid-security-scheme", fixable: false }]);
});

it("gives each flow of a wrapped scheme a scheme of its own", () => {
  expect(fixed(secured(oauth({ clientCredentials: machineFlow, authorizationCode: userFlow }), ["read"]))).toEqual(
    card({
      securitySchemes: { auth: oauth(), auth_authorizationCode: oauth({ authorizationCode: userFlow }) },
      securityRequirements: [needs({ auth: ["read"] }), needs({ auth_authorizationCode: ["read"] })],
    }),
  );
});

it.each([
  ["no schemes wrapper", { auth: ["read"] }],
  ["bare scopes", { schemes: { auth: ["read"] } }],
  ["a scope list outside the wrapper", { auth: { list: ["read"] } }],
])("valid-security-requirement fixes %s", (_, requirement) => {
  expect(rulesIn(requiring(requirement))).toEqual(["valid-security-requirement"]);
  expect(fixed(requiring(requirement))).toEqual(requiring(needs({ auth: ["read"] })));
});

it("does not take a scheme named like a vendor key for one", () => {
  const value = card({ securitySchemes: { "x-api-key": apiKey() }, securityRequirements: [{ "x-api-key": [] }] });
  expect(fixed(value).securityRequirements).toEqual([needs({ "x-api-key": [] })]);
});

it("refuses scopes under another key, which clients would not ask for", () => {
  expect(errorRules(requiring({ schemes: { auth: { scopes: ["read"] } } }))).toEqual(["valid-security-requirement"]);
});

it("reports an undeclared scheme, on a skill too, and offers the declared one", () => {
  const onSkill = (name) => secured(bearer, [], { skills: [skill({ securityRequirements: [needs({ [name]: [] })] })] });
  expect(rulesIn(onSkill("Auth"))).toEqual(["no-undefined-scheme"]);
  expect(suggested(onSkill("Auth"), "no-undefined-scheme")).toEqual([onSkill("auth")]);
  expect(rulesIn(onSkill("constructor"))).toEqual(["no-undefined-scheme"]);
});

it("reports an unlisted scope of an OAuth scheme only", () => {
  expect(suggested(secured(oauth(), ["raed"]), "no-undefined-scope")).toEqual([secured(oauth(), ["read"])]);
  expect(rulesIn(secured(bearer, ["admin"]))).toEqual([]);
});
