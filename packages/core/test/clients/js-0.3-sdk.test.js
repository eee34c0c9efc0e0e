import { ClientFactory, ClientFactoryOptions, DefaultAgentCardResolver } from "a2a-sdk-0.3/client";
import { describe, expect, it } from "vitest";
import {
  apiKey,
  bearer,
  card,
  machineFlow,
  migrated,
  needs,
  oauth,
  text,
  URL_A,
  URL_B,
  v03,
} from "../../../../test/support/cards.js";
import { mutationsOf, outcomeOf, urlAt, verdictOf } from "./support.js";

/** The SDK as it is by default, but for a fetch that answers from memory. */
function connect(value) {
  const cardResolver = new DefaultAgentCardResolver({ fetchImpl: async () => new Response(text(value)) });
  return new ClientFactory({ ...ClientFactoryOptions.default, cardResolver }).createFromUrl(
    "https://tides.example.com",
  );
}

async function expectAgreement(value) {
  const actual = await connect(value).then(
    ({ transport }) => transport.endpoint,
    () => undefined,
  );
  const { status, picked } = verdictOf("js-0.3", value);
  expect.soft(status === "fails" ? undefined : picked.url.text, JSON.stringify(value)).toBe(actual);
}

const flat = { type: "http", scheme: "Bearer" };
const additionalInterfaces = [{ url: URL_B, transport: "HTTP+JSON" }];
const decoded = (auth, patch) => v03({ preferredTransport: "JSONRPC", securitySchemes: { auth }, ...patch });

describe("the js-0.3 profile and @a2a-js/sdk 0.3", () => {
  it("pick the same one of any three interfaces", async () => {
    const bindings = ["JSONRPC", "jsonrpc", "HTTP+JSON", "GRPC"];
    for (const preferredTransport of [...bindings, undefined]) {
      for (const pair of bindings.flatMap((first) => bindings.map((second) => [first, second]))) {
        const others = pair.map((transport, index) => ({ url: urlAt(index), transport }));
        await expectAgreement(v03({ preferredTransport, additionalInterfaces: others }));
      }
    }
  });

  it.each([
    ["a v1.0 card", card()],
    [
      "a dual card",
      migrated({ url: URL_A, protocolVersion: "0.3.0", securitySchemes: { auth: { ...flat, ...bearer } } }),
    ],
    ["a card that it leaves raw", v03({ preferredTransport: "GRPC", additionalInterfaces })],
    ["a card that it decodes", decoded(oauth(), { additionalInterfaces, security: [needs({ auth: ["read"] })] })],
    ["a device code flow", decoded(oauth({ deviceCode: machineFlow }))],
  ])("agree on every small change to %s", async (_, seed) => {
    for (const value of [seed, ...mutationsOf(seed)]) await expectAgreement(value);
  });

  it("agree that a decoded card has no default transport", async () => {
    const value = decoded(bearer, { preferredTransport: undefined });
    await expect(connect(value)).rejects.toThrow("No compatible transport");
    expect(verdictOf("js-0.3", value).incompatibilities).toMatchObject([{ quirk: "noPreferredTransport" }]);
  });

  const securityOf = ({ security }) => security;
  const required = [{ auth: ["read"] }];
  it.each([
    ["nothing of a v0.3 card", "ok", decoded(flat, { security: required }), securityOf, required],
    ["v1.0 requirements", "loses", decoded(bearer, { securityRequirements: [needs({ auth: [] })] }), securityOf, []],
    ["v0.3 requirements beside a v1.0 scheme", "loses", decoded(bearer, { security: required }), securityOf, [{}]],
    ["in", "loses", decoded(apiKey({ location: undefined, in: "header" })), (read) => read.securitySchemes.auth.in, ""],
  ])("agree that it loses %s", async (_, outcome, value, partOf, kept) => {
    expect(partOf((await connect(value)).agentCard)).toEqual(kept);
    expect(outcomeOf("js-0.3", value)).toBe(outcome);
  });
});
