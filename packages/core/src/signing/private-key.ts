import type { KeyObject } from "node:crypto";
import { JsonDocument } from "../json/document.ts";
import { isObject, parseJson, type JsonObject } from "../json/value.ts";
import { UserError } from "../user-error.ts";
import { encodeUtf8 } from "../util/bytes.ts";
import type { Algorithm } from "./algorithms.ts";
import { importPublicKey, nodeCrypto, signBytes, verifyBytes } from "./crypto.ts";
import { algorithmsFor, findKeyFault, UNSUPPORTED_KEY } from "./jwk.ts";

export interface PrivateKey {
  key: KeyObject;
  algorithm: Algorithm;
}

/** Every refusal is fixed text: a parser's own error may quote the key. */
const refusal = (fault: string) => new UserError(`The signing key ${fault}.`);

function orRefuse<T>(step: () => T, fault: string): T {
  try {
    return step();
  } catch {
    throw refusal(fault);
  }
}

const ONLY_PUBLIC = "is only a public key. Signing needs the private one";
const DAMAGED = "is damaged: its parameters do not form a key pair";

function pemToJwk(pem: string): JsonObject {
  if (/ENCRYPTED PRIVATE KEY-|Proc-Type: 4,ENCRYPTED/.test(pem)) {
    throw refusal("has a passphrase. Pass it decrypted, as in --key <(openssl pkey -in key.pem)");
  }
  if (!pem.includes("PRIVATE KEY-") && /PUBLIC KEY-|CERTIFICATE-/.test(pem)) throw refusal(ONLY_PUBLIC);
  const key = orRefuse(() => nodeCrypto().createPrivateKey(pem), "cannot be read as a PEM or JWK private key");
  return orRefuse(() => {
    const jwk = parseJson(JSON.stringify(key.export({ format: "jwk" })));
    return isObject(jwk) ? jwk : {};
  }, UNSUPPORTED_KEY);
}

/** Node does not check that a key's private and public parts belong together. */
function isPair({ key, algorithm }: PrivateKey, jwk: JsonObject): boolean {
  const publicKey = importPublicKey(Object.fromEntries(Object.entries(jwk).filter(([name]) => name !== "d")));
  const probe = encodeUtf8("probe");
  return publicKey !== undefined && verifyBytes(algorithm, publicKey, probe, signBytes(algorithm, key, probe));
}

/** Reads a PEM or JWK private key. A JWK's `alg` chooses among the algorithms of its type. */
export function readPrivateKey(source: Uint8Array): PrivateKey {
  const document = new JsonDocument(source);
  if (document.faults[0]?.kind === "encoding")
    throw refusal("is not UTF-8 text; it may be DER or UTF-16. Save it as PEM");
  const json = document.root?.value;
  const jwk = isObject(json) ? json : pemToJwk(document.text);
  if (jwk.keys !== undefined) throw refusal("is a key set. Give a file with one private key");
  if (jwk.kty === undefined) throw refusal(`is JSON, but no JWK: it has no "kty"`);
  if (jwk.kty !== "oct" && jwk.d === undefined) throw refusal(ONLY_PUBLIC);

  const fault = findKeyFault(jwk, "sign");
  const [algorithm] = algorithmsFor(jwk);
  if (fault !== undefined || !algorithm) throw refusal(fault ?? UNSUPPORTED_KEY);
  const key = orRefuse(() => nodeCrypto().createPrivateKey({ key: jwk, format: "jwk" }), DAMAGED);
  if (!orRefuse(() => isPair({ key, algorithm }, jwk), DAMAGED)) throw refusal(DAMAGED);
  return { key, algorithm };
}
