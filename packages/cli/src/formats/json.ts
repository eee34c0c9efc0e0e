import { countLeftOut, plainFinding, printableJson, type FileReport } from "@agent-card-lint/core";
import type { LintOutcome } from "./index.ts";

function describeFile({ path, findings, leftOut, cards, probed }: FileReport) {
  return {
    path,
    ...(cards?.length && { cards }),
    findings: findings.map(plainFinding),
    ...(probed && { probed }),
    ...(leftOut?.length && { leftOut: countLeftOut(leftOut) }),
  };
}

export const formatJson = ({ reports, summary, unusedIgnores }: LintOutcome): string =>
  `${printableJson({ files: reports.map(describeFile), summary, unusedIgnores })}\n`;
