import type { DetailedFinding, FileReport } from "@agent-card-lint/core";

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

/**
 * The head's own findings, and those that only the test merge has, each marked with its cause. All are on the head's
 * lines. Unless `headMustPass`, a finding that the base has fixed since does not count.
 */
export async function joinReports(
  head: readonly FileReport[],
  merged: readonly FileReport[],
  headMustPass: boolean,
  reportsOfBase: () => Promise<readonly FileReport[]>,
): Promise<FileReport[]> {
  let base: Promise<readonly FileReport[]> | undefined;
  const join = async (report: FileReport): Promise<FileReport> => {
    const findingsIn = (reports: readonly FileReport[]) =>
      reports.find(({ path }) => path === report.path)?.findings ?? [];
    const [onlyInHead, onlyInMerge] = unpaired(findingsIn(head), findingsIn(merged), KEYS);
    const added = [...onlyInMerge];
    const inBase = added.length > 0 ? findingsIn(await (base ??= reportsOfBase())) : [];
    const [, causedByMerge] = unpaired(inBase, added, KEYS.slice(1));
    const findings = [
      ...findingsIn(head).filter((finding) => headMustPass || !onlyInHead.has(finding)),
      ...added.map((finding) => {
        const cause = causedByMerge.has(finding) ? "Once merged with the base" : "Already in the base";
        return { ...finding, message: `${cause}: ${finding.message}`, fixable: false };
      }),
    ];
    return { ...report, findings: findings.sort((a, b) => a.line - b.line || a.column - b.column) };
  };
  const [other, leading] = headMustPass ? [merged, head] : [head, merged];
  const byPath = new Map([...other, ...leading].map((report) => [report.path, report]));
  return Promise.all([...byPath.values()].map(join));
}
