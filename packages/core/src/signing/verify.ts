import type { KeySet } from "../contract/rule-settings.ts";
import type { JsonObject } from "../json/value.ts";
import type { Card } from "../model/card.ts";
import type { Entity } from "../model/entity.ts";
import { algorithmNamed } from "./algorithms.ts";
import { importPublicKey, verifyBytes } from "./crypto.ts";
import { algorithmsFor } from "./jwk.ts";
import { decodeBase64url, parameter, protectedHeaderOf, signingInput } from "./jws.ts";
import { faultyPayloadsOf, PAYLOAD_FORMS, payloadsOf, type PayloadForm, type PayloadMistake } from "./payloads.ts";

/** Each signature costs a pass over the whole card. */
export const MAX_SIGNATURES = 64;

/** Naming a signer's mistake costs several more passes, so it is tried only on a card with at most this many. */
const MAX_DIAGNOSED = 8;

export type SignatureFailure =
  | "unknownKey"
  | "unreadable"
  | "refusedAlgorithm"
  | "critical"
  | "unusableKey"
  | "unsuitableKey"
  | "notCanonical"
  | PayloadMistake
  | "mismatch";

/** `keyFault` goes with `unusableKey`. */
type Verification =
  { forms: PayloadForm[]; failure?: never } | { forms?: never; failure: SignatureFailure; keyFault?: string };

/** A signature with the payloads that it signs, or the reason why it does not verify. */
export type SignatureVerdict = Verification & {
  signature: Entity<"signature">;
  kid: string | undefined;
  alg: string | undefined;
};

function matchPayloads(card: Card, isSigned: (payload: string) => boolean): Verification {
  const payloads = payloadsOf(card);
  const distinct = new Set(Object.values(payloads));
  const signed = [...distinct].find((payload) => payload !== undefined && isSigned(payload));
  if (signed !== undefined) return { forms: PAYLOAD_FORMS.filter((form) => payloads[form] === signed) };
  if (payloads.spec === undefined) return { failure: "notCanonical" };
  const faulty = card.signatures.length > MAX_DIAGNOSED ? [] : [...faultyPayloadsOf(card)];
  return { failure: faulty.find(([payload]) => isSigned(payload))?.[1] ?? "mismatch" };
}

/** `named` are the keys with the signature's `kid`. A key or a `jku` in the header is never trusted. */
function verifySignature(
  card: Card,
  signature: Entity<"signature">,
  header: JsonObject | undefined,
  named: KeySet,
): Verification {
  if (named.length === 0) return { failure: "unknownKey" };
  const algorithm = algorithmNamed(parameter(header, "alg"));
  if (!algorithm) return { failure: "refusedAlgorithm" };
  if (header?.crit !== undefined || signature.field("header")?.member("crit")) return { failure: "critical" };
  const bytes = decodeBase64url(signature.text("signature")?.value ?? "");
  if (!bytes) return { failure: "unreadable" };

  const usable = named.filter(({ fault }) => fault === undefined);
  if (usable.length === 0) return { failure: "unusableKey", keyFault: named[0]?.fault };
  const suitable = usable.filter(({ jwk }) => algorithmsFor(jwk).includes(algorithm));
  if (suitable.length === 0) return { failure: "unsuitableKey" };
  const keys = suitable.flatMap(({ jwk }) => importPublicKey(jwk) ?? []);
  if (keys.length === 0)
    return { failure: "unusableKey", keyFault: "is damaged: its parameters do not form a public key" };

  const encodedHeader = signature.text("protected")?.value ?? "";
  return matchPayloads(card, (payload) => {
    const input = signingInput(encodedHeader, payload);
    return keys.some((key) => verifyBytes(algorithm, key, input, bytes));
  });
}

/** A verdict on each of a card's signatures; none at all if it has more than `MAX_SIGNATURES`. */
export function verifySignatures(card: Card, keys: KeySet): SignatureVerdict[] {
  if (card.signatures.length > MAX_SIGNATURES) return [];
  return card.signatures.map((signature) => {
    const header = protectedHeaderOf(signature);
    const kid = parameter(header, "kid");
    const named = keys.filter((key) => kid !== undefined && key.kid === kid);
    return { signature, kid, alg: parameter(header, "alg"), ...verifySignature(card, signature, header, named) };
  });
}
