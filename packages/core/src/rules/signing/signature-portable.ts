import { defineRule } from "../../contract/rule.ts";
import type { KeySet } from "../../contract/rule-settings.ts";
import type { Located } from "../../json/located.ts";
import { isEmpty } from "../../json/value.ts";
import type { Card } from "../../model/card.ts";
import { keyIdOf } from "../../signing/jws.ts";
import { sdkContentOf, specContentOf, type PayloadForm } from "../../signing/payloads.ts";
import { pointersTo } from "../../signing/pointers.ts";
import { verifySignatures } from "../../signing/verify.ts";
import { groupBy } from "../../util/group-by.ts";
import { exampleSignature } from "../support/examples.ts";

const messages = {
  unknown:
    "The specification and the JS and Python SDKs sign different bytes because of {{causes}}, so each rejects a signature made the other's way, and the SDKs' way leaves {{uncovered}} unsigned. Sign both ways with `agent-card-lint sign --also-sdk`.",
  spec: "The JS and Python SDKs will reject this card: it is signed over the specification's payload, and theirs differs because of {{causes}}. Add a signature for them with `agent-card-lint sign --also-sdk`; that one leaves {{uncovered}} unsigned.",
  sdk: "Verifiers that follow the specification will reject this card: it is signed over the SDKs' payload, which differs because of {{causes}} and leaves {{uncovered}} unsigned. Check that nobody added that after signing, then sign both ways with `agent-card-lint sign --also-sdk`.",
  plain:
    "The JS and Python SDKs and verifiers that follow the specification will all reject this card: its signature includes {{causes}}, which they drop first. Sign it again with `agent-card-lint sign`.",
  both: "The signature for the JS and Python SDKs does not cover {{uncovered}}, so they will not notice if that is altered or removed. If you rely on it, verify the specification's signature.",
  piledUp: `The card has {{count}} signatures by the key "{{kid}}", as when a server signs it again on each request. The card then keeps growing, and clients try each stale one. Replace the old signature when you sign.`,
};

const signaturesByKey = ({ signatures }: Card) =>
  [...groupBy(signatures, (signature) => keyIdOf(signature) ?? "")].filter(([kid]) => kid !== "");

/** The payloads that are signed. Without keys, two signatures with one `kid` are assumed to come from `--also-sdk`. */
function signedForms(card: Card, keys: KeySet | undefined): PayloadForm[] {
  const verified = keys ? verifySignatures(card, keys).flatMap(({ forms = [] }) => forms) : [];
  if (verified.length > 0) return verified;
  return signaturesByKey(card).some(([, { length }]) => length === 2) ? ["spec", "sdk"] : [];
}

export const signaturePortable = defineRule({
  name: "signature-portable",
  severity: "warning",
  summary: "Require a signature to mean the same to the specification and to the official SDKs.",
  why: `The JS and Python SDKs delete every empty value and unknown key before they sign or verify. The specification keeps some, such as \`"capabilities": {}\` or a requirement with no scopes. On such a card a correct signature fails in the SDKs, and the SDKs' own signature does not protect what they deleted.

Given keys, the message says which side will reject the card. A card that is signed both ways is reported only if the SDKs' signature leaves out a value that is not empty.

One key needs at most two signatures, one for each payload. More under one \`kid\` are reported. They pile up because the SDKs' signers append to the list, and never replace.`,
  spec: "8.4.1",
  messages,
  examples: {
    bad: { capabilities: {}, signatures: [exampleSignature()] },
    good: { capabilities: { streaming: false }, signatures: [exampleSignature()] },
  },
  assumes: ["/**"],
  check({ card, settings, report }) {
    if (card.signatures.length === 0) return;
    const { causes, uncovered } = sdkContentOf(card);
    const payloadCount = causes.length === 0 ? 1 : 2;
    for (const [kid, signatures] of signaturesByKey(card)) {
      const surplus = signatures[payloadCount];
      const data = { kid, count: signatures.length };
      if (surplus) report({ messageId: "piledUp", data, at: surplus.node, mark: "key" });
    }
    if (causes.length === 0 && !settings.jwks) return;

    /** One finding stands for all the values, at the first of them. */
    const reportAny = (messageId: keyof typeof messages, values: Located[], left = uncovered) => {
      const data = { causes: pointersTo(values), uncovered: pointersTo(left) };
      if (values.length > 0) report({ messageId, data, at: values[0], mark: "key" });
    };
    const forms = signedForms(card, settings.jwks);
    if (forms.includes("spec") && forms.includes("sdk")) {
      const meaningful = uncovered.filter(({ value }) => !isEmpty(value));
      reportAny("both", meaningful, meaningful);
    } else if (forms.includes("spec")) reportAny("spec", causes);
    else if (forms.includes("sdk")) reportAny("sdk", causes);
    else if (forms.includes("plain")) reportAny("plain", specContentOf(card).unset);
    else reportAny("unknown", causes);
  },
});
