import { posix } from "node:path";
import {
  analyse,
  mergeReports,
  reportsOf,
  Tally,
  unusedIgnores,
  UserError,
  type Analysis,
  type FileReport,
  type IgnoreEntry,
  type Settings,
  type Source,
} from "@agent-card-lint/core";
import type { Remote } from "@agent-card-lint/remote";
import type { Input } from "./inputs.ts";

/** Gives the analysis to report for an input. It may fix the input first. */
type Analyser = (input: Input, source: Source) => Analysis | Promise<Analysis>;

/** Lints inputs one by one, and hands on one report for each file. */
export class LintRun {
  /** Whole only after `finish`. */
  readonly tally = new Tally();
  /** The inputs that turned out to hold no card. */
  readonly withoutCard = new Set<Input>();
  readonly #failures: string[] = [];
  readonly #usedIgnores = new Set<IgnoreEntry>();
  /** Reports on code wait for the end, since a later card may add a finding to a file that it imports. */
  readonly #onCode: FileReport[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly remote: Remote,
    private readonly onReport: (report: FileReport) => void,
    private readonly analyser: Analyser = (input, source) => analyse(source, settings, input.file),
  ) {}

  /** One bad input never stops the others. */
  async add(input: Input): Promise<void> {
    try {
      const analysis = await this.analyser(input, await input.read());
      this.#record(input, await this.remote.probe(analysis, this.settings, input.file));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.#failures.push(error.message);
    }
  }

  /**
   * Hands on the last reports. `failures` has a line for each input that could not be checked. A run `isComplete` if it
   * covered the whole project with no failure. Only then can it tell that an `ignore` entry is unused.
   */
  finish(otherFailures: readonly string[], isWholeProject: boolean) {
    for (const report of mergeReports(this.#onCode.splice(0))) this.#handOn(report);
    const failures = [...otherFailures, ...this.#failures];
    if (this.tally.cards === 0 && failures.length === 0) {
      throw new UserError("No agent card found: the files that matched hold none, or belong to other protocols.");
    }
    const isComplete = isWholeProject && failures.length === 0;
    return { failures, isComplete, unusedIgnores: isComplete ? unusedIgnores(this.settings, this.#usedIgnores) : [] };
  }

  #record(input: Input, analysis: Analysis): void {
    const { name, file } = input;
    if (analysis.isForeign) {
      this.withoutCard.add(input);
      return;
    }
    for (const entry of analysis.suppressed.flat()) this.#usedIgnores.add(entry);
    const nameImport = (path: string) =>
      posix.join(name, posix.relative(`/${file.repository?.path ?? ""}`, `/${path}`));
    for (const report of reportsOf(name, analysis, nameImport)) {
      if (report.cards) this.#onCode.push(report);
      else this.#handOn(report);
    }
  }

  #handOn(report: FileReport): void {
    this.tally.add(report);
    this.onReport(report);
  }
}
