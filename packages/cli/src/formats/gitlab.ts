// https://docs.gitlab.com/ci/testing/code_quality/#code-quality-report-format
import { createHash } from "node:crypto";
import { describeLeftOut, PACKAGE_NAME, printableJson, type FileReport } from "@agent-card-lint/core";

const SEVERITIES = { error: "major", warning: "minor" };

const issueAt = (path: string, line: number, check: string, severity: string, description: string) => ({
  description,
  check_name: check,
  severity,
  location: { path, lines: { begin: line } },
});

function issuesIn({ path, findings, leftOut }: FileReport) {
  const more = describeLeftOut(leftOut);
  return [
    ...findings.map(({ line, rule, severity, message }) => issueAt(path, line, rule, SEVERITIES[severity], message)),
    ...(more === undefined ? [] : [issueAt(path, 1, PACKAGE_NAME, "info", more)]),
  ];
}

/** GitLab's Code Quality report. `failures` say what could not be linted. */
export function codeQualityReport(reports: readonly FileReport[], failures: readonly string[]): string {
  const unlinted = failures.map((message) => issueAt(".", 1, PACKAGE_NAME, "blocker", message));
  // GitLab matches issues across commits by fingerprint, and shows one for each. So a fingerprint holds no line, and
  // equal issues are numbered.
  const counts = new Map<string, number>();
  const issues = [...unlinted, ...reports.flatMap(issuesIn)].map((issue) => {
    const key = JSON.stringify([issue.location.path, issue.check_name, issue.description]);
    const number = (counts.get(key) ?? 0) + 1;
    counts.set(key, number);
    return { ...issue, fingerprint: createHash("sha256").update(`${key}${number}`).digest("hex") };
  });
  return `${printableJson(issues)}\n`;
}
