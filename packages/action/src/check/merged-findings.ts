import type { DetailedFinding } from "@agent-card-lint/core";

type KeyOf = (finding: DetailedFinding) => string;

/** Surest first. The base may have moved a value within its list, or reformatted the file. */
const KEYS: KeyOf[] = [
  ({ rule, messageId, line, column }) => [rule, messageId, line, column].join(),
  ({ rule, messageId, pointer }) => [rule, messageId, pointer].join(),
  ({ rule, message }) => [rule, message].join(),
];

/** The findings on each side that have no counterpart on the other. */
function unpaired(left: readonly DetailedFinding[], right: readonly DetailedFinding[], keys: KeyOf[]) {
  const [onlyLeft, onlyRight] = [new Set(left), new Set(right)];
  for (const keyOf of keys) {
    const waiting = new Map<string, DetailedFinding[]>();
    for (const finding of onlyLeft) waiting.set(keyOf(finding), [...(waiting.get(keyOf(finding)) ?? []), finding]);
    for (const finding of onlyRight) {
      const counterpart = waiting.get(keyOf(finding))?.shift();
      if (counterpart && onlyLeft.delete(counterpart)) onlyRight.delete(finding);
    }
  }
  return [onlyLeft, onlyRight] as const;
}

export interface MergeContext {
  /** Whether a finding counts if only the head has it, because the base has fixed it since. */
  headMustPass: boolean;
  /** None where the merge cannot be the cause of a finding. */
  findingsOfBase: (() => Promise<readonly DetailedFinding[]>) | undefined;
}

/**
 * The head's own findings, and those that only the test merge has, each marked with its cause. Both are on the head's
 * lines.
 */
export async function joinFindings(
  head: readonly DetailedFinding[],
  merged: readonly DetailedFinding[],
  { headMustPass, findingsOfBase }: MergeContext,
): Promise<DetailedFinding[]> {
  const [onlyInHead, onlyInMerge] = unpaired(head, merged, KEYS);
  const added = [...onlyInMerge];
  const base = findingsOfBase && added.length > 0 ? await findingsOfBase() : added;
  const [, causedByMerge] = unpaired(base, added, KEYS.slice(1));
  return [
    ...head.filter((finding) => headMustPass || !onlyInHead.has(finding)),
    ...added.map((finding) => {
      const cause = causedByMerge.has(finding) ? "Once merged with the base" : "Already in the base";
      return { ...finding, message: `${cause}: ${finding.message}`, fixable: false };
    }),
  ].sort((a, b) => a.line - b.line || a.column - b.column);
}
