import { ClientFactory, ClientFactoryOptions, DefaultAgentCardResolver } from "@a2a-js/sdk/client";
import { describe, expect, it } from "vitest";
import {
  apiKey,
  bearer,
  card,
  machineFlow,
  oauth,
  secured,
  skill,
  text,
  userFlow,
  v03,
} from "../../../../test/support/cards.js";
import { mutationsOf, offering, outcomeOf, verdictOf } from "./support.js";

/** The SDK as it is by default, but for a fetch that answers from memory. */
function connect(source) {
  const cardResolver = new DefaultAgentCardResolver({ fetchImpl: async () => new Response(source) });
  return new ClientFactory({ ...ClientFactoryOptions.default, cardResolver }).createFromUrl(
    "https://tides.example.com",
  );
}

async function expectAgreement(value) {
  const source = typeof value === "string" ? value : text(value);
  const actual = await connect(source).then(
    ({ transport }) => transport.endpoint,
    () => undefined,
  );
  const { status, picked } = verdictOf("js", source);
  expect(status === "ok" ? picked.url.text : undefined, source).toBe(actual);
}

describe("the js profile and @a2a-js/sdk", () => {
  it("pick the same one of any two interfaces", async () => {
    const offers = ["JSONRPC", "jsonrpc", "HTTP+JSON", "GRPC"].flatMap((binding) =>
      [" 1.0", " 1.0.0", " 0.3", ""].map((version) => binding + version),
    );
    for (const first of offers) for (const second of offers) await expectAgreement(offering(first, second));
  });

  it.each([
    ["a card that it leaves raw", card()],
    ["a card that it decodes", secured(oauth(), ["read"])],
    ["a card whose skill makes it decode", card({ skills: [skill({ security: [{ schemes: {} }] })] })],
    ["a v0.3 card", v03({ securitySchemes: { auth: { type: "http", scheme: "Bearer" } } })],
  ])("agree on every small change to %s", async (_, seed) => {
    for (const value of [seed, `\uFEFF${text(seed)}`, ...mutationsOf(seed)]) await expectAgreement(value);
  });

  const requirementsOf = ({ securityRequirements }) => securityRequirements;
  const schemeOf = ({ securitySchemes }) => securitySchemes.auth.scheme;
  const requiring = (requirement) => secured(bearer, [], { securityRequirements: [requirement] });
  const flat = { type: "http", scheme: "Bearer" };
  const twoFlows = oauth({ clientCredentials: machineFlow, authorizationCode: userFlow });

  it.each([
    [
      "nothing of a right card",
      "ok",
      secured(bearer, ["read"]),
      requirementsOf,
      [{ schemes: { auth: { list: ["read"] } } }],
    ],
    [
      "bare scopes",
      "loses",
      requiring({ schemes: { auth: ["read"] } }),
      requirementsOf,
      [{ schemes: { auth: { list: [] } } }],
    ],
    ["nothing of a v0.3 scheme that it leaves raw", "ok", secured(flat), schemeOf, "Bearer"],
    [
      "a v0.3 scheme after one that makes it decode",
      "loses",
      card({ securitySchemes: { key: apiKey(), auth: flat } }),
      schemeOf,
      undefined,
    ],
    ["an unwrapped requirement", "loses", requiring({ auth: [] }), requirementsOf, [{ schemes: {} }]],
    ["security", "loses", card({ securitySchemes: { auth: bearer }, security: [{ auth: [] }] }), requirementsOf, []],
    ["a short wrapper", "loses", secured({ http: { scheme: "Bearer" } }), schemeOf, undefined],
    [
      "a second wrapper",
      "loses",
      secured({ ...bearer, ...apiKey() }),
      (read) => schemeOf(read).$case,
      "apiKeySecurityScheme",
    ],
    ["a second flow", "loses", secured(twoFlows), (read) => schemeOf(read).value.flows.flow.$case, "authorizationCode"],
    [
      "in",
      "loses",
      secured(apiKey({ location: undefined, in: "header" })),
      (read) => schemeOf(read).value.location,
      "",
    ],
  ])("agree that it loses %s", async (_, outcome, value, partOf, kept) => {
    expect(partOf((await connect(text(value))).agentCard)).toEqual(kept);
    expect(outcomeOf("js", value)).toBe(outcome);
  });

  it("agree that it speaks 1.0 to a 0.3 interface", async () => {
    const value = offering("JSONRPC 0.3");
    expect((await connect(text(value))).protocolVersion).toBe("1.0");
    expect(outcomeOf("js", value)).toBe("callsFail");
  });
});
