import type { IgnoreEntry } from "../contract/config.ts";
import { plainFinding } from "../contract/finding.ts";
import type { JsonFileReport, JsonReport, Summary } from "../contract/json-report.ts";
import { countLeftOut } from "./left-out.ts";
import type { FileReport } from "./report.ts";

function jsonFileReportOf({ path, findings, leftOut, cards, probed }: FileReport): JsonFileReport {
  return {
    path,
    ...(cards?.length && { cards }),
    findings: findings.map(plainFinding),
    ...(probed && { probed }),
    ...(leftOut?.length && { leftOut: countLeftOut(leftOut) }),
  };
}

export function jsonReportOf(
  reports: readonly FileReport[],
  summary: Summary,
  unusedIgnores: IgnoreEntry[],
): JsonReport {
  return { files: reports.map(jsonFileReportOf), summary, unusedIgnores };
}
