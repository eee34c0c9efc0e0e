import type { JsonDocument } from "../json/document.ts";
import { positionsIn } from "../json/range.ts";
import type { TextFault } from "../json/syntax.ts";

const CAUSES: Partial<Record<TextFault["kind"], string>> = {
  tooLarge: "is larger than 1 MiB",
  tooDeep: "is nested deeper than 64 levels",
  encoding: "is not UTF-8",
  empty: "is empty",
};

/** Why a document holds no card, as the end of a sentence. */
export function describeUnreadable({ faults: [fault], text }: JsonDocument): string {
  if (!fault) return "is not an A2A agent card";
  return CAUSES[fault.kind] ?? `is not valid JSON at line ${positionsIn(text)(fault.range).line}`;
}
