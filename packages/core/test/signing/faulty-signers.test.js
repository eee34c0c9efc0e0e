import { AgentCard, generateAgentCardSignature, verifyAgentCardSignature } from "@a2a-js/sdk";
import { DefaultAgentCardResolver } from "@a2a-js/sdk/client";
import { describe, expect, it, vi } from "vitest";
import { card, oauth, secured } from "../../../../test/support/cards.js";
import { toPythonJson } from "../../src/signing/python-json.ts";
import { failuresIn, keyPair, payloads, signatureOver, signWith, trusting } from "./support.js";

const pair = keyPair();
const dashed = card({ name: "Tides — live" });
const counting = (patch) => card({ capabilities: { extensions: [{ uri: "urn:a", params: { n: 1 } }] }, ...patch });
const withSchemes = secured(oauth(), ["read"]);

const escapeDash = (payload) => payload.replace("—", "\\u2014");
const asFloat = (payload) => payload.replace('"n":1', '"n":1.0');

it("writes JSON as Python's json.dumps does, with sorted keys and no spaces", () => {
  const value = { "😀": [1, 1e-5, 1e16, 1.5e-7, 123456789012345, 0.0001, -2, 1e21, 0.5], "！": "é\x7f\n" };
  expect(toPythonJson(value)).toBe(
    '{"\\uff01":"\\u00e9\\u007f\\n","\\ud83d\\ude00":[1.0,1e-05,1e+16,1.5e-07,123456789012345.0,0.0001,-2.0,1e+21,0.5]}',
  );
});

describe("a signature that fails", () => {
  it.each([
    ["escapedText", "escaped text", dashed, "sdk", escapeDash],
    ["escapedText", "the plain form, escaped", { ...dashed, iconUrl: null }, "plain", escapeDash],
    ["escapedText", "escaped text and floats", counting({ name: "—" }), "sdk", (text) => asFloat(escapeDash(text))],
    ["floatNumbers", "floats", counting(), "sdk", asFloat],
  ])("is told as %s if it is over %s, until the card changes", (cause, _, value, form, spoil) => {
    const signed = { ...value, signatures: [signatureOver(spoil(payloads(value)[form]), pair)] };
    expect(failuresIn(signed, trusting(pair))).toEqual([cause]);
    expect(failuresIn({ ...signed, version: "2" }, trusting(pair))).toEqual(["mismatch"]);
  });

  it("is told as typedForm if @a2a-js/sdk signed its typed card", async () => {
    const signer = generateAgentCardSignature(pair.privateKey, { alg: "ES256", typ: "JOSE", kid: pair.kid });
    const served = AgentCard.toJSON(await signer(AgentCard.fromJSON(withSchemes)));
    expect(failuresIn(served, trusting(pair))).toEqual(["typedForm"]);
    expect(failuresIn({ ...served, version: "2" }, trusting(pair))).toEqual(["mismatch"]);
  });
});

describe("signing", () => {
  it.each([
    [dashed, '"/name"'],
    [counting(), '"/capabilities/extensions/0/params/n"'],
  ])("warns that Python 1.1 refuses the signature (%#)", (value, pointer) => {
    for (const alsoSdk of [false, true]) {
      expect(signWith(pair, value, { alsoSdk }).notes.at(-1)).toMatch(new RegExp(`Python SDK 1.1 .*${pointer}`));
    }
  });

  it("warns that the JS SDK refuses a card with schemes after resolving it, which it does", async () => {
    const { output, notes } = signWith(pair, withSchemes);
    expect(notes).toEqual([expect.stringContaining("Callers must verify the raw JSON")]);

    const verify = verifyAgentCardSignature(async () => pair.publicKey);
    const resolver = new DefaultAgentCardResolver({ fetchImpl: async () => new Response(output) });
    const debug = vi.spyOn(console, "debug").mockImplementation(() => {});
    await expect(verify(await resolver.resolve("https://tides.example.com"))).rejects.toThrow("No valid signatures");
    debug.mockRestore();
    await expect(verify(JSON.parse(output))).resolves.toBeUndefined();
  });
});
