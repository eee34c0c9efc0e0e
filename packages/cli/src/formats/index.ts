import type { FileReport, IgnoreEntry, Summary } from "@agent-card-lint/core";
import { formatJson } from "./json.ts";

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

type Format = (outcome: LintOutcome) => string;

export const FORMAT_NAMES = ["pretty", "json", "sarif", "github", "gitlab", "junit"] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

/** The formats for programs, which are written at the end of a run. */
export const FORMAT_LOADERS: Record<Exclude<FormatName, "pretty">, () => Format | Promise<Format>> = {
  json: () => formatJson,
  sarif: async () => (await import("./ci.ts")).formatSarif,
  github: async () => (await import("./ci.ts")).formatGithub,
  gitlab: async () => (await import("./ci.ts")).formatGitlab,
  junit: async () => (await import("./ci.ts")).formatJunit,
};
