import { PACKAGE_NAME, shorten } from "@agent-card-lint/core";
import { worstFirst, type Annotation } from "@agent-card-lint/core/report";
import { NO_RETRY, type Client } from "../github/client.ts";
import type { Verdict } from "../outcome.ts";

const BATCH_SIZE = 50;
const LONGEST_TITLE = 255;
const LEVELS = { error: "failure", warning: "warning", notice: "notice" } as const;

function toCheckAnnotation({ level, title, message, path = ".", position }: Annotation) {
  const { line = 1, endLine = 1, column, endColumn } = position ?? {};
  const columns = line === endLine && { start_column: column, end_column: endColumn };
  return { path, start_line: line, end_line: endLine, ...columns, annotation_level: LEVELS[level], title, message };
}

/** The run is complete from its first request, so that a later failure cannot leave it pending. */
export async function postCheckRun(
  { octokit, repo }: Client,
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
  const { data: run } = await octokit.rest.checks.create({
    ...repo,
    ...NO_RETRY,
    name: PACKAGE_NAME,
    head_sha: commit,
    status: "completed",
    conclusion: passes ? "success" : "failure",
    output: outputFrom(0),
  });
  for (let start = BATCH_SIZE; start < all.length; start += BATCH_SIZE) {
    await octokit.rest.checks.update({ ...repo, ...NO_RETRY, check_run_id: run.id, output: outputFrom(start) });
  }
}
