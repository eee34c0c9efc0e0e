import { describe, expect, it } from "vitest";
import { at, bearer, card, secured, signature, text } from "../../../../test/support/cards.js";
import { findingsIn } from "../../../../test/support/findings.js";
import { MAX_BYTES, UserError, withoutSignatures } from "../../src/index.ts";
import { describeSignatures } from "../../src/signing/describe.ts";
import { readPrivateKey } from "../../src/signing/index.ts";
import { cardOf, failuresIn, keyPair, privatePem, signWith, trusting } from "./support.js";

const pair = keyPair();
const next = keyPair("k2");
const kidsIn = (source) => describeSignatures(cardOf(source)).map(({ kid }) => kid);
const typo = at({ protocolBinding: "jsonrpc" });

describe.each([
  ["two spaces", (value) => text(value)],
  ["one line", (value) => JSON.stringify(value)],
  ["a BOM, tabs and CRLF", (value) => `\uFEFF${text(value, "\t").replaceAll("\n", "\r\n")}`],
])("a file with %s", (_, save) => {
  it.each([[undefined], [null], [[]], [[signature()]], [[signature({ kid: "k2" })]]])(
    "keeps its layout (%#)",
    (signatures) => {
      const { output } = signWith(pair, save(card({ capabilities: {}, signatures })), { alsoSdk: true });
      expect(output).toBe(save(JSON.parse(output.trim())));
      expect(failuresIn(output, trusting(pair))).toEqual([]);
    },
  );

  it("is as it was after signing and unsigning", () => {
    expect(withoutSignatures(signWith(pair, save(card())).output)).toBe(save(card()));
  });
});

describe("signing", () => {
  it("writes the header that the specification asks for", () => {
    const jku = "https://example.com/jwks.json";
    const [{ protected: header }] = JSON.parse(signWith(pair, card(), { jku }).output).signatures;
    expect(JSON.parse(Buffer.from(header, "base64url"))).toEqual({ alg: "ES256", typ: "JOSE", kid: "k1", jku });
  });

  it("replaces all of its own key's signatures in place, and keeps the others", () => {
    const signatures = [signature(), signature({ kid: "k2" }), signature({ alg: "none" })];
    const { output, notes } = signWith(pair, card({ signatures }));
    expect(kidsIn(output)).toEqual(["k1", "k2"]);
    expect(JSON.parse(output).signatures[1]).toEqual(signatures[1]);
    expect(notes).toEqual([expect.stringContaining('The signature of "k2" is kept')]);
  });

  it("renews two stale signatures one after the other", () => {
    const config = trusting(pair, next);
    const first = signWith(pair, card({ signatures: [signature(), signature({ kid: "k2" })] }), {}, config);
    expect(first.notes).toEqual([expect.stringContaining("does not verify")]);
    const second = signWith(next, first.output, {}, config);
    expect([...second.notes, ...findingsIn(second.output, config)]).toEqual([]);
  });

  it("says when the SDKs' payload differs", () => {
    const { output, notes } = signWith(pair, secured(bearer));
    expect(kidsIn(output)).toEqual(["k1"]);
    expect(notes.join(" ")).toMatch(/"\/securityRequirements\/0\/schemes\/auth".*--also-sdk/);
  });

  it("lists all that the second signature leaves uncovered, as printable text", () => {
    const own = Array.from({ length: 8 }, (_, index) => `x-${index}`);
    const value = secured(bearer, [], Object.fromEntries([...own, "x-\n"].map((key) => [key, 1])));
    const { output, notes } = signWith(pair, value, { alsoSdk: true });
    expect(kidsIn(output)).toEqual(["k1", "k1"]);
    expect(notes.slice(2, -1)).toEqual(["securityRequirements", ...own, "x-\\n"].map((key) => `  /${key}`));
  });

  it("counts what is uncovered beyond a hundred lines", () => {
    const extensions = [{ uri: "urn:a", params: { marks: ["a", ...Array(103).fill(null)] } }];
    expect(signWith(pair, card({ capabilities: { extensions } }), { alsoSdk: true }).notes.at(-1)).toBe("  and 3 more");
  });

  it("refuses a card whose only error lies past the findings that are listed", () => {
    const ownKeys = Object.fromEntries(Array.from({ length: 1001 }, (_, index) => [`own${index}`, 1]));
    expect(signWith(pair, { ...ownKeys, ...typo })).not.toHaveProperty("output");
  });

  it("adds no second signature where one serves both", () => {
    expect(kidsIn(signWith(pair, card(), { alsoSdk: true }).output)).toEqual(["k1"]);
  });

  it("says when the key set lacks the key, and refuses a key that it contradicts", () => {
    expect(signWith(next, card(), {}, trusting(pair)).notes).toEqual([expect.stringContaining('no key "k2"')]);
    expect(() => signWith(next, card(), { kid: "k1" }, trusting(pair))).toThrow("would not verify");
  });

  it.each([
    ["an error", typo, "binding-case"],
    [
      "another key's malformed signature",
      card({ signatures: [signature({ kid: "k2", alg: "none" })] }),
      "signature-format",
    ],
  ])("refuses a card with %s", (_, value, rule) => {
    expect(signWith(pair, value)).toEqual({
      findings: [expect.objectContaining({ rule })],
      leftOut: [],
      text: text(value),
    });
  });

  it("obeys the config on what is an error", () => {
    const rules = { "binding-case": "warn", "require-signature": "error" };
    expect(kidsIn(signWith(pair, typo, {}, { rules }).output)).toEqual(["k1"]);
  });

  const nearlyFull = card({ "x-fill": "a ".repeat((MAX_BYTES - text(card()).length - 50) / 2) });
  const others = Array(64).fill(signature({ kid: "k2" }));

  it.each([
    ["a duplicate key", text(card()).replace("{", '{"name": "Other",'), "duplicate key"],
    ["a number out of range", text(card({ "x-a": 7 })).replace(": 7", ": 1e999"), "RFC 8785"],
    ["no list of signatures", card({ signatures: "signed" }), "not a list"],
    ["no room", nearlyFull, "larger than 1 MiB"],
    ["64 signatures", card({ signatures: others }), "more than 64"],
    ["no JSON", "{", "not valid JSON"],
    ["no card", {}, "not an agent card"],
  ])("refuses a file with %s, whichever rules are off", (_, value, words) => {
    const off = ["no-duplicate-keys", "valid-types", "valid-json", "is-agent-card"];
    const config = { rules: Object.fromEntries(off.map((rule) => [rule, "off"])) };
    expect(() => signWith(pair, value, {}, config)).toThrow(words);
  });
});

