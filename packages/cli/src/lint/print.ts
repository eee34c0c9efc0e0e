import type { FileReport, Tally } from "@agent-card-lint/core";
import { FORMAT_LOADERS, type FormatName } from "../formats/index.ts";
import type { LintOutcome } from "../formats/outcome.ts";
import { TerminalReport } from "../formats/terminal-report.ts";
import { writeReport } from "../output.ts";
import type { Fixer } from "./fixer.ts";
import type { Progress } from "./progress.ts";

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
  readonly #terminal: TerminalReport;
  /** For the formats other than `pretty`. */
  readonly #reports: FileReport[] = [];

  constructor(
    private readonly options: PrintOptions,
    private readonly progress: Progress,
  ) {
    this.#terminal = new TerminalReport(options);
  }

  add(report: FileReport): void {
    const { format, pipesCard, quiet, output } = this.options;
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

  async finish(tally: Tally, fixer: Fixer, outcome: Omit<LintOutcome, "reports" | "summary">): Promise<void> {
    const { format, pipesCard, output } = this.options;
    if (fixer.piped !== undefined) process.stdout.write(fixer.piped);

    const showsDiff = this.options["dry-run"] && (format === "pretty" || output !== undefined);
    if (showsDiff) {
      const { formatPreviews } = await import("../formats/preview.ts");
      writeReport((colours) => formatPreviews([...fixer.previews.values()], colours), undefined);
    }

    const stream = pipesCard || showsDiff ? process.stderr : process.stdout;
    if (format !== "pretty") {
      const render = await FORMAT_LOADERS[format]();
      writeReport(() => render({ ...outcome, reports: this.#reports, summary: tally.summary }), output, stream);
    } else if (tally.cards > 0) {
      // "No problems in 0 cards" would mislead, where nothing could be read.
      writeReport((colours) => this.#terminal.finish(tally, fixer.fixedFiles, colours), output, stream);
    }
  }
}
