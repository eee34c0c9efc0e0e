import { PACKAGE_NAME } from "@agent-card-lint/core";
import { annotationsOf, type Annotation } from "@agent-card-lint/core/report";
import type { Inputs } from "../inputs.ts";
import { breakingBlocks, type Outcome } from "../outcome.ts";

function changeAnnotations(outcome: Outcome, inputs: Inputs): Annotation[] {
  const unblocking = outcome.acceptedBy === undefined ? "warning" : "notice";
  const level = breakingBlocks(outcome, inputs) ? "error" : unblocking;
  const changed = outcome.comparisons.flatMap(({ path, changes, notCompared }): Annotation[] => [
    ...changes
      .filter((change) => change.level === "breaking")
      .map(({ id, message, position }): Annotation => ({
        level,
        title: id,
        message: `Breaking change: ${message}`,
        path,
        position,
      })),
    ...(notCompared ? [{ level, title: "not-compared", message: `Not compared: ${notCompared}`, path } as const] : []),
  ]);
  const { nothingCompared: message } = outcome;
  return message === undefined ? changed : [{ level, title: "not-compared", message }];
}

/** Everything that deserves an annotation. Within a level, what matters more comes first. */
export function annotationsFor(outcome: Outcome, inputs: Inputs): Annotation[] {
  const failures = outcome.failures.map((failure): Annotation => ({ level: "error", title: PACKAGE_NAME, ...failure }));
  return [...failures, ...changeAnnotations(outcome, inputs), ...annotationsOf(outcome.cards)];
}
