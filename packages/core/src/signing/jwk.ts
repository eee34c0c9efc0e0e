import type { JsonObject } from "../json/value.ts";
import { decodeBase64 } from "../util/bytes.ts";
import { algorithmsForType, CURVES, MIN_RSA_BITS, type Algorithm } from "./algorithms.ts";
import { parameter } from "./jws.ts";

/** The algorithms that a key may be used with: those of its type, or the one that it names. */
export function algorithmsFor(jwk: JsonObject): Algorithm[] {
  return algorithmsForType(jwk).filter(({ name }) => jwk.alg === undefined || jwk.alg === name);
}

/** Lenient about padding, as the libraries that import keys are. */
const bytesOf = (jwk: JsonObject, name: string): Uint8Array => decodeBase64(parameter(jwk, name) ?? "");

function bitLength(number: Uint8Array): number {
  const first = number.findIndex((byte) => byte !== 0);
  return first === -1 ? 0 : (number.length - first) * 8 - (Math.clz32(number[first] ?? 0) - 24);
}

function findNumberFault(jwk: JsonObject): string | undefined {
  const names = jwk.kty === "RSA" ? ["n", "e"] : jwk.kty === "EC" ? ["x", "y"] : ["x"];
  const missing = names.find((name) => bytesOf(jwk, name).length === 0);
  if (missing !== undefined) return `has no "${missing}"`;

  const curve = jwk.kty === "RSA" ? undefined : CURVES.get(parameter(jwk, "crv") ?? "");
  if (curve) {
    // Some libraries drop a coordinate's leading zero byte.
    const wrongLength = names.find((name) => Math.abs(bytesOf(jwk, name).length - curve.bytes) > 2);
    return wrongLength === undefined ? undefined : `has an "${wrongLength}" of the wrong length for its curve`;
  }
  const bits = bitLength(bytesOf(jwk, "n"));
  return bits < MIN_RSA_BITS ? `has ${bits} bits, and RSA needs at least ${MIN_RSA_BITS}` : undefined;
}

export const UNSUPPORTED_KEY = "is not an RSA, P-256, P-384, P-521, secp256k1, Ed25519 or Ed448 key";

/** Why a key cannot do an operation, as a clause such as `has no "x"`. It quotes nothing from the key. */
export function findKeyFault(jwk: JsonObject, operation: "sign" | "verify"): string | undefined {
  const { use = "sig", key_ops: operations = [operation] } = jwk;
  if (algorithmsForType(jwk).length === 0) return UNSUPPORTED_KEY;
  if (use !== "sig") return `has a "use" other than "sig"`;
  if (!Array.isArray(operations) || !operations.includes(operation)) return `has no "${operation}" in its "key_ops"`;
  if (algorithmsFor(jwk).length === 0) return `has an "alg" that is no signature algorithm for its type`;
  return findNumberFault(jwk);
}
