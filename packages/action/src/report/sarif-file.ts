import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { mergeReports, UserError } from "@agent-card-lint/core";
import { sarifLog } from "@agent-card-lint/core/report";
import { ancestorsOf, pathFrom } from "@agent-card-lint/core/node";
import { isUrl } from "@agent-card-lint/remote";
import type { Outcome } from "../outcome.ts";
import { leadsOutside } from "../repository/paths.ts";
import { workspacePath } from "../repository/workspace.ts";

/** The lines are the checkout's and not the head's, because code scanning files a log under the commit checked out. */
export function writeSarif(written: string, { linted, reports, failures }: Outcome): void {
  const workspace = workspacePath();
  const path = resolve(workspace, written);
  const isOutside = (place: string) => leadsOutside(pathFrom(workspace, place));
  // A pull request can plant a link at the path, or on the way to it.
  const existing = ancestorsOf(dirname(path)).find((folder) => existsSync(folder)) ?? workspace;
  if (!isOutside(path) && isOutside(realpathSync.native(existing))) {
    throw new UserError(`A link leads ${written} outside the workspace.`);
  }
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { force: true });
  const ofFiles = mergeReports(linted.flatMap(({ subjectReports }) => subjectReports));
  writeFileSync(
    path,
    sarifLog(
      [...ofFiles, ...reports.filter((report) => isUrl(report.path))],
      failures.map(({ message }) => message),
    ),
  );
}
