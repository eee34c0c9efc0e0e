import { mergeReports, Tally, type FileReport } from "@agent-card-lint/core";
import { FORMAT_LOADERS, type FormatName, type LintOutcome } from "../formats/index.ts";
import { TerminalReport } from "../formats/terminal-report.ts";
import { writeReport } from "../output.ts";
import type { Progress } from "./progress.ts";
import type { LintRun } from "./run.ts";

interface PrintOptions {
  format: FormatName;
  /** Whether standard output carries the fixed card. */
  pipesCard: boolean;
  "dry-run": boolean;
  unsign: boolean;
  all: boolean;
  quiet: boolean;
  output?: string;
}

const withErrorsOnly = (report: FileReport): FileReport => ({
  ...report,
  findings: report.findings.filter(({ severity }) => severity === "error"),
  leftOut: report.leftOut?.filter(({ severity }) => severity === "error"),
});

/** Prints a run. Standard output carries one thing, so that it can be piped: the fixed card, else the diff, else the report. */
export class RunPrinter {
  readonly tally = new Tally();
  readonly #terminal: TerminalReport;
  /** For the formats other than `pretty`. */
  readonly #reports: FileReport[] = [];
  /** Reports on code wait for the end, since a later card may add a finding to a file that it imports. */
  readonly #onCode: FileReport[] = [];

  constructor(
    private readonly options: PrintOptions,
    private readonly progress: Progress,
  ) {
    this.#terminal = new TerminalReport(options);
  }

  add(report: FileReport): void {
    if (report.cards) this.#onCode.push(report);
    else this.#take(report);
  }

  /** Ends the list of files, after which the tally is whole. */
  close(): void {
    this.progress.clear();
    for (const report of mergeReports(this.#onCode.splice(0))) this.#take(report);
  }

  async finish(run: LintRun, outcome: Omit<LintOutcome, "reports" | "summary">): Promise<void> {
    const { format, pipesCard, output } = this.options;
    if (run.piped !== undefined) process.stdout.write(run.piped);

    const showsDiff = this.options["dry-run"] && (format === "pretty" || output !== undefined);
    if (showsDiff) {
      const { formatPreviews } = await import("../formats/preview.ts");
      writeReport((colours) => formatPreviews([...run.previews.values()], colours), undefined);
    }

    const stream = pipesCard || showsDiff ? process.stderr : process.stdout;
    if (format !== "pretty") {
      const render = await FORMAT_LOADERS[format]();
      writeReport(() => render({ ...outcome, reports: this.#reports, summary: this.tally.summary }), output, stream);
    } else if (this.tally.cards > 0) {
      // "No problems in 0 cards" would mislead, where nothing could be read.
      writeReport((colours) => this.#terminal.finish(this.tally, run.fixedFiles, colours), output, stream);
    }
  }

  #take(report: FileReport): void {
    const { format, pipesCard, quiet, output } = this.options;
    this.tally.add(report);
    const shown = quiet ? withErrorsOnly(report) : report;
    if (format !== "pretty") {
      this.#reports.push(shown);
      return;
    }
    this.#terminal.add(shown);
    if (pipesCard || this.options["dry-run"] || output !== undefined) return;
    // `--all` is written as it comes, so that memory does not grow with the findings.
    writeReport((colours) => {
      const text = this.#terminal.flush(colours);
      if (text !== "") this.progress.clear();
      return text;
    }, undefined);
  }
}
