import {
  analyse,
  reportsOf,
  type Analysis,
  type CardFile,
  type FileReport,
  type IgnoreEntry,
  type Settings,
} from "@agent-card-lint/core";
import type { OldFindings } from "@agent-card-lint/core/history";
import { lineFixes, type LineFix } from "@agent-card-lint/core/report";
import type { Remote } from "@agent-card-lint/remote";
import { attempt, type Attempt } from "../attempt.ts";
import type { RepositoryCard } from "./find-cards.ts";
import { relocatorBetween, type Relocate } from "./line-map.ts";
import { joinReports } from "./merged-findings.ts";
import { asCard, type OpenCard } from "./open-card.ts";
import type { CardSources, FetchedFile } from "./sources.ts";

interface Linting {
  sources: CardSources;
  settings: Settings;
  remote: Remote;
  /** Set where only new findings count. */
  oldFindings: OldFindings | undefined;
}

/** The result for a card's file. `text` is the head's, whose lines GitHub shows. */
export interface LintedCard {
  path: string;
  text: string;
  fixes: LineFix[];
  /** The pull request's diff of `text`, if there is one. */
  patch: string | undefined;
  /** For the file and those that it imports, on the head's lines. */
  reports: FileReport[];
  /** The reports on the linted version, such as the test merge, with that version's line numbers. */
  subjectReports: FileReport[];
  /** Moves that version's positions to the head's lines. */
  toHead: Relocate;
  /** False where the head is known to lack the file, so that a link to it would lead nowhere. */
  isInHead: boolean;
  usedIgnores: IgnoreEntry[];
  notes: string[];
  warnings: string[];
}

const withoutFixes = (analysis: Analysis): Analysis => ({
  ...analysis,
  findings: analysis.findings.map((finding) => ({ ...finding, fixable: false })),
  leftOut: analysis.leftOut.map((count) => ({ ...count, fixable: 0 })),
});

async function lintVersion(path: string, stored: FetchedFile, described: CardFile, linting: Linting) {
  const { settings, remote, oldFindings } = linting;
  const { value, gap } = await stored.withNeighbours((repository) => {
    const file = { ...described, repository, oldProblemsOf: oldFindings?.testsFor(path) };
    const analysis = analyse(stored.content, settings, file);
    const text = analysis.bom + analysis.file.text;
    // A secret that only the code around it gives away could not be masked in a suggestion or a diff.
    const showsFixes = analysis.fixes.length > 0 && !analysis.file.secrets?.length;
    return { analysis, file, text, fixes: showsFixes ? lineFixes(text, settings, file) : [] };
  });
  const probed = await remote.probe(value.analysis, settings, value.file);
  // Where a neighbour could not be read, any fix may rest on it.
  const [analysis, fixes] = gap === undefined ? [probed, value.fixes] : [withoutFixes(probed), []];
  return { stored, text: value.text, analysis, fixes, gap, reports: reportsOf(path, analysis) };
}

/** The findings of a card in the base, under today's settings. None if it cannot be read. */
async function reportsOfBase(card: RepositoryCard, { sources, settings }: Linting): Promise<FileReport[]> {
  const { realPath: path } = card;
  const { value: base } = await attempt(() => sources.earlier(path));
  if (!base) return [];
  const { withNeighbours } = await sources.placeEarlier(path, base);
  const file = await asCard(card);
  const { value } = await withNeighbours((repository) => analyse(base, settings, { ...file, repository }));
  return reportsOf(path, value);
}

export async function lintCard({ card, stored, file }: OpenCard, linting: Linting): Promise<LintedCard> {
  const { sources } = linting;
  const { realPath: path, isChanged, isGenerated } = card;
  const { notes, warnings } = sources.describeOrigin(card);
  const subject = await lintVersion(path, stored, file, linting);
  const { findings, listImports, suppressed } = subject.analysis;

  const shown: Attempt<FetchedFile | undefined> = await attempt(() =>
    isChanged || isGenerated || findings.length > 0 ? sources.shown(card, stored) : stored,
  );
  if (shown.reason !== undefined) {
    const whose = isGenerated ? "the generated file's" : "the test merge's";
    notes.push(`The lines of ${path} are ${whose}, and may differ from the head's. ${shown.reason}`);
  }
  const other = shown.value === stored ? undefined : shown.value;
  const toHead = relocatorBetween(stored.content, other?.content);
  const moved = await Promise.all(
    subject.reports.map(async (report) => {
      const relocate = report.path === path ? toHead : await sources.importToHead(report.path);
      return { ...report, findings: report.findings.map((finding) => ({ ...finding, ...relocate(finding) })) };
    }),
  );

  const mayDiffer = other && (listImports().length > 0 || Buffer.compare(other.content, stored.content) !== 0);
  // What is committed under a generated card's path is a template or a snapshot, and need not be valid.
  const head = mayDiffer && !isGenerated ? await lintVersion(path, other, await asCard(card), linting) : undefined;
  const gap = subject.gap ?? head?.gap;
  if (gap !== undefined) warnings.push(`Not every file around ${path} could be read, so no fix is offered. ${gap}`);
  const reported = head ?? subject;
  // Old findings are those of the base's tip, so a fault of the head that the base has since fixed would count as new.
  const headMustPass = isChanged && !linting.oldFindings;
  return {
    path,
    text: reported.text,
    fixes: gap === undefined ? reported.fixes : [],
    patch: sources.patchOf(card, reported.stored.content),
    reports: head ? await joinReports(head.reports, moved, headMustPass, () => reportsOfBase(card, linting)) : moved,
    subjectReports: subject.reports,
    toHead,
    isInHead: shown.value !== undefined || shown.reason !== undefined,
    usedIgnores: suppressed.flat(),
    notes,
    warnings,
  };
}
