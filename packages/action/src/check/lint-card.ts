import {
  analyse,
  JsonDocument,
  recogniseCard,
  UserError,
  type CardFile,
  type DetailedFinding,
  type FileReport,
  type IgnoreEntry,
  type Settings,
} from "@agent-card-lint/core";
import { lineFixes, type LineFix } from "@agent-card-lint/core/report";
import { attempt, type Attempt } from "../attempt.ts";
import type { FoundCard } from "./find-cards.ts";
import { relocator, type Relocate } from "./line-map.ts";
import { joinFindings } from "./merged-findings.ts";
import type { CardSources, FileVersion } from "./sources.ts";

/** A card's result. Its findings are on the head's lines, which are those that GitHub shows. */
export interface LintedCard extends FileReport {
  /** Of `text`. */
  fixes: LineFix[];
  /** The pull request's diff of `text`, if there is one. */
  patch: string | undefined;
  /** The version that decides, which may be a test merge or generated. `toHead` moves its positions to the head's lines. */
  subject: { content: Uint8Array; findings: DetailedFinding[]; toHead: Relocate };
  /** False where the head is known to lack the file, so that a link to it would lead nowhere. */
  isInHead: boolean;
  usedIgnores: IgnoreEntry[];
  isForeign: boolean;
  notes: string[];
  warnings: string[];
}

/** Where a neighbour could not be read, any fix may rest on it, so there is none. */
async function analyseVersion({ content, withNeighbours }: FileVersion, settings: Settings, described: CardFile) {
  const { value, gap } = await withNeighbours(described, (file) => {
    const analysis = analyse(content, settings, file);
    const text = analysis.bom + analysis.file.text;
    const fixes = analysis.fixes.length > 0 ? lineFixes(text, settings, file) : [];
    return { ...analysis, content, text, fixes };
  });
  if (gap === undefined) return { ...value, gap };
  const findings = value.findings.map((finding) => ({ ...finding, fixable: false }));
  return { ...value, gap, findings, fixes: [], leftOut: value.leftOut.map((count) => ({ ...count, fixable: 0 })) };
}

/** Whether a file that looks like another protocol's was an agent card before the change. */
async function wasCard(card: FoundCard, { content }: FileVersion, sources: CardSources) {
  const oldPath = sources.oldPathOf(card);
  if (!sources.mayDiffer(card)) return false;
  const earlier = oldPath === undefined ? undefined : await sources.earlier(oldPath);
  const { value: before } = await attempt(() => sources.baseline(card, earlier, content));
  return before !== undefined && recogniseCard(new JsonDocument(before).root) !== undefined;
}

export async function lintCard(card: FoundCard, sources: CardSources, settings: Settings): Promise<LintedCard> {
  const { realPath: path, isChanged, isGenerated } = card;
  const { notes, warnings } = sources.describeOrigin(card);
  const asCard = { ...card.file, isDiscovered: false };

  const version = await sources.subject(card);
  let subject = await analyseVersion(version, settings, card.isDeclared ? asCard : card.file);
  if (subject.isForeign) {
    const { value: isCard, reason } = await attempt(() => wasCard(card, version, sources));
    const doubt = reason && `${path} is no agent card, and whether it was one could not be told. ${reason}`;
    if (doubt && isChanged) throw new UserError(doubt);
    if (doubt) warnings.push(doubt);
    if (isCard) subject = await analyseVersion(version, settings, asCard);
  }

  const needsHead = !subject.isForeign && (isChanged || isGenerated || subject.findings.length > 0);
  const shown: Attempt<FileVersion | undefined> = await attempt(() =>
    needsHead ? sources.shown(card, version) : version,
  );
  if (shown.reason !== undefined) {
    const whose = isGenerated ? "the generated file's" : "the test merge's";
    notes.push(`The lines of ${path} are ${whose}, and may differ from the head's. ${shown.reason}`);
  }
  const other = shown.value && Buffer.compare(shown.value.content, version.content) !== 0 ? shown.value : undefined;
  const toHead: Relocate = other
    ? relocator(subject.file.text, new JsonDocument(other.content).text)
    : (position) => position;
  const moved = subject.findings.map((finding) => ({ ...finding, ...toHead(finding) }));

  // What is committed under a generated card's path is a template or a snapshot, and need not be valid.
  const head = other && !isGenerated ? await analyseVersion(other, settings, asCard) : undefined;
  const findingsOfBase = async () => {
    const { value: base } = await attempt(() => sources.earlier(path));
    return base ? analyse(base, settings, asCard).findings : [];
  };
  const reported = head ?? subject;
  const gap = subject.gap ?? head?.gap;
  if (gap !== undefined) warnings.push(`Not every file around ${path} could be read, so no fix is offered. ${gap}`);
  return {
    path,
    text: reported.text,
    findings: head ? await joinFindings(head.findings, moved, isChanged, findingsOfBase) : moved,
    leftOut: (isChanged ? reported : subject).leftOut,
    suppressed: reported.suppressed.length,
    fixes: gap === undefined ? reported.fixes : [],
    patch: sources.patchOf(card, reported.content),
    subject: { content: subject.content, findings: subject.findings, toHead },
    isInHead: shown.value !== undefined || shown.reason !== undefined,
    usedIgnores: subject.suppressed.flat(),
    isForeign: subject.isForeign,
    notes,
    warnings,
  };
}
