import { existsSync, realpathSync } from "node:fs";
import { PACKAGE_NAME, type FileReport } from "@agent-card-lint/core";
import { annotationsOf, junitReport, sarifLog, workflowCommands, type Annotation } from "@agent-card-lint/core/report";
import { ancestorsOf, isCheckout, pathFrom } from "@agent-card-lint/core/node";
import { codeQualityReport } from "./gitlab.ts";
import type { LintOutcome } from "./outcome.ts";

/**
 * GitHub and GitLab find a file only by its path from the repository's root, and a link has no lines of its own.
 * URLs and standard input keep their names.
 */
function fromRepositoryRoot(reports: FileReport[]): FileReport[] {
  const root = ancestorsOf(realpathSync(".")).find(isCheckout);
  if (root === undefined) return reports;
  return reports.map((report) =>
    existsSync(report.path) ? { ...report, path: pathFrom(root, realpathSync(report.path)) } : report,
  );
}

export const formatSarif = ({ reports, failures }: LintOutcome): string =>
  sarifLog(fromRepositoryRoot(reports), failures);

export const formatGitlab = ({ reports, failures }: LintOutcome): string =>
  codeQualityReport(fromRepositoryRoot(reports), failures);

export const formatJunit = ({ reports, failures, isStrict }: LintOutcome): string =>
  junitReport(reports, failures, isStrict);

export function formatGithub({ reports, failures }: LintOutcome): string {
  const unlinted = failures.map((message): Annotation => ({ level: "error", title: PACKAGE_NAME, message }));
  const files = fromRepositoryRoot(reports);
  const probed = files.flatMap(({ path, probed = [] }) =>
    probed.map(({ message }): Annotation => ({ level: "notice", title: "probe", message, path })),
  );
  const { lines } = workflowCommands([...unlinted, ...annotationsOf(files), ...probed]);
  return lines.map((line) => `${line}\n`).join("");
}
