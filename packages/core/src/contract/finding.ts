import type { Position, Range } from "../json/range.ts";

export type Severity = "error" | "warning";

/** A finding as the library and `--format json` give it. */
export interface Finding extends Position {
  rule: string;
  severity: Severity;
  message: string;
  /** The RFC 6901 pointer to the value; for a missing field, to the object that lacks it. */
  pointer: string;
  /** Whether `fix` mends it. */
  fixable: boolean;
}

/** A finding with what a host needs to show it and repair it. */
export interface DetailedFinding extends Finding {
  messageId: string;
  data: Record<string, string>;
  fix: { range: Range; text: string } | undefined;
  suggestions: { description: string; fix: { range: Range; text: string } }[];
  /** Set where there is one right repair, but it would break the card's signatures. */
  isHeldBySignature: boolean;
  /** Set where there is one right repair, but it would run a named client into a bug of its own. */
  isHeldByClient: boolean;
}

export function plainFinding(finding: Finding): Finding {
  const { rule, severity, message, pointer, line, column, endLine, endColumn, fixable } = finding;
  return { rule, severity, message, pointer, line, column, endLine, endColumn, fixable };
}
