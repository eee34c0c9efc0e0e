import { defineRule, type Problem } from "../../contract/rule.ts";
import type { Located } from "../../json/located.ts";
import type { JsonObject } from "../../json/value.ts";
import { algorithmNamed, ALGORITHMS, expectedLength, isUnsafeAlgorithm } from "../../signing/algorithms.ts";
import { decodeBase64url, isSecureKeyUrl, parameter, protectedHeaderOf } from "../../signing/jws.ts";
import { fold, quotedList } from "../../text/words.ts";
import { exampleSignature } from "../support/examples.ts";

const messages = {
  badHeader: `"protected" must be a JSON object in base64url, without padding. No client can verify this signature: sign the card again.`,
  missingParameters:
    "The protected header has no {{names}}, and verifiers refuse a signature without alg, kid and typ. Sign the card again.",
  unsafeAlgorithm: `The algorithm "{{alg}}" cannot prove who signed the card: whoever can check such a signature can also forge it. Sign with a key pair, such as ES256 or EdDSA.`,
  misspelledAlgorithm: `The algorithm "{{alg}}" must be spelled "{{name}}", or no client can verify the signature. Sign the card again.`,
  insecureKeyUrl: `The header's "jku" is not an https URL, so whoever can intercept it can swap the keys. Sign again with an https address.`,
  badEncoding: `"signature" must be base64url, without padding. No client can verify it: sign the card again.`,
  badLength:
    "The signature has {{length}} bytes, but {{alg}} produces {{expected}}. It is a placeholder, cut short or in DER form: sign the card again.",
};

type FormatProblem = Problem<keyof typeof messages> | undefined;

function checkHeader(at: Located<string>, header: JsonObject | undefined): FormatProblem {
  if (!header) return { messageId: "badHeader", at };
  const alg = parameter(header, "alg") ?? "";
  if (isUnsafeAlgorithm(alg)) return { messageId: "unsafeAlgorithm", data: { alg }, at };
  const missing = ["alg", "kid", "typ"].filter((name) => parameter(header, name) === undefined);
  if (missing.length > 0) return { messageId: "missingParameters", data: { names: quotedList(missing, "or") }, at };
  const meant = algorithmNamed(alg) ? undefined : ALGORITHMS.find(({ name }) => fold(name) === fold(alg));
  if (meant) return { messageId: "misspelledAlgorithm", data: { alg, name: meant.name }, at };
  // The Python SDK writes an absent "jku" as null.
  const { jku = null } = header;
  const isSecure = jku === null || (typeof jku === "string" && isSecureKeyUrl(jku));
  return isSecure ? undefined : { messageId: "insecureKeyUrl", at };
}

function checkValue(at: Located<string>, header: JsonObject | undefined): FormatProblem {
  const bytes = decodeBase64url(at.value);
  if (!bytes) return { messageId: "badEncoding", at };
  const algorithm = algorithmNamed(parameter(header, "alg"));
  const expected = algorithm && expectedLength(algorithm, bytes.length);
  if (!algorithm || expected === undefined) return undefined;
  return { messageId: "badLength", data: { length: bytes.length, alg: algorithm.name, expected }, at };
}

export const signatureFormat = defineRule({
  name: "signature-format",
  severity: "error",
  summary: "Require each signature to be a well-formed JWS made with a key pair.",
  why: "A client that checks signatures refuses a card whose signature it cannot read. This rule needs no keys, so it cannot tell whether a signature is genuine: `signature-verifies` does that.",
  spec: "8.4.2",
  messages,
  examples: { bad: { signatures: [exampleSignature("none")] }, good: { signatures: [exampleSignature()] } },
  check({ card, report }) {
    for (const entity of card.signatures) {
      const encoded = entity.text("protected");
      const value = entity.text("signature");
      const header = protectedHeaderOf(entity);
      const fault = (encoded && checkHeader(encoded, header)) ?? (value && checkValue(value, header));
      if (fault) report(fault);
    }
  },
});
