import { info, summary } from "@actions/core";
import { describeLeftOut, maskSecrets, printableLine } from "@agent-card-lint/core";
import { asLogLine, workflowCommands } from "@agent-card-lint/core/report";
import { attempt } from "../attempt.ts";
import type { Trigger } from "../event.ts";
import type { Connect } from "../github/client.ts";
import type { Inputs } from "../inputs.ts";
import { notesOnCards, notesOnRun, type Outcome, type Verdict } from "../outcome.ts";
import { annotationsFor, asWarning } from "./annotations.ts";
import { checkRunName, postCheckRun } from "./check-run.ts";
import { keepComment } from "./comment.ts";
import { markdownReport, type ReportContent } from "./markdown-report.ts";
import { postReview } from "./review.ts";
import { writeSarif } from "./sarif-file.ts";
import { Writes } from "./writes.ts";

const MOST_SUMMARY_BYTES = 1024 * 1024;
/** For a comment and for a check run, with room for a marker. */
const MOST_POSTED_BYTES = 65_000;

const log = (line: string): void => {
  info(printableLine(maskSecrets(line)));
};

const flagFor = (flag: string, value: string | undefined): string[] => (value === undefined ? [] : [flag, value]);

/** Tells the outcome in every way that the inputs ask for. It never throws for a write that fails. */
export async function publish(
  outcome: Outcome,
  verdict: Verdict,
  inputs: Inputs,
  trigger: Trigger,
  connect: Connect,
): Promise<void> {
  const pull = trigger.kind === "pull" ? trigger : undefined;
  const annotations = annotationsFor(outcome, inputs);
  const writes = new Writes();

  const review =
    pull && inputs.suggest
      ? await writes.try("the review", "pull-requests: write", () => postReview(connect(), pull, outcome.linted))
      : undefined;
  const content: ReportContent = {
    outcome,
    verdict,
    suggested: review?.value ?? new Set(),
    usesBaseConfig: pull?.isTarget ?? false,
    label: inputs.breakingLabel,
    cliArguments: [...inputs.files, ...flagFor("--config", inputs.config), ...flagFor("--search", inputs.search)],
  };
  if (pull && inputs.comment) {
    const isNews =
      outcome.reports.length + outcome.comparisons.length + outcome.failures.length > 0 || !!outcome.configChange;
    const report = markdownReport(content, MOST_POSTED_BYTES);
    await writes.try("the comment", "pull-requests: write", () =>
      keepComment(connect(), pull.number, inputs, report, isNews),
    );
  }
  const placed = annotations.filter(({ path }) => path !== undefined);
  const checkRun =
    inputs.checkRun &&
    (await writes.try("the check run", "checks: write", () => {
      return postCheckRun(
        connect(),
        checkRunName(inputs),
        trigger.head,
        verdict,
        markdownReport(content, MOST_POSTED_BYTES),
        placed,
      );
    }));
  const { sarifFile } = inputs;
  const sarif = await attempt(() => {
    // A run for a deleted branch counts for the default branch, where an empty log would close every alert.
    if (sarifFile !== undefined && trigger.kind !== "deleted-branch") writeSarif(sarifFile, outcome);
  });
  const hints = [...writes.hints, ...(sarif.reason ? [`Could not write the SARIF file. ${sarif.reason}`] : [])];

  const unposted = checkRun ? annotations.filter(({ path }) => path === undefined) : annotations;
  const { lines, overflow } = workflowCommands([...hints.map(asWarning), ...unposted]);
  for (const note of [...notesOnRun(outcome), ...notesOnCards(outcome)]) log(note);
  for (const line of [...(checkRun ? placed.map(asLogLine) : []), ...lines]) info(line);
  for (const { path, leftOut } of outcome.reports) {
    const more = describeLeftOut(leftOut);
    if (more !== undefined) log(`${path}: ${more}`);
  }
  log(`${verdict.headline}.`);

  const report = markdownReport(content, MOST_SUMMARY_BYTES, overflow ? [...hints, overflow] : hints);
  const written = await attempt(() => summary.addRaw(report).write());
  if (written.reason) log(`Could not write the job summary. ${written.reason}`);
}
