import type { JsonObject } from "../json/value.ts";

/** A JWS algorithm that uses a key pair. */
export interface Algorithm {
  name: string;
  /** None for EdDSA, which does its own hashing. */
  hash: string | null;
  /** The curves that it works on; none for RSA. */
  curves: readonly string[];
}

/** `bytes` is the size of a coordinate, and half the size of a signature. */
export const CURVES = new Map([
  ["P-256", { kty: "EC", bytes: 32 }],
  ["P-384", { kty: "EC", bytes: 48 }],
  ["P-521", { kty: "EC", bytes: 66 }],
  ["secp256k1", { kty: "EC", bytes: 32 }],
  ["Ed25519", { kty: "OKP", bytes: 32 }],
  ["Ed448", { kty: "OKP", bytes: 57 }],
]);

/** RFC 7518 requires this much of an RSA key. A signature is as long as the key. */
export const MIN_RSA_BITS = 2048;

/** A key that names no algorithm signs with the first that suits it. */
export const ALGORITHMS: readonly Algorithm[] = [
  { name: "ES256", hash: "sha256", curves: ["P-256"] },
  { name: "ES384", hash: "sha384", curves: ["P-384"] },
  { name: "ES512", hash: "sha512", curves: ["P-521"] },
  { name: "ES256K", hash: "sha256", curves: ["secp256k1"] },
  { name: "EdDSA", hash: null, curves: ["Ed25519", "Ed448"] },
  { name: "Ed25519", hash: null, curves: ["Ed25519"] },
  { name: "Ed448", hash: null, curves: ["Ed448"] },
  { name: "RS256", hash: "sha256", curves: [] },
  { name: "RS384", hash: "sha384", curves: [] },
  { name: "RS512", hash: "sha512", curves: [] },
  { name: "PS256", hash: "sha256", curves: [] },
  { name: "PS384", hash: "sha384", curves: [] },
  { name: "PS512", hash: "sha512", curves: [] },
];

export function algorithmNamed(name: string | undefined): Algorithm | undefined {
  return ALGORITHMS.find((algorithm) => algorithm.name === name);
}

/** The algorithms that suit a key's type and curve, whatever its own `alg` says. */
export function algorithmsForType({ kty, crv }: JsonObject): Algorithm[] {
  if (kty === "RSA") return ALGORITHMS.filter(({ curves }) => curves.length === 0);
  if (typeof crv !== "string" || CURVES.get(crv)?.kty !== kty) return [];
  return ALGORITHMS.filter(({ curves }) => curves.includes(crv));
}

/** The valid signature lengths in bytes, as text such as `64 or 114`. Undefined if `length` is valid. */
export function expectedLength({ curves }: Algorithm, length: number): string | undefined {
  if (curves.length === 0) return length * 8 < MIN_RSA_BITS ? `at least ${MIN_RSA_BITS / 8}` : undefined;
  const lengths = [...CURVES].filter(([name]) => curves.includes(name)).map(([, { bytes }]) => 2 * bytes);
  return lengths.includes(length) ? undefined : lengths.join(" or ");
}

/** `none` proves nothing, and whoever can check an HMAC can also forge it. */
export const isUnsafeAlgorithm = (name: string): boolean => /^(none|HS\d+)$/i.test(name);
