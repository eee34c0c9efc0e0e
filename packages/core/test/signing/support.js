import { constants, createPrivateKey, createPublicKey, generateKeyPairSync, sign } from "node:crypto";
import { text } from "../../../../test/support/cards.js";
import { findingsIn } from "../../../../test/support/findings.js";
import { analyse, resolveSettings } from "../../src/index.ts";
import { JsonDocument } from "../../src/json/document.ts";
import { readCard } from "../../src/model/card.ts";
import { readPrivateKey, signFile } from "../../src/signing/index.ts";
import { payloadsOf } from "../../src/signing/payloads.ts";

export function privatePem(type, options) {
  return generateKeyPairSync(type, { ...options, privateKeyEncoding: { type: "pkcs8", format: "pem" } }).privateKey;
}

export function keyPair(kid = "k1", type = "ec", options = { namedCurve: "P-256" }) {
  const pem = privatePem(type, options);
  const privateKey = createPrivateKey(pem);
  const publicKey = createPublicKey(pem);
  return { kid, publicKey, privateKey, pem, jwk: { ...publicKey.export({ format: "jwk" }), kid } };
}

/** A config whose key set holds these pairs' public keys. */
export const trusting = (...pairs) => ({ jwks: { keys: pairs.map(({ jwk }) => jwk) } });

const sourceOf = (value) => (typeof value === "string" ? value : text(value));
export const cardOf = (value) => readCard(new JsonDocument(sourceOf(value)));
export const payloads = (value) => payloadsOf(cardOf(value));
export const base64url = (data) => Buffer.from(data).toString("base64url");

/** A signature made without the product's signer, so that any header is possible. */
export function signatureOver(payload, { kid, privateKey }, patch) {
  const header = { alg: "ES256", typ: "JOSE", kid, ...patch };
  const encoded = base64url(JSON.stringify(header));
  const bits = /^[ERP]S(\d{3})/.exec(header.alg)?.[1];
  const pss = header.alg.startsWith("PS") && { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: bits / 8 };
  const key = { key: privateKey, dsaEncoding: "ieee-p1363", ...pss };
  const input = Buffer.from(`${encoded}.${base64url(payload)}`);
  return { protected: encoded, signature: base64url(sign(bits ? `sha${bits}` : null, input, key)) };
}

export const signedOver = (forms, value, pair, header) => ({
  ...value,
  signatures: forms.map((form) => signatureOver(payloads(value)[form], pair, header)),
});

/** What the `sign` command does with a card. */
export function signWith({ pem, kid }, value, options, config = {}) {
  const signer = { ...readPrivateKey(Buffer.from(pem)), kid, ...options };
  const settings = resolveSettings(config);
  return signFile(analyse(sourceOf(value), settings), signer, settings);
}

const findingsOf = (name) => (value, config) => findingsIn(value, config).filter(({ rule }) => rule === name);
export const formatFindings = findingsOf("signature-format");
export const portableFindings = findingsOf("signature-portable");
export const verifyFindings = findingsOf("signature-verifies");
/** The message ids of `signature-verifies`. */
export const failuresIn = (value, config) => verifyFindings(value, config).map(({ messageId }) => messageId);
