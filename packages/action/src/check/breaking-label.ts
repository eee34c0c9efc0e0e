import type { Comparison, FileComparison } from "@agent-card-lint/core/compare";
import { attempt } from "../attempt.ts";
import type { LabelledRange } from "../github/labels.ts";
import type { CardComparison } from "./compare.ts";

/** What the input `breaking-label` accepts. */
export interface Acceptance {
  label: string;
  comparisons: ReadonlySet<FileComparison>;
  /** Whether nothing is left that could block. */
  isComplete: boolean;
}

export const mayBreak = ({ changes, notCompared }: Comparison): boolean =>
  notCompared !== undefined || changes.some(({ level }) => level === "breaking");

/** A label accepts what its own pull request breaks, and not what another in the same push or queue does. */
export async function acceptByLabel(
  label: string,
  ranges: readonly LabelledRange[],
  comparisons: readonly CardComparison[] | undefined,
): Promise<Acceptance | undefined> {
  const hasLabel = ({ labels }: LabelledRange) => labels.some((name) => name.toLowerCase() === label.toLowerCase());
  if (!ranges.some(hasLabel)) return undefined;

  // Adjacent ranges are joined, so that a commit which repairs the one before it is no break.
  const unlabelled: { from: string; to: string | undefined }[] = [];
  for (const range of ranges.filter((one) => !hasLabel(one))) {
    const later = unlabelled.at(-1);
    if (later?.from === range.to) later.from = range.from;
    else unlabelled.push({ from: range.from, to: range === ranges[0] ? undefined : range.to });
  }
  const isAccepted = async ({ across }: CardComparison) => {
    const { value: parts } = await attempt(() => Promise.all(unlabelled.map(({ from, to }) => across(from, to))));
    return parts !== undefined && !parts.flat().some(mayBreak);
  };
  const blocking = comparisons?.filter(mayBreak) ?? [];
  const verdicts = await Promise.all(blocking.map(isAccepted));
  return {
    label,
    comparisons: new Set(blocking.filter((_, index) => verdicts[index])),
    isComplete: comparisons ? verdicts.every(Boolean) : unlabelled.length === 0,
  };
}
