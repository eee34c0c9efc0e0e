import { mergeReports, Tally, type FileReport } from "@agent-card-lint/core";
import { FORMAT_LOADERS, type FormatName, type LintOutcome } from "../formats/index.ts";
import { formatFile, formatVerdict } from "../formats/pretty.ts";
import { writeReport } from "../output.ts";
import type { Colours } from "../terminal.ts";
import type { Progress } from "./progress.ts";
import type { LintRun } from "./run.ts";

interface PrintOptions {
  format: FormatName;
  /** Whether standard output carries the fixed card. */
  pipesCard: boolean;
  "dry-run": boolean;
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
  #waiting: FileReport[] = [];
  /** Reports on code wait for the end, since a later card may add a finding to a file that it imports. */
  readonly #onCode: FileReport[] = [];

  constructor(
    private readonly options: PrintOptions,
    private readonly progress: Progress,
  ) {}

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
      writeReport(() => render({ ...outcome, reports: this.#waiting, summary: this.tally.summary }), output, stream);
    } else if (this.tally.cards > 0) {
      // "No problems in 0 cards" would mislead, where nothing could be read.
      const render = (colours: Colours) =>
        this.#formatWaiting(colours) + formatVerdict(this.tally, run.fixedFiles, colours);
      writeReport(render, output, stream);
    }
  }

  /** The terminal format is written as it comes, so that memory does not grow with the findings. */
  #take(report: FileReport): void {
    const { format, pipesCard, quiet, output } = this.options;
    this.tally.add(report);
    this.#waiting.push(quiet ? withErrorsOnly(report) : report);
    if (format !== "pretty" || pipesCard || this.options["dry-run"] || output !== undefined) return;
    writeReport((colours) => this.#formatWaiting(colours), undefined);
  }

  #formatWaiting(colours: Colours): string {
    const text = this.#waiting.map((report) => formatFile(report, colours)).join("");
    this.#waiting = [];
    if (text !== "") this.progress.clear();
    return text;
  }
}
