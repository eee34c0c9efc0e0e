import type { FileReport, IgnoreEntry, Summary } from "@agent-card-lint/core";

/** All that the lint command has to say. */
export interface LintOutcome {
  reports: FileReport[];
  /** Counts the warnings that `--quiet` hides, too. */
  summary: Summary;
  unusedIgnores: IgnoreEntry[];
  /** One line for each input that could not be read or written. */
  failures: string[];
  /** Whether warnings fail the run. */
  isStrict: boolean;
}
