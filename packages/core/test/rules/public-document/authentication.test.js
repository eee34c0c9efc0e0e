import { describe, expect, it } from "vitest";
import {
  apiKey,
  bearer,
  card,
  machineFlow,
  needs,
  oauth,
  secured,
  skill,
  userFlow,
  v03,
} from "../../../../../test/support/cards.js";
import { findingsIn, rulesIn } from "../../../../../test/support/findings.js";

const OLD = { target: "0.3" };
const oldSecured = (auth) => v03({ securitySchemes: { auth }, security: [{ auth: [] }] });

describe("no-weak-auth", () => {
  const implicit = { authorizationUrl: userFlow.authorizationUrl, scopes: {} };

  it.each([
    ["query", secured(apiKey({ location: "query" })), {}],
    ["query", oldSecured({ type: "apiKey", in: "query", name: "k" }), OLD],
    ["password", secured(oauth({ password: machineFlow })), {}],
    ["implicit", oldSecured({ type: "oauth2", flows: { implicit, authorizationCode: userFlow } }), OLD],
  ])("reports %s", (messageId, value, config) => {
    expect(findingsIn(value, config)).toMatchObject([{ rule: "no-weak-auth", messageId }]);
  });

  it("reports a scheme that is written in both layouts once", () => {
    const both = secured({ type: "apiKey", in: "query", name: "X-Api-Key", ...apiKey({ location: "query" }) });
    expect(rulesIn(both, { target: "dual" }).filter((rule) => rule === "no-weak-auth")).toHaveLength(1);
  });

  it("accepts headers, cookies and current flows", () => {
    for (const scheme of [apiKey(), apiKey({ location: "cookie" }), oauth()])
      expect(rulesIn(secured(scheme))).toEqual([]);
  });
});

describe("no-unused-scheme", () => {
  const securitySchemes = { auth: bearer };

  it("reports the scheme that nothing names", () => {
    const value = secured(bearer, [], { securitySchemes: { auth: bearer, spare: apiKey() } });
    expect(findingsIn(value)).toMatchObject([{ rule: "no-unused-scheme", pointer: "/securitySchemes/spare" }]);
  });

  it("counts a skill's requirements and v0.3 ones", () => {
    expect(
      rulesIn(card({ securitySchemes, skills: [skill({ securityRequirements: [needs({ auth: [] })] })] })),
    ).toEqual([]);
    expect(rulesIn(oldSecured({ type: "http", scheme: "Bearer" }), OLD)).toEqual([]);
  });

  it.each([
    ["no-undefined-scheme", { securityRequirements: [needs({ Auth: [] })] }],
    ["no-unknown-fields", { securityRequirement: [needs({ auth: [] })] }],
    ["valid-types", { securityRequirements: "auth" }],
    ["valid-security-scheme", { securitySchemes: { auth: {} } }],
  ])("leaves a mistake of %s to it", (rule, patch) => {
    expect(rulesIn(card({ securitySchemes, ...patch }))).toEqual([rule]);
  });
});

describe("extended-card-needs-auth", () => {
  const capabilities = { extendedAgentCard: true };

  it("reads the flag in either layout", () => {
    expect(rulesIn(card({ capabilities, securitySchemes: {} }))).toEqual(["extended-card-needs-auth"]);
    expect(rulesIn(v03({ supportsAuthenticatedExtendedCard: true }), OLD)).toEqual(["extended-card-needs-auth"]);
  });

  it("accepts a scheme, or a flag that is off", () => {
    expect(rulesIn(secured(bearer, [], { capabilities }))).toEqual([]);
    expect(rulesIn(card({ capabilities: { extendedAgentCard: false } }))).toEqual([]);
  });

  it.each([
    ["no-undefined-scheme", { securityRequirements: [needs({ auth: [] })] }],
    ["no-v03-security", { authentication: { schemes: ["Bearer"] } }],
    ["no-unknown-fields", { securityScheme: { auth: bearer } }],
  ])("leaves a mistake of %s to it", (rule, patch) => {
    expect(rulesIn(card({ capabilities, ...patch }))).toEqual([rule]);
  });
});
