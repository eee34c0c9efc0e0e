import { defineRule, type Problem } from "../../contract/rule.ts";
import type { KeySet } from "../../contract/rule-settings.ts";
import { NOT_CANONICAL } from "../../signing/payloads.ts";
import { MAX_SIGNATURES, verifySignatures, type SignatureVerdict } from "../../signing/verify.ts";
import { quotedList } from "../../text/words.ts";
import { EXAMPLE_KEY_SET, GENUINE_SIGNATURE } from "../support/signed-example.ts";

const messages = {
  unsigned:
    "The card is not signed, so a client that holds these keys will refuse it. Sign it with `agent-card-lint sign`.",
  tooMany: `The card has more than ${MAX_SIGNATURES} signatures, so none was checked. Keep only those of the keys in use.`,
  unknownKey:
    "No signature verifies: the card names {{signers}}, and the key set has {{kids}}. Sign with one of its keys, or add the signer's public key to it.",
  mismatch: `The signature of "{{kid}}" does not verify: the card has changed since, or another key made it. If the card is as you want it, sign it again with \`agent-card-lint sign\`.`,
  escapedText: `The signature of "{{kid}}" was made with non-ASCII text escaped, as the Python SDK 1.1 does. That is not RFC 8785, so other verifiers refuse it. Sign again with \`agent-card-lint sign\` or a later SDK.`,
  floatNumbers: `The signature of "{{kid}}" was made with numbers such as 1 written as 1.0, as the Python SDK 1.1 does. That is not RFC 8785, so other verifiers refuse it. Sign again with \`agent-card-lint sign\` or a later SDK.`,
  typedForm: `The signature of "{{kid}}" leaves out "securitySchemes": the JavaScript SDK loses them when it signs its typed form of a card, or they were added later. Check them, then sign the card's JSON, such as AgentCard.toJSON(card).`,
  unreadable: `The signature of "{{kid}}" has no value in base64url, so it cannot verify. Sign the card again.`,
  refusedAlgorithm: `The signature of "{{kid}}" is refused, because its algorithm is "{{alg}}". Sign with a key pair: ECDSA, RSA or EdDSA.`,
  critical: `The signature of "{{kid}}" is refused, because its "crit" demands an extension that A2A does not define. Sign the card again without it.`,
  unusableKey: `The signature of "{{kid}}" cannot be verified, because that key {{keyFault}}. Correct the key set, or sign with another key.`,
  unsuitableKey: `The signature of "{{kid}}" is refused, because that key is not for the algorithm "{{alg}}". Correct the key set, or sign the card again.`,
  notCanonical: `The signature of "{{kid}}" cannot verify: the card holds ${NOT_CANONICAL}, which RFC 8785 cannot write. Remove that value and sign the card again.`,
};

type SignatureProblem = Problem<keyof typeof messages>;

/** A signature by a key outside the set is not reported: it may be meant for other verifiers. */
function problemsOf(verdict: SignatureVerdict): SignatureProblem[] {
  if (verdict.failure === undefined || verdict.failure === "unknownKey") return [];
  const { failure, signature, kid = "", alg = "", keyFault = "" } = verdict;
  const part = failure === "refusedAlgorithm" || failure === "critical" ? "protected" : "signature";
  return [{ messageId: failure, data: { kid, alg, keyFault }, at: signature.field(part) ?? signature.node }];
}

function namesOf(keysOrSignatures: SignatureVerdict[] | KeySet): string {
  const kids = new Set(keysOrSignatures.flatMap(({ kid }) => kid ?? []));
  return kids.size === 0 ? "no key" : quotedList([...kids]);
}

export const signatureVerifies = defineRule({
  name: "signature-verifies",
  severity: "error",
  summary: "Require the card to be signed by one of the configured keys.",
  why: `Any edit to a signed card breaks its signature, and clients that verify then refuse the agent. This rule runs when \`jwks\` or \`--jwks\` gives public keys. One signature must verify, and so must each whose \`kid\` is among the keys. It never fetches a \`jku\`.

A signature may be over the specification's payload, the SDKs' or the plain RFC 8785 form of the card: \`signature-portable\` says who will accept it. \`none\`, HMAC, \`crit\` and a key that does not suit the algorithm are refused.

When a signature fails, the rule tries the known bugs of signers, so that the message can name the cause: the Python SDK 1.1 escapes non-ASCII text, and the JavaScript SDK leaves out the schemes of its typed form.`,
  spec: "8.4.3",
  messages,
  examples: {
    options: { jwks: EXAMPLE_KEY_SET },
    bad: { version: "1.0.1", signatures: [GENUINE_SIGNATURE] },
    good: { version: "1.0.0", signatures: [GENUINE_SIGNATURE] },
  },
  assumes: ["/**"],
  check({ card, settings: { jwks }, report }) {
    if (!jwks) return;
    const place = { at: card.root.member("signatures") ?? card.root.node, mark: "key" } as const;
    const verdicts = verifySignatures(card, jwks);

    if (card.signatures.length === 0) report({ ...place, messageId: "unsigned" });
    else if (card.signatures.length > MAX_SIGNATURES) report({ ...place, messageId: "tooMany" });
    else if (verdicts.every(({ failure }) => failure === "unknownKey")) {
      report({ ...place, messageId: "unknownKey", data: { signers: namesOf(verdicts), kids: namesOf(jwks) } });
    } else for (const fault of verdicts.flatMap(problemsOf)) report(fault);
  },
});
