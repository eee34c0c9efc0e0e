import type { KeySet } from "../contract/rule-settings.ts";
import { isObject } from "../json/value.ts";
import type { Card } from "../model/card.ts";
import { quotedList } from "../text/words.ts";
import { sdkContentOf } from "./payloads.ts";
import { pointersTo } from "./pointers.ts";
import { pythonDifferencesIn } from "./python-json.ts";
import type { Signer } from "./sign.ts";
import { verifySignatures } from "./verify.ts";

const MAX_UNCOVERED_LINES = 100;

/** Bugs that make an SDK refuse even a signature over its own payload. */
function notesOnSdkBugs(card: Card): string[] {
  const { content } = sdkContentOf(card);
  const differences = pythonDifferencesIn(content);
  const notes = [
    differences.length > 0 &&
      `The Python SDK 1.1 will reject the card: unlike RFC 8785, it escapes non-ASCII text and writes 1 as 1.0. If callers use it, change ${pointersTo(differences)}.`,
    isObject(content) &&
      content.securitySchemes !== undefined &&
      `The JS SDK 1.3 will reject the card as its resolver returns it, which loses "securitySchemes". Callers must verify the raw JSON.`,
  ];
  return notes.filter((note) => note !== false);
}

function notesOnPayload(card: Card, { alsoSdk }: Signer): string[] {
  const { causes, uncovered } = sdkContentOf(card);
  if (causes.length === 0) {
    return alsoSdk ? ["The SDKs' payload is the same as the specification's, so no second signature is added."] : [];
  }
  const difference = `The JS and Python SDKs' payload differs from the specification's because of ${pointersTo(causes)}.`;
  if (!alsoSdk) return [difference, "They will reject this signature. Add one for them with --also-sdk."];
  if (uncovered.length === 0) return [difference, "A second signature is for them."];
  const list = uncovered.slice(0, MAX_UNCOVERED_LINES).map(({ pointer }) => `  ${pointer}`);
  if (uncovered.length > list.length) list.push(`  and ${uncovered.length - list.length} more`);
  return [difference, "A second signature is for them. It leaves these uncovered:", ...list];
}

function notesOnOtherSignatures(card: Card, { kid }: Signer, keys: KeySet): string[] {
  const others = verifySignatures(card, keys).filter((verdict) => verdict.kid !== kid && verdict.failure !== undefined);
  const kidsOf = (verdicts: typeof others) => [...new Set(verdicts.flatMap((verdict) => verdict.kid ?? []))];
  const unchecked = kidsOf(others.filter(({ failure }) => failure === "unknownKey"));
  const broken = kidsOf(others.filter(({ failure }) => failure !== "unknownKey"));
  const notes = [
    unchecked.length > 0 &&
      `The signature of ${quotedList(unchecked)} is kept. If the card has changed since, sign with that key again too.`,
    broken.length > 0 &&
      `The signature of ${quotedList(broken)} is kept, and does not verify. Sign with that key again too, or remove the signature.`,
  ];
  return notes.filter((note) => note !== false);
}

/** What someone who has just signed this card should know, line by line. The lines hold card text. */
export function notesOnSigning(card: Card, signer: Signer, keys: KeySet | undefined): string[] {
  const isUnlisted = keys?.every(({ kid }) => kid !== signer.kid);
  return [
    ...notesOnPayload(card, signer),
    ...notesOnSdkBugs(card),
    ...notesOnOtherSignatures(card, signer, keys ?? []),
    ...(isUnlisted ? [`The key set has no key "${signer.kid}" yet. Add the public key to it.`] : []),
  ];
}
