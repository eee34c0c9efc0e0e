import type { KeyObject, SignKeyObjectInput } from "node:crypto";
import type { JsonObject } from "../json/value.ts";
import type { Algorithm } from "./algorithms.ts";

/** Loaded on first use: it adds milliseconds to the start, and most runs check no signature. */
export const nodeCrypto = () => process.getBuiltinModule("node:crypto");

/** JWS writes an ECDSA signature as two bare numbers, and salts PSS with as many bytes as the hash has. */
function optionsFor({ name }: Algorithm, key: KeyObject): SignKeyObjectInput {
  const { RSA_PKCS1_PSS_PADDING, RSA_PSS_SALTLEN_DIGEST } = nodeCrypto().constants;
  return name.startsWith("PS")
    ? { key, padding: RSA_PKCS1_PSS_PADDING, saltLength: RSA_PSS_SALTLEN_DIGEST }
    : { key, dsaEncoding: "ieee-p1363" };
}

export function signBytes(algorithm: Algorithm, key: KeyObject, input: Uint8Array): Uint8Array {
  return nodeCrypto().sign(algorithm.hash, input, optionsFor(algorithm, key));
}

export function verifyBytes(algorithm: Algorithm, key: KeyObject, input: Uint8Array, signature: Uint8Array): boolean {
  return nodeCrypto().verify(algorithm.hash, input, optionsFor(algorithm, key), signature);
}

/** Undefined if the parameters do not form a key, such as a point that is not on its curve. */
export function importPublicKey(jwk: JsonObject): KeyObject | undefined {
  try {
    return nodeCrypto().createPublicKey({ key: jwk, format: "jwk" });
  } catch {
    return undefined;
  }
}
