// https://docs.gitlab.com/ci/testing/code_quality/#code-quality-report-format
import { createHash } from "node:crypto";
import { describeLeftOut, fullMessageOf, PACKAGE_NAME, printableJson, type FileReport } from "@agent-card-lint/core";

const SEVERITIES = { error: "major", warning: "minor" };

interface Issue {
  path: string;
  line: number;
  check: string;
  severity: string;
  message: string;
  /** The message, with whatever may change while the issue stays the same. */
  description?: string;
}

function issuesIn({ path, findings, leftOut }: FileReport): Issue[] {
  const issues = findings.map((finding) => {
    const { line, rule: check, severity, message } = finding;
    return { path, line, check, severity: SEVERITIES[severity], message, description: fullMessageOf(finding) };
  });
  const message = describeLeftOut(leftOut);
  return message === undefined
    ? issues
    : [...issues, { path, line: 1, check: PACKAGE_NAME, severity: "info", message }];
}

/** GitLab's Code Quality report. `failures` say what could not be linted. */
export function codeQualityReport(reports: readonly FileReport[], failures: readonly string[]): string {
  const unlinted = failures.map((message): Issue => ({
    path: ".",
    line: 1,
    check: PACKAGE_NAME,
    severity: "blocker",
    message,
  }));
  // GitLab matches issues across commits by fingerprint, and shows one for each. So a fingerprint holds no line, and
  // equal issues are numbered.
  const counts = new Map<string, number>();
  const issues = [...unlinted, ...reports.flatMap(issuesIn)].map((issue) => {
    const { path, line, check, severity, message, description = message } = issue;
    const key = JSON.stringify([path, check, message]);
    const number = (counts.get(key) ?? 0) + 1;
    counts.set(key, number);
    const fingerprint = createHash("sha256").update(`${key}${number}`).digest("hex");
    return { description, check_name: check, fingerprint, severity, location: { path, lines: { begin: line } } };
  });
  return `${printableJson(issues)}\n`;
}
