import { createHash } from "node:crypto";
import {
  analyse,
  UserError,
  type Analysis,
  type DetailedFinding,
  type FileReport,
  type IgnoreEntry,
  type Settings,
} from "@agent-card-lint/core";
import { lineFixes, type LineFix } from "@agent-card-lint/core/report";
import { attempt } from "../attempt.ts";
import type { ChangedFile } from "../github/changes.ts";
import type { Sources } from "../repository/sources.ts";
import type { FoundCard } from "./find-cards.ts";
import { relocator, type Relocate } from "./line-map.ts";

/** A card's result. Its text, findings and fixes are the head's, whose lines are those that GitHub shows. */
export interface LintedCard extends FileReport {
  fixes: LineFix[];
  /** The pull request's diff of `text`, if there is one. */
  patch: string | undefined;
  /** The version that was judged, which may be a test merge. `toHead` moves its positions to the head's lines. */
  subject: { content: Uint8Array; findings: DetailedFinding[]; toHead: Relocate };
  /** False where the head is known to lack the file, so that a link to it would lead nowhere. */
  isInHead: boolean;
  usedIgnores: IgnoreEntry[];
  isForeign: boolean;
  note?: string;
}

const blobId = (content: Uint8Array): string =>
  createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex");

const keyOf = ({ rule, messageId, line, column }: DetailedFinding) => [rule, messageId, line, column].join();

/**
 * The head's own findings, and those that appear only once it is merged. Both are on the head's lines.
 * In a card that the pull request leaves alone, what the base has mended since is no longer a fault.
 */
function joinFindings(own: DetailedFinding[], merged: DetailedFinding[], isChanged: boolean): DetailedFinding[] {
  const [inHead, inMerge] = [new Set(own.map(keyOf)), new Set(merged.map(keyOf))];
  const kept = own.filter((finding) => isChanged || inMerge.has(keyOf(finding)));
  const added = merged
    .filter((finding) => !inHead.has(keyOf(finding)))
    .map((finding) => ({ ...finding, message: `Once merged with the base: ${finding.message}`, fixable: false }));
  return [...kept, ...added].sort((a, b) => a.line - b.line || a.column - b.column);
}

export async function lintCard(
  { path, realPath, file, isChanged }: FoundCard,
  changed: ChangedFile | undefined,
  { subject, head }: Sources,
  settings: Settings,
): Promise<LintedCard> {
  // GitHub's test merge can lag behind the head, and so lack a new file.
  const content = (await subject.read(realPath)) ?? (await head?.read(realPath));
  if (!content) {
    const what = realPath === path ? path : `${realPath}, which ${path} links to`;
    throw new UserError(`Cannot read ${what}: the commit has no such file, or the token may not read it.`);
  }
  const judged = analyse(content, settings, file);

  const isListedContent = (candidate: Uint8Array) => changed?.blob === blobId(candidate);
  const needsHead = (isChanged || judged.findings.length > 0) && !isListedContent(content);
  const { value: inHead, reason } = await attempt(() => (needsHead && head ? head.read(realPath) : content));
  const headContent = inHead ?? content;
  const differs = Buffer.compare(headContent, content) !== 0;
  const shown: Analysis = differs ? analyse(headContent, settings, file) : judged;
  const toHead: Relocate = differs ? relocator(judged.document.text, shown.document.text) : (position) => position;

  const merged = judged.findings.map((finding) => ({ ...finding, ...toHead(finding) }));
  const text = shown.document.bom + shown.document.text;
  const findings = differs ? joinFindings(shown.findings, merged, isChanged) : judged.findings;
  return {
    path: realPath,
    text,
    findings,
    suppressed: shown.suppressed.length,
    fixes: findings.some(({ fixable }) => fixable) ? lineFixes(text, settings, file) : [],
    patch: isListedContent(headContent) ? changed?.patch : undefined,
    subject: { content, findings: judged.findings, toHead },
    isInHead: inHead !== undefined || reason !== undefined,
    usedIgnores: judged.suppressed.flat(),
    isForeign: judged.isForeign && shown.isForeign,
    note: reason && `The lines of ${realPath} are the test merge's, and may differ from the head's. ${reason}`,
  };
}
