import { MAX_FINDINGS } from "../contract/analysis.ts";
import type { RuleCount } from "../contract/finding.ts";
import { plural } from "../text/words.ts";

export const countLeftOut = (leftOut: readonly RuleCount[] = []): number =>
  leftOut.reduce((sum, { count }) => sum + count, 0);

/** A sentence for a card with more findings than a report lists. None for any other. */
export function describeLeftOut(leftOut: readonly RuleCount[] | undefined): string | undefined {
  const count = countLeftOut(leftOut);
  if (count === 0) return undefined;
  return `${plural(count, "more finding")} left out: a card's report lists ${MAX_FINDINGS}, errors first.`;
}
