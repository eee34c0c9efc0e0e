import type { Analysis } from "../contract/analysis.ts";
import type { DetailedFinding } from "../contract/detailed-finding.ts";
import type { RuleCount } from "../contract/finding.ts";
import type { Settings } from "../contract/settings.ts";
import { JsonDocument } from "../json/document.ts";
import { describeTextFault } from "../json/syntax.ts";
import { readCard, type Card } from "../model/card.ts";
import { concealerFor } from "../secrets/conceal.ts";
import { safeText } from "../text/message.ts";
import { UserError } from "../user-error.ts";
import { notesOnSigning } from "./sign-notes.ts";
import { signCard, signaturesBy, type Signer } from "./sign.ts";
import { MAX_SIGNATURES, verifySignatures } from "./verify.ts";

/** The signed content with what the signer should know, safe to print; or the errors that prevent signing. */
export type Signing =
  { output: string; notes: string[] } | { findings: DetailedFinding[]; leftOut: RuleCount[]; text: string };

/** Findings of these rules do not stop signing. Otherwise two stale signatures would block each other's renewal. */
const FIXED_BY_SIGNING = ["signature-verifies", "signature-portable", "require-signature"];

function remainsAfterSigning({ rule, pointer }: DetailedFinding, replaced: string[]): boolean {
  const isReplaced = replaced.some((signature) => `${pointer}/`.startsWith(`${signature}/`));
  return !FIXED_BY_SIGNING.includes(rule) && !isReplaced;
}

/** Reads the result back, so that no card is written that the linter would then refuse for its new signature. */
function readSigned(output: string, { kid }: Signer, { jwks }: Settings): Card {
  const card = readCard(new JsonDocument(output));
  if (!card) throw new UserError("The signed card would be larger than 1 MiB. Shorten it.");
  if (card.signatures.length > MAX_SIGNATURES) {
    throw new UserError(`The card would have more than ${MAX_SIGNATURES} signatures. Remove those of old keys.`);
  }
  const own = jwks && verifySignatures(card, jwks).find((verdict) => verdict.kid === kid);
  if (own?.failure !== undefined && own.failure !== "unknownKey") {
    throw new UserError(`The key "${kid}" of the key set would not verify this signature. Check --key and --kid.`);
  }
  return card;
}

/** Signs a card that has no other error. */
export function signFile(analysis: Analysis, signer: Signer, settings: Settings): Signing {
  const [first] = analysis.cards;
  if (first?.source.document.text !== analysis.file.text) {
    throw new UserError("Only a JSON card can be signed. Save the card as its server sends it, and sign that.");
  }
  const { card } = first;
  const { document } = first.source;
  const replaced = card ? signaturesBy(card, signer.kid).map(({ pointer }) => pointer) : [];
  const findings = analysis.findings.filter((finding) => remainsAfterSigning(finding, replaced));
  const leftOut = analysis.leftOut.filter(({ rule }) => !FIXED_BY_SIGNING.includes(rule));
  if ([...findings, ...leftOut].some(({ severity }) => severity === "error")) {
    // A file that is no card may be the private key, given by mistake, so its text is never shown.
    return { findings, leftOut, text: card ? document.text : "" };
  }
  if (!card) {
    const [fault] = document.faults;
    throw new UserError(fault ? describeTextFault(fault) : "The file is not an agent card.");
  }

  const output = signCard(document, card, signer);
  const notes = notesOnSigning(readSigned(output, signer, settings), signer, settings.jwks);
  const conceal = concealerFor(document);
  return { output, notes: notes.map((note) => safeText(note, conceal, Infinity)) };
}
