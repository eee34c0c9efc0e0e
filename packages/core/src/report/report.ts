import type { AnalysedCard, Analysis } from "../contract/analysis.ts";
import type { DetailedFinding } from "../contract/detailed-finding.ts";
import type { RuleCount } from "../contract/finding.ts";
import type { TextFile } from "../contract/place.ts";
import type { CodeCardReport } from "../contract/json-report.ts";
import type { ProbedInterface } from "../contract/probe.ts";
import { positionsIn } from "../json/range.ts";
import { concealerFor, maskSecrets, notedSecretsIn } from "../secrets/conceal.ts";
import { groupBy } from "../util/group-by.ts";
import { UNCHECKED_CARD } from "./urgency.ts";

/** The result for one file, as the output formats take it. */
export interface FileReport {
  /** As shown to the user, with forward slashes. Untrusted. */
  path: string;
  /** The text that the findings' positions refer to. It may hold secrets: show it only through `maskSecrets`. */
  text: string;
  findings: DetailedFinding[];
  suppressed: number;
  /** How many findings the earlier version had too. None unless only new findings count. */
  old?: number;
  hasOldError?: boolean;
  /** The findings that are counted, and not listed. */
  leftOut?: readonly RuleCount[];
  /** Set for code. It is empty for a file that only holds values of another file's card. */
  cards?: CodeCardReport[];
  /** How many of its cards could not be read. A report never calls such a file clean. */
  uncheckedCards?: number;
  /** How many cards have a signature that was not verified, for lack of keys. */
  unverifiedCards?: number;
  /** How many findings on this file's cards stand in the files that it imports. */
  findingsInImports?: number;
  /** Set where the running agent was asked. */
  probed?: ProbedInterface[];
}

/** None for a JSON card. */
export function describeCodeCard({ source, uncheckedClients }: AnalysedCard): CodeCardReport[] {
  if (!source.unknowns) return [];
  const { file, range } = source.placeOf(undefined);
  const conceal = concealerFor(source.document);
  const unknown = source.unknowns.all.map(({ pointer }) => conceal(pointer));
  return [{ line: positionsIn(file.text)(range).line, unknown, ...(uncheckedClients && { uncheckedClients }) }];
}

const shownTextOf = (file: TextFile): string =>
  file.secrets ? maskSecrets(file.text, notedSecretsIn(file)) : file.text;

/** Switching the warning off does not make a file checked in which no card was read. */
function countUnchecked({ findings, cards, isForeign, old }: Analysis): number {
  const isSilentlyUnread = findings.length === 0 && !isForeign && !old && !cards.some(({ card }) => card);
  return isSilentlyUnread ? 1 : findings.filter(({ rule }) => rule === UNCHECKED_CARD).length;
}

/**
 * The linted file's report, then one for each imported file in which a finding stands.
 * `nameImport` turns a path in the repository into the one to show.
 */
export function reportsOf(
  path: string,
  analysis: Analysis,
  nameImport = (inRepository: string) => inRepository,
): FileReport[] {
  const { file, findings, suppressed, leftOut, probed, old, hasOldError } = analysis;
  const codeCards = analysis.cards.flatMap(describeCodeCard);
  const own = findings.filter(({ imported }) => !imported);
  const text = own.length > 0 ? shownTextOf(file) : "";
  const reports: FileReport[] = [
    {
      path,
      text,
      findings: own,
      suppressed: suppressed.length,
      leftOut,
      uncheckedCards: countUnchecked(analysis),
      unverifiedCards: analysis.cards.filter(({ isUnverified }) => isUnverified).length,
      findingsInImports: findings.length - own.length,
      ...(old !== undefined && { old, hasOldError }),
      ...(probed && { probed }),
      ...(codeCards.length > 0 && { cards: codeCards }),
    },
  ];
  for (const [importedFile, there] of groupBy(findings, ({ imported }) => imported?.file)) {
    if (!importedFile) continue;
    reports.push({
      path: nameImport(importedFile.path ?? ""),
      text: shownTextOf(importedFile),
      findings: there.map(({ imported, ...finding }) => ({ ...finding, ...imported?.position })),
      suppressed: 0,
      cards: [],
    });
  }
  return reports;
}

/** Both texts are the file's, each with its own secrets overwritten. */
const withBothMasks = (a: string, b: string): string =>
  a.length === b.length ? a.replace(/[^*]/g, (character, index: number) => b[index] ?? character) : a || b;

function merge(first: FileReport, second: FileReport): FileReport {
  const keyOf = ({ rule, message, line, column }: DetailedFinding) => JSON.stringify([rule, message, line, column]);
  // A file's own report comes last, since only there a finding has its fix.
  const [imported, own] = first.cards?.length === 0 ? [first, second] : [second, first];
  const distinct = new Map([...imported.findings, ...own.findings].map((finding) => [keyOf(finding), finding]));
  const findings = [...distinct.values()].sort((a, b) => a.line - b.line || a.column - b.column);
  return { ...own, text: withBothMasks(own.text, imported.text), findings };
}

/** One report for each file. A value that the cards of several files import is reported once. */
export const mergeReports = (reports: readonly FileReport[]): FileReport[] =>
  [...groupBy(reports, ({ path }) => path).values()].map((ofFile) => ofFile.reduce(merge));
