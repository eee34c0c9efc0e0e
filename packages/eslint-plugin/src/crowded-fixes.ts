// ESLint stops after ten passes, and in each it skips a fix that touches the one before. A long run of neighbouring
// fixes only halves with each pass, so ESLint would leave work that the CLI finishes.
import type { Analysis, DetailedFinding } from "@agent-card-lint/core";

type Fix = NonNullable<DetailedFinding["fix"]>;

/** A run of this length takes four passes, which leaves six for fixes that uncover others. */
const MAX_NEIGHBOURS = 14;

export function mayOutlastPasses({ findings, leftOut }: Analysis): boolean {
  if (leftOut.some(({ fixable }) => fixable > 0)) return true;
  const fixes = new Set(findings.flatMap(({ fix }) => fix ?? []));
  const ranges = [...fixes].map(({ range }) => range).sort(([a], [b]) => a - b);
  const neighbours = ranges.filter(([start], index) => start <= (ranges[index - 1]?.[1] ?? -1));
  return neighbours.length > MAX_NEIGHBOURS;
}

/** Gives one finding the fix for the whole file. It starts first, so ESLint applies it in place of all the others. */
export function withWholeFix(findings: readonly DetailedFinding[], fix: Fix): DetailedFinding[] {
  const first = Math.max(
    0,
    findings.findIndex(({ fixable }) => fixable),
  );
  return findings.map((finding, index) => (index === first ? { ...finding, fix } : finding));
}
