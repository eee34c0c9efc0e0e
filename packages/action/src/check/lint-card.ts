import {
  analyse,
  isCodePath,
  JsonDocument,
  loadFrontEnd,
  recogniseCard,
  UserError,
  type Analysis,
  type CardFile,
  type Settings,
} from "@agent-card-lint/core";
import { lineFixes, type LineFix } from "@agent-card-lint/core/report";
import type { Remote } from "@agent-card-lint/remote";
import { attempt, type Attempt } from "../attempt.ts";
import type { FoundCard } from "./find-cards.ts";
import { frontEndFor, type CardSources, type FileVersion } from "./sources.ts";

export interface LintContext {
  sources: CardSources;
  settings: Settings;
  remote: Remote;
}

export interface LintedVersion {
  version: FileVersion;
  analysis: Analysis;
  fixes: LineFix[];
  /** Why a file around it could not be read. */
  gap: string | undefined;
}

export interface LintedCard {
  card: FoundCard;
  /** The version that decides, which may be a test merge or generated. */
  subject: LintedVersion;
  /** The text that GitHub shows, if that is another than the subject's. */
  shownText: string | undefined;
  /** The pull request's head, if its findings can differ from those of the test merge. */
  head: LintedVersion | undefined;
  /** False where the head is known to lack the file, so that a link to it would lead nowhere. */
  isInHead: boolean;
  notes: string[];
  warnings: string[];
}

const withoutFixes = (analysis: Analysis): Analysis => ({
  ...analysis,
  findings: analysis.findings.map((finding) => ({ ...finding, fixable: false })),
  leftOut: analysis.leftOut.map((count) => ({ ...count, fixable: 0 })),
});

/** Code whose imports or manifests cannot be read is refused, since its faults would pass for unknown values. */
async function checkReadable({ content, withNeighbours }: FileVersion, described: CardFile, path: string) {
  const { gap } = await withNeighbours(described, (file) => file.frontEnd?.read(content, file));
  if (gap !== undefined) throw new UserError(`${path} was not checked, since a file that it needs is unread. ${gap}`);
}

/** Where a neighbour could not be read, any fix may rest on it, so there is none. */
async function lintVersion(
  { path }: FoundCard,
  version: FileVersion,
  described: CardFile,
  { settings, remote }: LintContext,
): Promise<LintedVersion> {
  const { value, gap } = await version.withNeighbours(described, (file) => {
    const analysis = analyse(version.content, settings, file);
    const fixes = analysis.fixes.length > 0 ? lineFixes(analysis.bom + analysis.file.text, settings, file) : [];
    return { analysis, fixes, file };
  });
  if (gap !== undefined && isCodePath(path)) await checkReadable(version, described, path);
  const analysis = await remote.probe(value.analysis, settings, value.file);
  return gap === undefined
    ? { version, analysis, fixes: value.fixes, gap }
    : { version, analysis: withoutFixes(analysis), fixes: [], gap };
}

/** Whether a JSON file that is no card was one before the change. */
async function wasCard(card: FoundCard, { content }: FileVersion, sources: CardSources): Promise<boolean> {
  const oldPath = sources.oldPathOf(card);
  if (!sources.mayDiffer(card)) return false;
  const earlier = oldPath === undefined ? undefined : await sources.earlier(oldPath);
  const { value: before } = await attempt(() => sources.baseline(card, earlier, content));
  if (before === undefined) return false;
  if (!card.isByContent) return recogniseCard(new JsonDocument(before).root) !== undefined;
  return (await frontEndFor(card, before)).read(before, card.file).cards.length > 0;
}

/** How to read a file that is known to hold a card. */
export async function asCard({ path, file }: FoundCard): Promise<CardFile> {
  // Another version of a program need not have the card.
  return { ...file, isDiscovered: isCodePath(path) && file.isDiscovered, frontEnd: await loadFrontEnd(path) };
}

export async function lintCard(card: FoundCard, context: LintContext): Promise<LintedCard> {
  const { sources } = context;
  const { realPath: path, isChanged, isGenerated } = card;
  const { notes, warnings } = sources.describeOrigin(card);

  const version = await sources.subject(card);
  const file = card.isDeclared ? await asCard(card) : { ...card.file, frontEnd: await frontEndFor(card, version.content) };
  let subject = await lintVersion(card, version, file, context);
  if (subject.analysis.isForeign && !isCodePath(card.path)) {
    const { value: isCard, reason } = await attempt(() => wasCard(card, version, sources));
    const doubt = reason && `${path} is no agent card, and whether it was one could not be told. ${reason}`;
    if (doubt && isChanged) throw new UserError(doubt);
    if (doubt) warnings.push(doubt);
    if (isCard) subject = await lintVersion(card, version, await asCard(card), context);
  }

  const { isForeign, findings, imports } = subject.analysis;
  const needsHead = !isForeign && (isChanged || isGenerated || findings.length > 0);
  const shown: Attempt<FileVersion | undefined> = await attempt(() =>
    needsHead ? sources.shown(card, version) : version,
  );
  if (shown.reason !== undefined) {
    const whose = isGenerated ? "the generated file's" : "the test merge's";
    notes.push(`The lines of ${path} are ${whose}, and may differ from the head's. ${shown.reason}`);
  }
  const other = shown.value === version ? undefined : shown.value;
  const isOtherText = other !== undefined && Buffer.compare(other.content, version.content) !== 0;
  // What is committed under a generated card's path is a template or a snapshot, and need not be valid.
  const lintsHead = other !== undefined && !isGenerated && (isOtherText || imports.length > 0);
  const head = lintsHead ? await lintVersion(card, other, await asCard(card), context) : undefined;

  const gap = subject.gap ?? head?.gap;
  if (gap !== undefined) warnings.push(`Not every file around ${path} could be read, so no fix is offered. ${gap}`);
  const shownText = isOtherText ? new JsonDocument(other.content).text : undefined;
  const isInHead = shown.value !== undefined || shown.reason !== undefined;
  return { card, subject, shownText, head, isInHead, notes, warnings };
}
