import canonicalize from "canonicalize";
import type { Located } from "../json/located.ts";
import { isObject, type Json } from "../json/value.ts";
import { oncePerCard, type Card } from "../model/card.ts";
import { escapeNonAscii, toPythonJson } from "./python-json.ts";
import { sdkContent } from "./sdk-payload.ts";
import { specContent } from "./spec-payload.ts";

/** The ways in which signers turn a card into bytes. `plain` drops nothing but `signatures`. */
export const PAYLOAD_FORMS = ["spec", "sdk", "plain"] as const;

export type PayloadForm = (typeof PAYLOAD_FORMS)[number];

function signedMembers({ root }: Card): Located[] {
  const signatures = root.member("signatures");
  return root.node.members.filter(({ key }) => key !== signatures?.key);
}

export const specContentOf = oncePerCard((card) => specContent(signedMembers(card)));
export const sdkContentOf = oncePerCard((card) => sdkContent(signedMembers(card)));

/** What RFC 8785 cannot write, in words. */
export const NOT_CANONICAL = "half of a surrogate pair or a number too large for a double";

function toCanonicalJson(content: Json): string | undefined {
  try {
    return canonicalize(content);
  } catch {
    return undefined;
  }
}

/** Each form's RFC 8785 text, or undefined if it holds a value that RFC 8785 cannot write. */
export const payloadsOf = oncePerCard((card): Record<PayloadForm, string | undefined> => ({
  spec: toCanonicalJson(specContentOf(card).content),
  sdk: toCanonicalJson(sdkContentOf(card).content),
  plain: toCanonicalJson(Object.fromEntries(signedMembers(card).map(({ name, value }) => [name, value]))),
}));

/** Mistakes of known signers. A signature over such a payload is invalid, but its cause can be named. */
export type PayloadMistake = "escapedText" | "floatNumbers" | "typedForm";

/** The JS SDK's typed schemes, `{ "scheme": { "$case": … } }`, are unknown keys to its own signer. */
function withoutSchemes(content: Json): Json {
  if (!isObject(content)) return content;
  return Object.fromEntries(Object.entries(content).filter(([name]) => name !== "securitySchemes"));
}

/** The payloads that those mistakes give for this card, leaving out any that equals a correct payload. */
export const faultyPayloadsOf = oncePerCard((card): Map<string, PayloadMistake> => {
  const right = Object.values(payloadsOf(card)).filter((payload) => payload !== undefined);
  const { content } = sdkContentOf(card);
  const python = toPythonJson(content);
  const typed = toCanonicalJson(withoutSchemes(content));
  const { sdk = "" } = payloadsOf(card);

  const faulty = new Map<string, PayloadMistake>(right.map((payload) => [escapeNonAscii(payload), "escapedText"]));
  faulty.set(python, sdk === escapeNonAscii(sdk) ? "floatNumbers" : "escapedText");
  if (typed !== undefined) faulty.set(typed, "typedForm");
  for (const payload of right) faulty.delete(payload);
  return faulty;
});
