import { addElement } from "../edit/edits.ts";
import { JsonDocument, type Source } from "../json/document.ts";
import { parseStrictJson } from "../json/strict.ts";
import type { JsonObject } from "../json/value.ts";
import { UserError } from "../user-error.ts";
import { nodeCrypto } from "./crypto.ts";
import { edited } from "./edited.ts";
import { notAKeySet } from "./key-set.ts";

/** A key pair for ES256, which every official SDK with a verifier can check. */
export function generateSigningKey(kid: string): { privatePem: string; publicJwk: JsonObject } {
  const { privateKey, publicKey } = nodeCrypto().generateKeyPairSync("ec", {
    namedCurve: "P-256",
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
    publicKeyEncoding: { type: "spki", format: "pem" },
  });
  const { x = "", y = "" } = nodeCrypto().createPublicKey(publicKey).export({ format: "jwk" });
  return { privatePem: privateKey, publicJwk: { kid, kty: "EC", crv: "P-256", x, y, alg: "ES256", use: "sig" } };
}

/** The text of a key set with one more key. All else in an existing set stays as it is written. */
export function withPublicKey(keySet: Source | undefined, jwk: JsonObject, origin: string): string {
  if (keySet === undefined) return `${JSON.stringify({ keys: [jwk] }, null, 2)}\n`;
  // Refuses broken JSON and duplicate keys, with their place.
  parseStrictJson(keySet, origin);
  const document = new JsonDocument(keySet);
  const keys = document.root?.member("keys");
  if (!keys?.isList()) throw notAKeySet(origin);
  if (keys.elements.some((key) => key.member("kid")?.value === jwk.kid)) {
    throw new UserError(
      `${origin} already has a key with that id, and signatures may rely on it. Choose another --kid.`,
    );
  }
  return edited(document, [addElement(keys, jwk)]);
}
