import {
  applyFixes,
  isCodePath,
  loadFrontEnd,
  maskSecrets,
  reportsOf,
  resolveSettings,
  type Analysis,
  type FileReport,
} from "@agent-card-lint/core";
import type { Draft } from "./draft.ts";

export interface CheckResult {
  draft: Draft;
  analysis: Analysis;
  reports: FileReport[];
  /** What `--fix` would write, and what it leaves for a person to do. None if it would change nothing. */
  fixed: { text: string; notes: string[] } | undefined;
}

/** Lints and fixes as the CLI does for a file with no config, manifest or import beside it. */
export async function check(draft: Draft): Promise<CheckResult> {
  const path = `agent.${draft.extension}`;
  // A JSON card has no name, since rules would judge the one made up here.
  const file = isCodePath(path) ? { path, frontEnd: await loadFrontEnd(path) } : {};
  const { before, output, notes } = applyFixes(draft.text, resolveSettings({ target: draft.target }), file);
  const fixed = output === undefined ? undefined : { text: output, notes };
  return { draft, analysis: before, reports: reportsOf(path, before), fixed };
}

/** The line of the first finding, or else of the first card in code. */
export const firstLineOfInterest = ({ analysis, reports }: CheckResult): number =>
  analysis.findings[0]?.line ?? reports[0]?.cards?.[0]?.line ?? 1;

/** Also true for a secret that no finding shows: one that is suppressed, outside the card, or in text that does not parse. */
export const holdsSecret = ({ draft: { text }, analysis }: CheckResult): boolean =>
  maskSecrets(text) !== text ||
  Boolean(analysis.file.secrets?.length) ||
  analysis.findings.some(({ rule }) => rule === "no-secrets");
