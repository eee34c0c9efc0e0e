// A secret counts wherever it is written: in a part of an unknown string, in a default, or in one of two branches.
import type { CardSource, StringPart, Unknowns } from "../contract/front-end.ts";
import type { Place } from "../contract/place.ts";
import type { Located } from "../json/located.ts";
import { contains, type Range } from "../json/range.ts";
import { sourceRangesIn } from "../json/unescaped.ts";
import { concealerFor } from "../secrets/conceal.ts";
import { findSecrets } from "../secrets/find-secrets.ts";
import type { Secret } from "../secrets/secret.ts";
import { looksRandom } from "../secrets/values.ts";
import type { Conceal } from "../text/message.ts";
import { lazily } from "../util/lazily.ts";
import { memoize } from "../util/memoize.ts";
import { joinParts, placesIn, sliceParts } from "./string-parts.ts";

/** For an unknown part. A token ends at a dot, while a password, a user name and a query's value go on. */
const STAND_IN = ".";
/** How many parts on each side of a default are searched with it. */
const NEIGHBOURS = 4;

interface SecretInCode extends Omit<Secret, "range"> {
  /** The unknown value that holds it. */
  at: Located;
  /** Its written characters, split at each unknown part. */
  texts: string[];
  places: Place[];
}

interface PartlyKnownString {
  at: Located;
  parts: readonly StringPart[];
  /** In the JSON text, without the quotes. */
  range: Range;
  /** Leads from a range within that one to the joined parts. */
  inParts: (range: Range) => Range;
}

/** The inverse of `sourceRangesIn`, for the content of a JSON string. */
function valueRangesIn(escaped: string, length: number): (range: Range) => Range {
  const offsets = lazily(() => {
    const inSource = sourceRangesIn(escaped);
    return new Map(Array.from({ length: length + 1 }, (_, offset) => [inSource([offset, offset])[0], offset]));
  });
  return ([start, end]) => [offsets().get(start) ?? 0, offsets().get(end) ?? length];
}

/** The default in `f"https://me:{getenv('PASSWORD', '…')}@host"` is a secret only between its neighbours. */
function inContext(alternative: readonly StringPart[], parts: readonly StringPart[]): StringPart[][] {
  const isWrittenIn = ({ file, range }: Place) =>
    alternative.some(({ place }) => place.file === file && contains(range, place.range));
  const index = parts.findIndex(({ text, place }) => text === undefined && isWrittenIn(place));
  if (index === -1) return [];
  const before = parts.slice(Math.max(0, index - NEIGHBOURS), index);
  return [[...before, ...alternative, ...parts.slice(index + 1, index + 1 + NEIGHBOURS)]];
}

function stringsAt(unknowns: Unknowns, at: Located): (readonly StringPart[])[] {
  const [parts, alternatives] = [unknowns.partsAt(at) ?? [], unknowns.alternativesAt(at)];
  return [parts, ...alternatives, ...alternatives.flatMap((alternative) => inContext(alternative, parts))];
}

/**
 * The card as JSON text with each string that an unknown value may be, since a key or a neighbour may be what marks a
 * secret. `"apiKey": a or "x" or "y"` becomes `"apiKey": "x", "apiKey": "y"`.
 */
function writeOut(root: Located, unknowns: Unknowns): { text: string; candidates: PartlyKnownString[] } {
  const candidates: PartlyKnownString[] = [];
  let text = "";
  const writeStrings = (at: Located, key: string): void => {
    for (const parts of stringsAt(unknowns, at)) {
      const value = joinParts(parts, STAND_IN);
      const escaped = JSON.stringify(value).slice(1, -1);
      const start = text.length + key.length + 1;
      text += `${key}"${escaped}", `;
      candidates.push({
        at,
        parts,
        range: [start, start + escaped.length],
        inParts: valueRangesIn(escaped, value.length),
      });
    }
  };
  const write = (at: Located): void => {
    const key = at.parent?.isObject() ? `${JSON.stringify(at.name)}: ` : "";
    if (at.isList() || at.isObject()) {
      text += key + (at.isList() ? "[" : "{");
      (at.isList() ? at.elements : at.members).forEach(write);
      if (at.isList()) writeStrings(at, "");
      text += at.isList() ? "], " : "}, ";
    } else if (unknowns.expressionAt(at) === undefined) text += `${key}${JSON.stringify(at.value)}, `;
    else writeStrings(at, key);
  };
  write(root);
  return { text, candidates };
}

function locate(
  { range: [from, to], ...secret }: Secret,
  { at, parts, range: [start], inParts }: PartlyKnownString,
): SecretInCode {
  const range = inParts([from - start, to - start]);
  const texts = joinParts(sliceParts(parts, range), "\0").split("\0");
  // In `?api_key=tenant_2024_{id}` the secret is the unknown part.
  const isWritten = texts.length === 1 || texts.some(looksRandom);
  return { ...secret, verdict: isWritten ? secret.verdict : "doubtful", at, texts, places: placesIn(parts, range) };
}

/** The secrets that a card's document lacks, because a placeholder stands for the value that holds them. */
export function secretsInUnknowns({
  document: { root },
  unknowns,
}: Pick<CardSource, "document" | "unknowns">): SecretInCode[] {
  if (!root || !unknowns?.all.some((at) => unknowns.partsAt(at) ?? unknowns.alternativesAt(at).length > 0)) return [];
  const { text, candidates } = writeOut(root, unknowns);
  let index = 0;
  return findSecrets(text).flatMap((secret) => {
    while ((candidates[index]?.range[1] ?? Infinity) <= secret.range[0]) index++;
    const holder = candidates[index];
    return holder && holder.range[0] <= secret.range[0] ? locate(secret, holder) : [];
  });
}

/** Adds their places to `TextFile.secrets`, so that no frame or diff shows them. */
export function noteSecretsInUnknowns(source: CardSource): void {
  for (const { places } of secretsInUnknowns(source)) {
    for (const { file, range } of places) (file.secrets ??= []).push(range);
  }
}

/** Removes a card's secrets, those in its unknown values too, from text that quotes the card or its code. */
export const concealerForCard = memoize((source: CardSource): Conceal => {
  const leaks = secretsInUnknowns(source).filter(({ verdict }) => verdict !== "doubtful");
  return concealerFor(
    source.document,
    leaks.flatMap(({ texts }) => texts),
  );
}, new WeakMap());
