import type { CardFile } from "../contract/card-file.ts";
import type { Settings } from "../contract/settings.ts";
import { applyTextEdits } from "../edit/text-edits.ts";
import type { Source } from "../json/document.ts";
import { analyse, type Analysis } from "./analyse.ts";

/** Neighbouring fixes take turns, so a run of them halves with each pass. No file under the size limit needs this many. */
const MAX_PASSES = 32;

export interface Fixed {
  before: Analysis;
  after: Analysis;
  /** The new content, byte order mark included; none if nothing changed. */
  output: string | undefined;
}

/** Applies fixes pass by pass, as ESLint does, until none is left. */
export function applyFixes(source: Source, settings: Settings, file: CardFile = {}): Fixed {
  const before = analyse(source, settings, file);
  let after = before;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const fixes = after.findings.flatMap(({ fix }) => fix ?? []);
    if (fixes.length === 0) break;
    const next = analyse(after.document.bom + applyTextEdits(after.document.text, fixes), settings, file);
    // A fix can push a card past the size or depth limit, where it could no longer be checked.
    if (!next.document.root) break;
    after = next;
  }
  return { before, after, output: after === before ? undefined : after.document.bom + after.document.text };
}