describe("the private key", () => {
  const rsa = keyPair("k1", "rsa", { modulusLength: 2048 });
  const jwk = pair.privateKey.export({ format: "jwk" });
  const pem = (type, options, { privateKey } = pair) => privateKey.export({ type, format: "pem", ...options });
  const locked = { cipher: "aes-128-cbc", passphrase: "test" };
  const edwards = keyPair("k1", "ed25519", {});

  it.each([
    ["PKCS #8", pair.pem, "ES256"],
    ["SEC 1", pem("sec1"), "ES256"],
    ["PKCS #1", pem("pkcs1", {}, rsa), "RS256"],
    ["Ed25519", edwards.pem, "EdDSA"],
    ["PEM with a BOM and CRLF", `\uFEFF${pair.pem.replaceAll("\n", "\r\n")}`, "ES256"],
    ["a JWK with a BOM", `\uFEFF${text({ ...jwk, key_ops: ["sign"] })}`, "ES256"],
  ])("is read from %s", (_, source, name) => {
    expect(readPrivateKey(Buffer.from(source)).algorithm.name).toBe(name);
  });

  it.each([
    ["an empty file", "", "cannot be read"],
    ["a cut PEM", pair.pem.slice(0, 120), "cannot be read"],
    ["a cut JWK", text(jwk).slice(0, -5), "cannot be read"],
    ["DER", pair.privateKey.export({ type: "pkcs8", format: "der" }), "Save it as PEM"],
    ["a locked PKCS #8", pem("pkcs8", locked), "passphrase"],
    ["a locked SEC 1", pem("sec1", locked), "passphrase"],
    ["a public PEM", pair.publicKey.export({ type: "spki", format: "pem" }), "only a public key"],
    ["a public JWK", text(pair.jwk), "only a public key"],
    ["a key set", text({ keys: [jwk] }), "is a key set"],
    ["a card", text(card()), "no JWK"],
    ["a shared secret", text({ kty: "oct", k: jwk.d }), "is not an RSA"],
    ["a key for key agreement", keyPair("k1", "x25519", {}).pem, "is not an RSA"],
    ["a curve that JWS lacks", privatePem("ec", { namedCurve: "secp224r1" }), "is not an RSA"],
    ["a short RSA key", keyPair("k1", "rsa", { modulusLength: 1024 }).pem, "1024 bits"],
    ["a key in the wrong member", text({ ...jwk, alg: jwk.d }), '"alg"'],
    ["a private part of the wrong type", text({ ...jwk, d: [jwk.d] }), "damaged"],
    ["halves of two keys", text({ ...next.jwk, d: jwk.d }), "damaged"],
    ["halves of two Ed25519 keys", text({ ...edwards.jwk, d: jwk.d }), "damaged"],
  ])("is refused as %s, and not quoted", (_, source, words) => {
    const read = () => readPrivateKey(Buffer.from(source));
    expect(read).toThrow(UserError);
    expect(read).toThrow(words);
    expect(read).not.toThrow(/[\w+/-]{16}/);
  });
});

describe("unsigning", () => {
  const signed = text({ signatures: [signature()], ...card() });

  it("removes the field wherever it stands, and despite a trailing comma", () => {
    expect(withoutSignatures(signed)).toBe(text(card()));
    expect(withoutSignatures(signed.replace('"sea"', '"sea",'))).toBe(text(card()));
  });

  it.each([
    ["an unsigned card", text(card({ signatures: [] }))],
    ["a file that is no card", text({ signatures: [signature()] })],
    ["a duplicate key", signed.replace("{", '{"name": "Other",')],
    ["broken JSON", signed.slice(0, -5)],
  ])("leaves %s alone", (_, source) => {
    expect(withoutSignatures(source)).toBeUndefined();
  });
});
