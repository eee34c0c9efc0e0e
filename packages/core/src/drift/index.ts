// Compares two cards as they are written. `compare` reads both through the model, which hides what a server's
// serialiser did to a card: another layout, another casing, a dropped default.
import { describeUnreadable } from "../compare/unreadable.ts";
import { JsonDocument, type Source } from "../json/document.ts";
import type { Located } from "../json/located.ts";
import { rangeOf } from "../json/tree.ts";
import { resolveEscapes } from "../json/unescaped.ts";
import { describeType, isEmpty } from "../json/value.ts";
import { recogniseCard } from "../model/recognise.ts";
import { concealerFor, maskSecrets } from "../secrets/conceal.ts";
import { printable, shorten } from "../text/escape.ts";
import { UserError } from "../user-error.ts";
import { findDifferences } from "./differences.ts";

export { markdownCode, markdownTable } from "../text/markdown.ts";

const MOST_LISTED = 200;
const LONGEST_VALUE = 80;
/** How much of two long texts is shown before the place where they part. */
const CONTEXT = 20;

/** One difference, fit to be shown. It lacks the side that has no such value. */
export interface DriftedValue {
  /** Into the new card or, for something that is gone, into the old one. */
  pointer: string;
  before?: string;
  after?: string;
}

export interface Drift {
  differences: DriftedValue[];
  /** How many there are, listed or not. */
  total: number;
}

interface NamedSource {
  name: string;
  source: Source;
}

function readSide({ name, source }: NamedSource) {
  const document = new JsonDocument(source);
  const root = recogniseCard(document.root)?.node;
  if (!root) throw new UserError(`Cannot compare ${name}: it ${describeUnreadable(document)}.`);
  const masked = maskSecrets(document.text);
  const quote = (node: Located): string => {
    if (node.isObject() || node.isList())
      return isEmpty(node.value) ? JSON.stringify(node.value) : describeType(node.value);
    return resolveEscapes(masked.slice(...rangeOf(document.tree.valueOf(node))));
  };
  return { root, quote, conceal: concealerFor(document) };
}

/** Where to start showing two texts, so that their first difference is not cut off. */
function startOfExcerpt(before = "", after = ""): number {
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  return shared > LONGEST_VALUE - CONTEXT ? shared - CONTEXT : 0;
}

const excerpt = (text: string, start: number): string =>
  printable(shorten(start > 0 ? `…${text.slice(start)}` : text, LONGEST_VALUE));

/** Throws a `UserError` if either is no card in JSON. */
export function findDrift(oldCard: NamedSource, newCard: NamedSource): Drift {
  const [old, current] = [readSide(oldCard), readSide(newCard)];
  // Only one of the cards may show that a text is a secret.
  const conceal = (text: string) => old.conceal(current.conceal(text));
  const found = findDifferences({ before: old.root, after: current.root });
  const differences = found.slice(0, MOST_LISTED).map((difference) => {
    const before = difference.before && conceal(old.quote(difference.before));
    const after = difference.after && conceal(current.quote(difference.after));
    const start = startOfExcerpt(before, after);
    return {
      pointer: conceal((difference.after ?? difference.before)?.pointer ?? ""),
      before: before && excerpt(before, start),
      after: after && excerpt(after, start),
    };
  });
  return { differences, total: found.length };
}
