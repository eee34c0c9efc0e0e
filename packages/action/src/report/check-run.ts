import { createHash } from "node:crypto";
import { PACKAGE_NAME, shorten } from "@agent-card-lint/core";
import { worstFirst, type Annotation } from "@agent-card-lint/core/report";
import * as v from "valibot";
import { checkReply, NO_RETRY, type GitHubClient } from "../github/client.ts";
import type { Inputs } from "../inputs.ts";
import type { Verdict } from "../outcome.ts";

const BATCH_SIZE = 50;
const LONGEST_TITLE = 255;
const LONGEST_SCOPE = 60;
const LEVELS = { error: "failure", warning: "warning", notice: "notice" } as const;

function toCheckAnnotation({ level, title, message, path = ".", position }: Annotation) {
  const { line = 1, endLine = 1, column, endColumn } = position ?? {};
  const columns = line === endLine && { start_column: column, end_column: endColumn };
  return { path, start_line: line, end_line: endLine, ...columns, annotation_level: LEVELS[level], title, message };
}

/** GitHub shows only the latest check run of a name, so a step that passes would hide one that failed. */
export function checkRunName({ workingDirectory, files, config }: Inputs): string {
  // The runner numbers the later steps that use one action: `__owner_agent-card-lint_2`.
  const repeat = /^__.*_(\d+)$/.exec(process.env.GITHUB_ACTION ?? "")?.[1];
  const scope = [workingDirectory === "." ? [] : workingDirectory, files, config ?? []].flat().join(", ");
  const digest = () => createHash("sha256").update(scope).digest("hex").slice(0, 8);
  const shown = scope.length > LONGEST_SCOPE ? `${shorten(scope, LONGEST_SCOPE)} ${digest()}` : scope;
  return [PACKAGE_NAME, repeat, shown && `(${shown})`].filter(Boolean).join(" ");
}

/** The run is complete from its first request, so that a later failure cannot leave it pending. */
export async function postCheckRun(
  { octokit, repo }: GitHubClient,
  name: string,
  commit: string,
  { passes, headline }: Verdict,
  summary: string,
  annotations: readonly Annotation[],
): Promise<void> {
  const all = worstFirst(annotations).map(toCheckAnnotation);
  const outputFrom = (start: number) => ({
    title: shorten(headline, LONGEST_TITLE),
    summary,
    annotations: all.slice(start, start + BATCH_SIZE),
  });
  const { data } = await octokit.rest.checks.create({
    ...repo,
    ...NO_RETRY,
    name,
    head_sha: commit,
    status: "completed",
    conclusion: passes ? "success" : "failure",
    output: outputFrom(0),
  });
  const run = checkReply(v.object({ id: v.number() }), data);
  for (let start = BATCH_SIZE; start < all.length; start += BATCH_SIZE) {
    await octokit.rest.checks.update({ ...repo, ...NO_RETRY, check_run_id: run.id, output: outputFrom(start) });
  }
}
