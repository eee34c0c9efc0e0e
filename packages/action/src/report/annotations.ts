import { PACKAGE_NAME } from "@agent-card-lint/core";
import { annotationsOf, type Annotation } from "@agent-card-lint/core/report";
import { isUrl } from "@agent-card-lint/remote";
import type { Inputs } from "../inputs.ts";
import type { Outcome } from "../outcome.ts";

function changeAnnotations(outcome: Outcome, inputs: Inputs): Annotation[] {
  const { comparisons, acceptance, nothingCompared: message } = outcome;
  const unaccepted = inputs.breaking === "fail" ? "error" : "warning";
  if (message !== undefined) {
    return [{ level: acceptance?.isComplete ? "notice" : unaccepted, title: "not-compared", message }];
  }
  return comparisons.flatMap((comparison): Annotation[] => {
    const { path, changes, notCompared } = comparison;
    const level = acceptance?.comparisons.has(comparison) ? "notice" : unaccepted;
    return [
      ...changes
        .filter((change) => change.level === "breaking")
        .map(({ id, message, position, imported }): Annotation => ({
          level,
          title: id,
          message: `Breaking change: ${message}`,
          ...(imported ?? { path, position }),
        })),
      ...(notCompared
        ? [{ level, title: "not-compared", message: `Not compared: ${notCompared}`, path } as const]
        : []),
    ];
  });
}

export const asWarning = (message: string): Annotation => ({ level: "warning", title: PACKAGE_NAME, message });

/** A served card has no file to annotate, so the message says where the finding is. */
function withoutUrlAsPath(annotation: Annotation): Annotation {
  const { level, title, message, path = "", position } = annotation;
  return isUrl(path) ? { level, title, message: `${path}, line ${position?.line ?? 1}: ${message}` } : annotation;
}

/** Everything that deserves an annotation. Within a level, what matters more comes first. */
export function annotationsFor(outcome: Outcome, inputs: Inputs): Annotation[] {
  const failures = outcome.failures.map((failure): Annotation => ({ level: "error", title: PACKAGE_NAME, ...failure }));
  return [
    ...failures,
    ...outcome.warnings.map(asWarning),
    ...changeAnnotations(outcome, inputs),
    ...annotationsOf(outcome.reports).map(withoutUrlAsPath),
  ];
}
