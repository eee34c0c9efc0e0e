// The terminal report of `--all`: every finding, file by file.
import {
  describeLeftOut,
  describeUnknownValues,
  printableLine,
  type DetailedFinding,
  type FileReport,
  type Tally,
} from "@agent-card-lint/core";
import { isUrl } from "@agent-card-lint/remote";
import type { Colours } from "../terminal.ts";
import { codeFrame, maskedLines } from "./code-frame.ts";

/** With more findings than this, the first have left the screen, and the listing ends with a tally. */
const LONG_LISTING = 10;

/** A heading with the finding's place, then its message. */
export function describeFinding(path: string, finding: DetailedFinding, { bold, dim, red, yellow }: Colours): string[] {
  const { line, column, severity, rule, message, fixable, heldBack } = finding;
  const place = bold(printableLine(`${path}:${line}:${column}`));
  const heading = `${place}  ${(severity === "error" ? red : yellow)(severity)}  ${dim(fixable ? `${rule} (fixable)` : rule)}`;
  return [heading, `  ${message}`, ...(heldBack ? [`  ${dim(heldBack.explanation)}`] : [])];
}

const onLineOf =
  (path: string) =>
  ({ line, message }: { line: number; message: string }): string =>
    `${path}:${line}  ${message}`;

export const unknownValueNotes = (report: FileReport): string[] =>
  describeUnknownValues(report).map(onLineOf(report.path));

/** What the findings of a file do not show: how many are not listed, and what was fetched and probed. */
export function notesOn({ path, findings, leftOut, probed = [] }: FileReport): string[] {
  const more = describeLeftOut(leftOut);
  return [
    ...(more === undefined ? [] : [`${path}  ${more}`]),
    // Several addresses are tried for a URL, so the one that answered is named.
    ...(findings.length === 0 && isUrl(path) ? [`Fetched ${path}`] : []),
    ...probed.map(onLineOf(path)),
  ];
}

export const formatNotes = (notes: readonly string[], { dim }: Colours): string =>
  notes.map((note) => `${dim(printableLine(note))}\n`).join("");

export function formatFile(report: FileReport, colours: Colours): string {
  const { path, text, findings } = report;
  const lines = findings.length > 0 ? maskedLines(text) : [];
  const blocks = findings.map((finding) =>
    [...describeFinding(path, finding, colours), ...codeFrame(lines, finding, colours), "", ""].join("\n"),
  );
  return blocks.join("") + formatNotes([...unknownValueNotes(report), ...notesOn(report)], colours);
}

export function formatTally({ byRule, summary }: Tally, { dim, red, yellow }: Colours): string {
  if (summary.errors + summary.warnings <= LONG_LISTING) return "";
  const countWidth = Math.max(...byRule.map(({ count }) => String(count).length));
  const ruleWidth = Math.max(...byRule.map(({ rule }) => rule.length));
  const rows = byRule.map(({ rule, severity, count, fixable }) => {
    const level = (severity === "error" ? red : yellow)(severity.padEnd("warning".length));
    const name = fixable > 0 ? `${rule.padEnd(ruleWidth)}  ${dim(`${fixable} fixable`)}` : rule;
    return `  ${String(count).padStart(countWidth)}  ${level}  ${name}\n`;
  });
  return `${rows.join("")}\n`;
}
