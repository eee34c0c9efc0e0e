import type { Analysis } from "../contract/analysis.ts";
import type { CardFile } from "../contract/card-file.ts";
import type { Settings } from "../contract/settings.ts";
import type { TextEdit } from "../edit/edits.ts";
import { applyTextEdits } from "../edit/text-edits.ts";
import type { Source } from "../json/document.ts";
import { analyse } from "./analyse.ts";

/** Neighbouring fixes take turns, so a run of them halves with each pass. No file under the size limit needs this many. */
const MAX_PASSES = 32;

export interface Fixed {
  before: Analysis;
  after: Analysis;
  /** The new content, byte order mark included; none if nothing changed. */
  output: string | undefined;
  /** What the fixes leave for a person to do, as sentences. */
  notes: string[];
}

const readableCardsIn = ({ cards }: Analysis): number => cards.filter(({ source }) => source.document.root).length;

/** Of two fixes at one place, the first is applied. So they come in the order of their findings, as in ESLint. */
const editsOf = ({ findings, fixes }: Analysis): TextEdit[] => [
  ...new Set([...findings.flatMap(({ fix }) => fix ?? []), ...fixes.map(({ edit }) => edit)]),
];

/** Applies fixes pass by pass, as ESLint does, until none is left. */
export function applyFixes(source: Source, settings: Settings, file: CardFile = {}): Fixed {
  const before = analyse(source, settings, file);
  const notes = new Set<string>();
  let after = before;
  for (let pass = 0; pass < MAX_PASSES && after.fixes.length > 0; pass++) {
    const next = analyse(after.bom + applyTextEdits(after.file.text, editsOf(after)), settings, file);
    // No fix should leave a file that cannot be read. If one did, it must not be written.
    if (readableCardsIn(next) < Math.max(1, readableCardsIn(after))) break;
    for (const { fixable, afterFix } of after.findings) if (fixable && afterFix) notes.add(afterFix);
    after = next;
  }
  return { before, after, output: after === before ? undefined : after.bom + after.file.text, notes: [...notes] };
}
