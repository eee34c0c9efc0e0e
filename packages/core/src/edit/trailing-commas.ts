import { JsonDocument, type Source } from "../json/document.ts";
import { applyTextEdits } from "./text-edits.ts";

/**
 * Parses a text as it is once `--fix` has removed its trailing commas. Each comma is replaced with `filler`: a space
 * keeps every position.
 */
export function readPastTrailingCommas(source: Source, filler: "" | " "): JsonDocument {
  const document = new JsonDocument(source);
  const commas = document.faults.filter(({ kind }) => kind === "trailingComma");
  if (commas.length === 0) return document;
  const edits = commas.map(({ range }) => ({ range, text: filler }));
  return new JsonDocument(document.bom + applyTextEdits(document.text, edits));
}
