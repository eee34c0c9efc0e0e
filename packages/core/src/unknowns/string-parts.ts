// A string that code puts together is searched as one text, in which each unknown part takes one character.
import type { StringPart } from "../contract/front-end.ts";
import type { Place } from "../contract/place.ts";
import type { Range } from "../json/range.ts";
import { UNKNOWN } from "../text/partly-known.ts";

/** `standIn` is one character. Whichever it is, the offsets in the result are the same. */
export const joinParts = (parts: readonly StringPart[], standIn = UNKNOWN): string =>
  parts.map(({ text }) => text ?? standIn).join("");

/** The parts that a range of the joined text covers, each cut to that range. */
export function sliceParts(parts: readonly StringPart[], [start, end]: Range): StringPart[] {
  const covered: StringPart[] = [];
  let offset = 0;
  for (const { text, place } of parts) {
    if (offset >= end) break;
    const length = text?.length ?? 1;
    if (offset + length > start && length > 0) {
      covered.push({ text: text?.slice(Math.max(0, start - offset), end - offset), place });
    }
    offset += length;
  }
  return covered;
}

/** The characters themselves where the code has them once and unescaped, and else the whole place. */
function narrow({ file, range }: Place, text: string): Place {
  const code = file.text.slice(...range);
  const index = code.indexOf(text);
  if (index === -1 || index !== code.lastIndexOf(text)) return { file, range };
  return { file, range: [range[0] + index, range[0] + index + text.length] };
}

/** Where the characters in a range of the joined text are written. Each part has its own place, in any file. */
export const placesIn = (parts: readonly StringPart[], range: Range): Place[] =>
  sliceParts(parts, range).flatMap(({ text, place }) => (text === undefined ? [] : narrow(place, text)));
