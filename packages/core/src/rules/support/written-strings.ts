// How a rule reads and marks text, so that it treats a known string and the written parts of an unknown one alike.
import type { StringPart } from "../../contract/front-end.ts";
import type { DocumentContext, Problem } from "../../contract/rule.ts";
import type { Located } from "../../json/located.ts";
import type { Range } from "../../json/range.ts";
import { fileRangesIn, stringsIn } from "../../json/strings.ts";
import type { PartialAddress } from "../../model/partial-address.ts";
import type { UrlField } from "../../model/urls.ts";
import { joinParts, placesIn } from "../../unknowns/string-parts.ts";
import { lazily } from "../../util/lazily.ts";

type Reading = Pick<DocumentContext, "document" | "unknowns">;
type Marking = Pick<Problem, "at" | "mark" | "place">;

interface WrittenText {
  /** With `UNKNOWN` for each unknown part. */
  value: string;
  /** Set where some are unknown. */
  parts?: readonly StringPart[];
  /** Leads from a range of `value` to the document's text. None where parts are unknown, so that nothing edits them. */
  inDocument?: (range: Range) => Range;
  marking: (range: Range) => Marking;
}

/** Marks a value whole or, where it is partly known, the part in which a range of its text starts. */
export function markingIn({ unknowns }: Reading, at: Located, range: Range): Marking {
  const parts = unknowns?.partsAt(at);
  return parts ? { at, place: placesIn(parts, range)[0] } : { at };
}

/** Marks a URL whole or, where it is partly known, the component at fault. */
export function markingOfUrl(
  reading: Reading,
  url: UrlField,
  component: keyof PartialAddress["ranges"] | "all",
): Marking {
  const range = component === "all" ? undefined : url.ranges?.[component];
  return markingIn(reading, url.node, range ?? [0, url.text.length]);
}

/** A string's value, or its written parts with `standIn` for each unknown one. */
export function writtenTextAt({ unknowns }: Reading, at: Located<string>, standIn?: string): string {
  const parts = unknowns?.partsAt(at);
  return parts ? joinParts(parts, standIn) : at.value;
}

/** Every key and string of a card. Known ones need the syntax tree, so `mayMatch` first tests the document's text. */
export function writtenTextsOf(reading: Reading, mayMatch: (json: string) => boolean): WrittenText[] {
  const { document, unknowns } = reading;
  const known = (mayMatch(document.text) ? stringsIn(document.tree) : []).map((string): WrittenText => {
    const ranges = lazily(() => fileRangesIn(document.tree, string));
    const inDocument = (range: Range) => ranges()(range);
    return { value: string.value, inDocument, marking: (range) => ({ at: string.at, mark: inDocument(range) }) };
  });
  const partlyKnown = (unknowns?.all ?? []).flatMap((at): WrittenText[] => {
    const parts = unknowns?.partsAt(at);
    return parts ? [{ value: joinParts(parts), parts, marking: (range) => markingIn(reading, at, range) }] : [];
  });
  return known.concat(partlyKnown);
}
