import { remove, splice } from "../edit/edits.ts";
import { JsonDocument, type Source } from "../json/document.ts";
import { readCard } from "../model/card.ts";
import { edited } from "./edited.ts";

/** `--fix` removes trailing commas, so they must not hide a card's signatures from `--unsign`. */
function readPastTrailingCommas(source: Source): JsonDocument {
  const document = new JsonDocument(source);
  const removals = document.faults.filter(({ kind }) => kind === "trailingComma").map(({ range }) => splice(range));
  return removals.length === 0 ? document : new JsonDocument(edited(document, removals));
}

/** A card's text without its signatures. None if it has none, or if it is not safe to edit. */
export function withoutSignatures(source: Source): string | undefined {
  const document = readPastTrailingCommas(source);
  const card = readCard(document);
  const signatures = card?.isSigned && !document.isUnsafeToEdit ? card.root.field("signatures") : undefined;
  return signatures && edited(document, [remove(signatures)]);
}
