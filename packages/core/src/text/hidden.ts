import type { Range } from "../json/range.ts";
import { lazily } from "../util/lazily.ts";

// The ranges are spelled out because Unicode properties are slow to compile. U+FE0F follows so many emoji that it
// counts only when it is repeated.
const MAY_HIDE_TEXT =
  /[\x7F-\x9F\xAD\u061C\u115F\u1160\u180E\u200B-\u200F\u202A-\u202E\u2060-\u206F\u3164\uFEFF\uFFA0\uFFF0-\uFFFB\uD82F\uD834]|[\uDB40-\uDB43]|[\u034F\u17B4\u17B5\u180B-\u180D\u180F\uFE00-\uFE0E]|\uFE0F\uFE0F|\\[bfr]|\\u(?:00[0189aA]|007[fF]|034|061|11[56]|1[78]|20[06]|202[a-eA-E]|316|[dD][89a-fA-F]|[fF][eEfF])/;
const HIDDEN_IN_ASCII = ["\\u", "\\b", "\\f", "\\r", "\x7F"];

/** A quick test of JSON text for anything that `findHidden` or `findLoneSurrogates` could report, escaped or not. */
export function mayHideText(json: string): boolean {
  const isAscii = !/[\x80-\uFFFF]/.test(json);
  return (!isAscii || HIDDEN_IN_ASCII.some((mark) => json.includes(mark))) && MAY_HIDE_TEXT.test(json);
}

/** From a string, because a literal's Unicode properties are looked up when the module loads, which takes 2 ms. */
const unicode = (source: string, flags = ""): RegExp => new RegExp(source, `u${flags}`);
const scripts = (...names: string[]): RegExp => unicode(names.map((name) => `\\p{sc=${name}}`).join("|"));

const REGIONAL_FLAG = /\u{1F3F4}[\u{E0061}-\u{E007A}]{2}[\u{E0030}-\u{E0039}\u{E0061}-\u{E007A}]{1,3}\u{E007F}/u;
const INVISIBLE = String.raw`(?![\t\n]|\r\n)[\p{Cc}\p{Default_Ignorable_Code_Point}\uFFF9-\uFFFB]`;

/** A flag such as Scotland's and an emoji with its selector are matched so that they stay out of any run. */
const sequenceOrRun = lazily(() => unicode(`${REGIONAL_FLAG.source}|\\p{Emoji}\uFE0F|(?<run>(?:${INVISIBLE})+)`, "g"));

const rightToLeft = lazily(() => scripts("Arabic", "Hebrew", "Syriac", "Thaana", "Nko", "Adlam"));
const EMBEDDINGS = /[\u202A-\u202C\u2066-\u2069]/g;
const DIRECTION_MARKS = /[\u200E\u200F\u061C]/g;

/** A longer run serves no script, and can carry a message. */
const LONGEST_NEEDED_RUN = 4;

/** The invisible characters that writing needs, each with a test of the two characters around it. */
const needed = lazily((): [run: RegExp, neighbours: RegExp][] => [
  [
    /^(?:\u200C|\u200D|\uFE0E|\uFE0F)+$/,
    unicode(String.raw`(?![\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{ASCII}])[\p{L}\p{M}\p{N}\p{So}\p{Emoji}]`),
  ],
  // Hyphenation, and the break in a German ligature.
  [/^\xAD$/, unicode(String.raw`\p{L}`)],
  [/^\u200C$/, /^f[fhiklt]$/],
  // Word breaks in scripts that are written without spaces.
  [/^[\u200B\u2060]$/, scripts("Thai", "Lao", "Khmer", "Myanmar", "Tibetan", "Javanese")],
  [unicode(String.raw`^[\p{Variation_Selector}\u034F]$`), /[\x80-\uFFFF]/],
  // What is left of a deleted emoji says nothing.
  [/^\uFE0F$/, /^/],
  [/^[\u180B-\u180F]+$/, scripts("Mongolian")],
  [/^[\u115F\u1160]$/, scripts("Hangul")],
]);

function isNeeded(text: string, [start, end]: Range, hasRightToLeft: boolean): boolean {
  if (end - start > LONGEST_NEEDED_RUN) return false;
  const unmarked = text.slice(start, end).replace(DIRECTION_MARKS, "");
  const rest = hasRightToLeft ? unmarked.replace(EMBEDDINGS, "") : unmarked;
  const before = Array.from(text.slice(Math.max(0, start - 2), start)).at(-1) ?? "";
  const [after = ""] = text.slice(end, end + 2);
  return rest === "" || needed().some(([run, neighbours]) => run.test(rest) && neighbours.test(before + after));
}

/** The halves of surrogate pairs that stand alone, as `"🌊".slice(0, 1)` leaves one. */
export function findLoneSurrogates(text: string): Range[] {
  const matches = text.matchAll(/[\uD800-\uDFFF]/gu);
  return Array.from(matches, ({ index }): Range => [index, index + 1]);
}

/** The runs of characters that a person cannot see, and that no script or emoji around them needs. */
export function findHidden(text: string): Range[] {
  if (!/[^\t\n -~]/.test(text)) return [];
  const hasRightToLeft = rightToLeft().test(text.replace(DIRECTION_MARKS, ""));
  return Array.from(text.matchAll(sequenceOrRun()))
    .filter((match) => match.groups?.run)
    .map(({ index, 0: run }): Range => [index, index + run.length])
    .filter((range) => !isNeeded(text, range, hasRightToLeft));
}
