import { describeLeftOut, type DetailedFinding, type Position } from "@agent-card-lint/core";
import type { LintedDocument } from "./lint-file.ts";

/** A finding in the file where it stands, which may be one that its card imports. */
export interface PlacedFinding {
  path: string;
  position: Position;
  finding: DetailedFinding;
  /** The file of its card. Its fix and suggestions edit that one. */
  origin: LintedDocument;
}

export function placeFindings(origin: LintedDocument): PlacedFinding[] {
  const { findings, leftOut } = origin.analysis;
  // The protocol has no place for a note, so the last finding tells of those that are left out.
  const note = describeLeftOut(leftOut);
  return findings.map((finding) => ({
    path: finding.imported ? origin.resolve(finding.imported.file.path ?? "") : origin.path,
    position: finding.imported?.position ?? finding,
    finding: note && finding === findings.at(-1) ? { ...finding, message: `${finding.message} ${note}` } : finding,
    origin,
  }));
}

/** Several cards may import one value. Its own file's finding wins, since only that has the fix. */
export function withoutRepeats(findings: readonly PlacedFinding[]): PlacedFinding[] {
  const distinct = new Map<string, PlacedFinding>();
  for (const placed of findings) {
    const { path, position, finding } = placed;
    const key = JSON.stringify([path, position.line, position.column, finding.rule, finding.message]);
    if (!distinct.has(key) || !finding.imported) distinct.set(key, placed);
  }
  return [...distinct.values()];
}
