import type { DetailedFinding } from "../contract/finding.ts";

/** The result for one file, as the output formats take it. */
export interface FileReport {
  /** As shown to the user, with forward slashes. Untrusted. */
  path: string;
  /** The text that the findings' positions refer to. It may hold secrets: show it only through `maskSecrets`. */
  text: string;
  findings: DetailedFinding[];
  suppressed: number;
}

export interface Summary {
  errors: number;
  warnings: number;
  fixable: number;
  suppressed: number;
}

export function summarise(reports: readonly FileReport[]): Summary {
  const summary = { errors: 0, warnings: 0, fixable: 0, suppressed: 0 };
  for (const { findings, suppressed } of reports) {
    summary.suppressed += suppressed;
    for (const { severity, fixable } of findings) {
      summary[severity === "error" ? "errors" : "warnings"]++;
      if (fixable) summary.fixable++;
    }
  }
  return summary;
}
