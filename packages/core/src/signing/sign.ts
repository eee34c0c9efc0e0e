import { addElement, addMember, remove, set, type Edit } from "../edit/edits.ts";
import type { JsonDocument } from "../json/document.ts";
import type { Located } from "../json/located.ts";
import type { JsonObject } from "../json/value.ts";
import type { Card } from "../model/card.ts";
import { UserError } from "../user-error.ts";
import { encodeBase64url } from "../util/bytes.ts";
import { signBytes } from "./crypto.ts";
import { edited } from "./edited.ts";
import { keyIdOf, signingInput } from "./jws.ts";
import { NOT_CANONICAL, payloadsOf } from "./payloads.ts";
import type { PrivateKey } from "./private-key.ts";

export interface Signer extends PrivateKey {
  kid: string;
  jku?: string;
  /** Whether to sign the SDKs' payload too, where it differs. */
  alsoSdk?: boolean;
}

function signPayload(payload: string | undefined, { key, algorithm, kid, jku }: Signer): JsonObject {
  if (payload === undefined) {
    throw new UserError(`The card holds ${NOT_CANONICAL}, which RFC 8785 cannot write. Remove that value.`);
  }
  const header = encodeBase64url(JSON.stringify({ alg: algorithm.name, typ: "JOSE", kid, jku }));
  const signature = signBytes(algorithm, key, signingInput(header, payload));
  return { protected: header, signature: encodeBase64url(signature) };
}

/** The signatures that a new one by this key replaces. */
export function signaturesBy(card: Card, kid: string): Located[] {
  return card.signatures.filter((signature) => keyIdOf(signature) === kid).map(({ node }) => node);
}

/** Each new signature overwrites an old one by the same key, so the file keeps its order and formatting. */
function editsFor(card: Card, kid: string, signatures: JsonObject[]): Edit[] {
  const list = card.root.member("signatures");
  if (!list) return [addMember(card.root.node, "signatures", signatures)];
  if (!card.isSigned) return [set(list, signatures)];
  if (!list.isList()) throw new UserError(`The card's "signatures" is not a list. Remove it with --fix --unsign.`);

  const old = signaturesBy(card, kid);
  const additions = signatures.map((signature, index) => {
    const replaced = old[index];
    return replaced ? set(replaced, signature) : addElement(list, signature, old.at(-1));
  });
  return [...additions, ...old.slice(signatures.length).map(remove)];
}

/** The card's text with this key's signatures in place of its earlier ones. Nothing else changes. */
export function signCard(document: JsonDocument, card: Card, signer: Signer): string {
  if (document.hasDuplicateKeys) {
    throw new UserError("The card has a duplicate key, so verifiers would not agree on what is signed. Keep one.");
  }
  const { spec, sdk } = payloadsOf(card);
  const payloads = signer.alsoSdk && sdk !== spec ? [spec, sdk] : [spec];
  const signatures = payloads.map((payload) => signPayload(payload, signer));
  return edited(document, editsFor(card, signer.kid, signatures));
}
