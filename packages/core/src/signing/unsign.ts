import { remove } from "../edit/edits.ts";
import { readPastTrailingCommas } from "../edit/trailing-commas.ts";
import type { Source } from "../json/document.ts";
import { readCard } from "../model/card.ts";
import { edited } from "./edited.ts";

/** A card's text without its signatures. None if it has none, or if it is not safe to edit. */
export function withoutSignatures(source: Source): string | undefined {
  const document = readPastTrailingCommas(source, "");
  const card = readCard(document);
  const signatures = card?.isSigned && !document.isUnsafeToEdit ? card.root.field("signatures") : undefined;
  return signatures && edited(document, [remove(signatures)]);
}
