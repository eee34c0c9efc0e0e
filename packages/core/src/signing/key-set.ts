import type { KeySet, PublicKey } from "../contract/rule-settings.ts";
import { isObject, type Json } from "../json/value.ts";
import { listed } from "../text/words.ts";
import { UserError } from "../user-error.ts";
import { findKeyFault } from "./jwk.ts";
import { parameter } from "./jws.ts";

function readKey(jwk: Json): PublicKey {
  if (!isObject(jwk)) return { kid: undefined, jwk: {}, fault: "is not an object" };
  const kid = parameter(jwk, "kid");
  const unnamed = kid === undefined ? `has no "kid" for a signature to name` : undefined;
  return { kid, jwk, fault: findKeyFault(jwk, "verify") ?? unnamed };
}

export const notAKeySet = (origin: string): UserError =>
  new UserError(`${origin} is no JSON Web Key Set. Write the public keys as {"keys": [{"kty": …}]}.`);

/** Refuses a JSON Web Key Set that could verify nothing. `origin` names it in the message, which quotes no key. */
export function readKeySet(content: Json, origin: string): KeySet {
  const entries = isObject(content) ? content.keys : undefined;
  if (!Array.isArray(entries)) throw notAKeySet(origin);
  if (entries.length === 0) throw new UserError(`${origin} holds no key. Add the signer's public key to "keys".`);

  const keys = entries.map(readKey);
  const secret = keys.findIndex(({ jwk }) => jwk.d !== undefined);
  if (secret !== -1) {
    throw new UserError(
      `${origin} holds a private key at keys[${secret}]. Keep only its public part, and replace the key if others could read it.`,
    );
  }
  if (keys.some(({ fault }) => fault === undefined)) return keys;
  const faults = keys.map(({ fault = "" }, index) => `keys[${index}] ${fault}`);
  throw new UserError(`${origin} holds no key that can verify a signature: ${listed(faults)}.`);
}
