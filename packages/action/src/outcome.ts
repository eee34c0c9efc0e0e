import { describeUnknownValues, plural, Tally, type FileReport } from "@agent-card-lint/core";
import { summariseComparisons, type FileComparison } from "@agent-card-lint/core/compare";
import { isUrl } from "@agent-card-lint/remote";
import type { Failure } from "./attempt.ts";
import type { Acceptance } from "./check/breaking-label.ts";
import type { ConfigChange } from "./check/config-change.ts";
import type { LintedCard } from "./check/lint-card.ts";
import type { Inputs } from "./inputs.ts";

/** All that a run found out. Its texts are plain and untrusted. */
export interface Outcome {
  /** Of files and of served cards. A file's findings are on the head's lines. */
  reports: FileReport[];
  linted: LintedCard[];
  comparisons: FileComparison[];
  /** Why there are no comparisons, if the earlier commit could not be read at all. */
  nothingCompared?: string;
  failures: Failure[];
  /** What the run could not check, though it does not fail for that. */
  warnings: string[];
  notes: string[];
  configChange?: ConfigChange;
  acceptance?: Acceptance;
  /** The commit whose lines the positions are. */
  commit: string;
  /** The working directory, from the repository's root. */
  folder: string;
}

export interface Verdict {
  passes: boolean;
  /** Whether changes that may break callers fail the run. */
  changesBlock: boolean;
  /** One line, without untrusted text. */
  headline: string;
}

export function emptyOutcome(): Outcome {
  return { reports: [], linted: [], comparisons: [], failures: [], warnings: [], notes: [], commit: "", folder: "." };
}

/** The run's own notes, and the checks that it had no means to make. */
export function notesOnRun({ notes, reports }: Outcome): string[] {
  const { unverifiedCards } = new Tally(reports);
  const unprobed = reports.filter(({ path, probed }) => isUrl(path) && !probed).length;
  const unchecked = [
    unverifiedCards > 0 &&
      `No signature was verified (${plural(unverifiedCards, "signed card")}). Set "jwks" in the config.`,
    unprobed > 0 && `No running agent was probed (${plural(unprobed, "served card")}). Set the input "probe".`,
  ];
  return [...notes, ...unchecked.filter((note) => note !== false)];
}

/** For each card, what could not be checked and what its agent confirmed. */
export const notesOnCards = ({ reports }: Outcome): string[] =>
  reports.flatMap((report) =>
    [...describeUnknownValues(report), ...(report.probed ?? [])].map(
      ({ line, message }) => `${report.path}, line ${line}: ${message}`,
    ),
  );

export function mayBreakCallers({ comparisons, nothingCompared }: Outcome): boolean {
  const { breaking, notCompared } = summariseComparisons(comparisons);
  return breaking + notCompared > 0 || nothingCompared !== undefined;
}

export function verdictOn(outcome: Outcome, inputs: Inputs): Verdict {
  const { reports, failures, comparisons, nothingCompared, acceptance } = outcome;
  const isAccepted = acceptance?.isComplete ?? false;
  const { summary, cards, uncheckedCards } = new Tally(reports);
  const { errors, warnings, suppressed, old = 0 } = summary;
  const { breaking, notCompared: uncompared } = summariseComparisons(comparisons);
  const blockingFindings = { error: errors, warning: errors + warnings, never: 0 }[inputs.failOn];
  const changesBlock = inputs.breaking === "fail" && !isAccepted && mayBreakCallers(outcome);
  const passes = failures.length + blockingFindings === 0 && !changesBlock;
  const failOnDecides = passes ? errors > 0 : errors === 0 && blockingFindings > 0;

  const linted = plural(cards, "card");
  const hasFindings = errors + warnings + uncheckedCards > 0;
  const clauses = [
    failures.length > 0 && "not everything could be checked",
    hasFindings && `${plural(errors, "error")} and ${plural(warnings, "warning")} in ${linted}`,
    passes && !hasFindings && (cards > 0 ? `no ${old > 0 ? "new " : ""}problems in ${linted}` : "no card to lint"),
    uncheckedCards > 0 && `${plural(uncheckedCards, "card")} could not be checked`,
    old > 0 && `${plural(old, "old finding")} not listed`,
    suppressed > 0 && `${plural(suppressed, "finding")} suppressed`,
    breaking > 0 && plural(breaking, isAccepted ? "accepted breaking change" : "breaking change"),
    uncompared > 0 && `${plural(uncompared, "card")} not compared`,
    nothingCompared !== undefined && "not checked for breaking changes",
    !passes && !hasFindings && cards > 0 && `${linted} linted`,
    failOnDecides && `"fail-on" is "${inputs.failOn}"`,
  ];
  return { passes, changesBlock, headline: `${passes ? "Passed" : "Failed"}: ${clauses.filter(Boolean).join("; ")}` };
}
