import { countUnknownValues, type DetailedFinding, type FileReport, type Tally } from "@agent-card-lint/core";
import { isUrl } from "@agent-card-lint/remote";
import type { Colours } from "../terminal.ts";
import { Digest } from "./digest.ts";
import { formatFolded } from "./folded.ts";
import { formatFile, formatNotes, formatTally, notesOn, unknownValueNotes } from "./listing.ts";
import { formatVerdict } from "./verdict.ts";

/** A run of more cards than this counts their unknown values, and does not name them. */
const FEW_CARDS = 3;

interface TerminalFlags {
  all?: boolean;
  quiet?: boolean;
  "dry-run"?: boolean;
  unsign?: boolean;
}

/** The format `pretty`. It takes a run's reports one by one, and keeps only what it will print. */
export class TerminalReport {
  readonly #digest = new Digest();
  readonly #notes: string[] = [];
  readonly #unknownValues: string[] = [];
  /** With `--all`, the reports that are not printed yet. */
  readonly #pending: FileReport[] = [];
  #unprobedCards = 0;

  constructor(private readonly flags: TerminalFlags) {}

  add(report: FileReport): void {
    if (isUrl(report.path) && !report.probed) this.#unprobedCards++;
    if (this.flags.all) {
      this.#pending.push(report);
      return;
    }
    this.#digest.add({ ...report, findings: report.findings.filter((finding) => !this.#isInDiff(finding)) });
    this.#notes.push(...notesOn(report));
    if (this.#unknownValues.length < FEW_CARDS) this.#unknownValues.push(...unknownValueNotes(report));
  }

  /** What can be printed before the run ends. */
  flush(colours: Colours): string {
    return this.#pending
      .splice(0)
      .map((report) => formatFile(report, colours))
      .join("");
  }

  /** The rest of the report. */
  finish(tally: Tally, fixedFiles: number, colours: Colours): string {
    const { all, quiet, unsign, "dry-run": isDryRun } = this.flags;
    const fixedByDiff = isDryRun ? tally.summary.fixable + (unsign ? tally.heldBySignature : 0) : undefined;
    const facts = { fixedFiles, fixedByDiff, unprobedCards: this.#unprobedCards, isUnsigning: unsign };
    if (all) {
      const verdict = formatVerdict(tally, { ...facts, worstRule: tally.byRule[0]?.rule }, colours);
      return this.flush(colours) + formatTally(tally, colours) + verdict;
    }
    const { text, hidesFindings, worstRule } = formatFolded(this.#digest, colours);
    const countsUnknowns = quiet ? tally.cardsWithUnknowns > 0 : tally.cardsWithUnknowns > 1 && tally.cards > FEW_CARDS;
    const unknowns = countsUnknowns ? [countUnknownValues(tally)] : this.#unknownValues;
    const verdict = formatVerdict(tally, { ...facts, worstRule, isFolded: hidesFindings || countsUnknowns }, colours);
    return text + formatNotes([...this.#notes, ...unknowns], colours) + verdict;
  }

  #isInDiff({ fixable, heldBack }: DetailedFinding): boolean {
    const { unsign = false, "dry-run": isDryRun = false } = this.flags;
    return isDryRun && (fixable || (unsign && heldBack?.reason === "signature"));
  }
}
