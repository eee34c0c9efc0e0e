// The end of the terminal report: the counts, what was not checked, and what to do next.
import { PACKAGE_NAME, plural, type Tally } from "@agent-card-lint/core";
import type { Colours } from "../terminal.ts";

/** With errors in this many files, a team will not fix them all before it adopts the linter. */
const MANY_FAILING_FILES = 10;

/** What the tally does not know of a run. */
interface RunFacts {
  fixedFiles?: number;
  /** With `--dry-run`, how many findings the diff fixes. */
  fixedByDiff?: number;
  isUnsigning?: boolean;
  /** Cards that were fetched from a URL, and whose agent was not probed. */
  unprobedCards?: number;
  /** Whether the report left something out that `--all` shows. */
  isFolded?: boolean;
  worstRule?: string;
}

function describeCounts({ summary, cards, hasCode, uncheckedCards }: Tally, facts: RunFacts, colours: Colours): string {
  const { bold, green, red, yellow } = colours;
  const { errors, warnings, suppressed, old = 0 } = summary;
  const { fixedFiles = 0, fixedByDiff = 0 } = facts;
  const counts = `${plural(errors, "error")} and ${plural(warnings, "warning")} in ${plural(cards, "card")}.`;
  const sentences = [
    fixedFiles > 0 && `Fixed ${plural(fixedFiles, "card")}.`,
    errors + warnings + uncheckedCards === 0
      ? green(`No ${old > 0 ? "new " : ""}problems in ${plural(cards, "card")}.`)
      : bold((errors > 0 ? red : yellow)(counts)),
    uncheckedCards > 0 && yellow(`${plural(uncheckedCards, "card")} could not be checked.`),
    fixedByDiff > 0 && `The diff fixes ${fixedByDiff} of the findings.`,
    old > 0 && `${plural(old, "old finding")} not listed.`,
    suppressed > 0 && `${suppressed} suppressed${hasCode || uncheckedCards > 0 ? "" : " by the config"}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** A pass must not be taken for more than it is. A failure has more urgent things to say. */
function describeUnchecked({ summary, unverifiedCards }: Tally, { unprobedCards = 0 }: RunFacts): string[] {
  if (summary.errors > 0) return [];
  const signatures = unverifiedCards === 1 ? "the card's signature" : `the signatures of ${unverifiedCards} cards`;
  return [
    unverifiedCards > 0 && `Not checked: ${signatures}. Give the public keys with --jwks FILE.`,
    unprobedCards > 0 && "Not checked: whether the running agent does what its card says. Add --probe to ask it.",
  ].filter((line) => line !== false);
}

function nextSteps({ summary, heldBySignature, failingFiles }: Tally, facts: RunFacts): string[] {
  const { fixedByDiff, isFolded = false, isUnsigning = false, worstRule } = facts;
  const { fixable, old } = summary;
  const canFix = fixedByDiff === undefined && fixable > 0;
  return [
    canFix && `--fix would fix ${fixable}. Add --dry-run to see the diff first.`,
    !!fixedByDiff && "--fix without --dry-run writes these changes.",
    heldBySignature > 0 &&
      !isUnsigning &&
      `--fix --unsign would fix ${heldBySignature} that a signature holds back. Sign again after it.`,
    isFolded && "--all lists every finding and unknown value.",
    failingFiles >= MANY_FAILING_FILES && old === undefined && "--new-since REF fails only on findings that are new.",
    worstRule !== undefined && `${PACKAGE_NAME} explain ${worstRule} says why that rule matters.`,
  ].filter((step) => step !== false);
}

export function formatVerdict(tally: Tally, facts: RunFacts, colours: Colours): string {
  const steps = nextSteps(tally, facts).map((step, index) => `${index === 0 ? "Next:" : "     "} ${step}`);
  const lines = [describeCounts(tally, facts, colours), ...describeUnchecked(tally, facts), ...steps];
  return lines.map((line) => `${line}\n`).join("");
}
