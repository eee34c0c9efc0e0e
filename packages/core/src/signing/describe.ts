import type { KeySet } from "../contract/rule-settings.ts";
import type { Card } from "../model/card.ts";
import { parameter, protectedHeaderOf } from "./jws.ts";
import { verifySignatures } from "./verify.ts";

/** The strings come from the card, so they are untrusted. One that the header lacks is undefined. */
export interface SignatureSummary {
  alg: string | undefined;
  kid: string | undefined;
  jku: string | undefined;
  /** Undefined without keys. */
  verifies: boolean | undefined;
}

export function describeSignatures(card: Card, keys?: KeySet): SignatureSummary[] {
  const verdicts = keys ? verifySignatures(card, keys) : [];
  return card.signatures.map((signature, index) => {
    const header = protectedHeaderOf(signature);
    return {
      alg: parameter(header, "alg"),
      kid: parameter(header, "kid"),
      jku: parameter(header, "jku"),
      verifies: keys && verdicts[index]?.forms !== undefined,
    };
  });
}
