import { countLeftOut, plainFinding, printableJson, type FileReport } from "@agent-card-lint/core";
import type { LintOutcome } from "./index.ts";

function describeFile({ path, findings, leftOut, cards }: FileReport) {
  return {
    path,
    ...(cards?.length && { cards }),
    findings: findings.map(plainFinding),
    ...(leftOut?.length && { leftOut: countLeftOut(leftOut) }),
  };
}

export const formatJson = ({ reports, summary, unusedIgnores }: LintOutcome): string =>
  `${printableJson({ files: reports.map(describeFile), summary, unusedIgnores })}\n`;
