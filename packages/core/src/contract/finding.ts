// The library's declarations reach this file, so it imports nothing that leads to a bundled package's types.
import type { Position } from "../json/range.ts";

export type Severity = "error" | "warning";

/** A finding as the library and `--format json` give it. */
export interface Finding extends Position {
  rule: string;
  severity: Severity;
  message: string;
  /** The RFC 6901 pointer to the value; for a missing field, to the object that lacks it. */
  pointer: string;
  /** Whether `fix` repairs it. */
  fixable: boolean;
}

/** How many findings a rule has, and how many of them have a fix. */
export interface RuleCount {
  rule: string;
  severity: Severity;
  count: number;
  fixable: number;
}

export function plainFinding(finding: Finding): Finding {
  const { rule, severity, message, pointer, line, column, endLine, endColumn, fixable } = finding;
  return { rule, severity, message, pointer, line, column, endLine, endColumn, fixable };
}
