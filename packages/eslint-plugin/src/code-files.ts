// What `agent-card-lint/eslint/source` hands to the rules, which are synchronous and can load no parser themselves.
import { extensionOf, mayHoldCard, type FrontEnd } from "@agent-card-lint/core";

/** By extension. */
export const codeFrontEnds = new Map<string, FrontEnd>();

/** The text of each file that the processor has in hand, by its path. ESLint itself is given an empty text for it. */
export const processedTexts = new Map<string, string>();

/** The front end for a file of code, `"none"` if its text rules a card out, and nothing for any other file. */
export function codeFrontEndFor(path: string, text: string): FrontEnd | "none" | undefined {
  const frontEnd = codeFrontEnds.get(extensionOf(path));
  return frontEnd && !mayHoldCard(path, text) ? "none" : frontEnd;
}
