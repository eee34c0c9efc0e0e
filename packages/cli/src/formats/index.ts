import { formatJson } from "./json.ts";
import type { LintOutcome } from "./outcome.ts";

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
