import { describe, expect, it } from "vitest";
import {
  apiKey,
  at,
  bearer,
  card,
  machineFlow,
  oauth,
  secured,
  skill,
  text,
  URL_A,
} from "../../../../../test/support/cards.js";
import { findingsIn, fixedText, rulesIn, suggested } from "../../../../../test/support/findings.js";

const withExtension = (extension) => card({ capabilities: { extensions: [extension] } });
const requiring = (requirement) => secured(bearer, [], { securityRequirements: [requirement] });
const withFlag = (name) => secured(bearer, [], { capabilities: { [name]: true } });

describe("one finding names the cause", () => {
  it.each([
    ["a space in a link", card({ iconUrl: "https://example.com/my icon.png" }), "valid-url", "malformed"],
    ["a port out of range", at({ url: "https://tides.example.com:99999/" }), "interface-url", "malformed"],
    [
      "a home-made requirement",
      requiring({ scheme: "auth", scopes: ["read"] }),
      "valid-security-requirement",
      "malformed",
    ],
    [
      "an undeclared scheme with a vendor key",
      requiring({ schemes: { auth: {}, sso: { "x-note": 1 } } }),
      "no-undefined-scheme",
      "undeclared",
    ],
    ["two places for an API key", secured(apiKey({ in: "cookie" })), "valid-security-scheme", "inBesideLocation"],
    ["a card in a response", { result: { card: card() } }, "is-agent-card", "wrapped"],
  ])("of %s", (_, value, rule, messageId) => {
    expect(findingsIn(value)).toMatchObject([{ rule, messageId, fixable: false }]);
  });
});

describe("one finding suggests what was meant", () => {
  const oidc = { openIdConnectUrl: URL_A };

  it.each([
    ["url in an extension", withExtension({ url: URL_A }), withExtension({ uri: URL_A })],
    ["a misspelled wrapper", secured({ httpAuthSecuritySchem: { scheme: "Bearer" } }), secured(bearer)],
    ["oidc for a wrapper", secured({ oidc }), secured({ openIdConnectSecurityScheme: oidc })],
    ["a misspelled flow", secured(oauth({ clientCredential: machineFlow })), secured(oauth())],
    ["Python's in_", secured(apiKey({ location: undefined, in_: "header" })), secured(apiKey())],
    ["the old flag in capabilities", withFlag("supportsAuthenticatedExtendedCard"), withFlag("extendedAgentCard")],
    ["a mode with a space before it", card({ defaultInputModes: [" text/plain"] }), card()],
    ["a lone skill", card({ skills: skill() }), card()],
  ])("by %s", (_, value, meant) => {
    const rules = rulesIn(value);
    expect(rules).toHaveLength(1);
    expect(suggested(value, rules[0])).toEqual([meant]);
  });
});

it("does not offer to make a map of skills one skill", () => {
  expect(suggested(card({ skills: { tides: skill() } }), "valid-types")).toEqual([]);
});

it("keeps prose that stands in stateTransitionHistory", () => {
  const value = card({ capabilities: { stateTransitionHistory: "kept for 30 days" } });
  expect(fixedText(value)).toBe(text(value));
});

it.each([
  ["at the end of a line", `"iconUrl": null,\n  `, `\n  `],
  ["before a blank line", `\n  "iconUrl": null,\n\n  `, `\n\n  `],
  ["after a blank line", `\n\n  "iconUrl": null,\n  `, `\n\n  `],
])("joins no lines when it removes a field %s", (_, before, after) => {
  const withGap = (gap) => text(card()).replace(`\n  "description"`, `${gap}"description"`);
  expect(fixedText(withGap(before))).toBe(withGap(after));
});
