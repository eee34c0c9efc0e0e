import {
  describeLeftOut,
  describeUnknownValues,
  LINE_END,
  maskSecrets,
  plural,
  printableLine,
  Tally,
  type DetailedFinding,
  type FileReport,
} from "@agent-card-lint/core";
import { isUrl } from "@agent-card-lint/remote";
import type { Colours } from "../terminal.ts";
import { codeFrame } from "./code-frame.ts";

/** With more findings than this, the first have left the screen, and the report ends with a tally. */
const LONG_REPORT = 10;

function formatFinding(path: string, lines: string[], finding: DetailedFinding, colours: Colours): string {
  const { bold, dim, red, yellow } = colours;
  const { line, column, severity, rule, message, fixable, heldBack } = finding;
  const place = bold(printableLine(`${path}:${line}:${column}`));
  const heading = `${place}  ${(severity === "error" ? red : yellow)(severity)}  ${dim(fixable ? `${rule} (fixable)` : rule)}`;
  const why = heldBack ? [`  ${dim(heldBack.explanation)}`] : [];
  return [heading, `  ${message}`, ...why, ...codeFrame(lines, finding, colours), "", ""].join("\n");
}

/** What the findings of a file do not show: what could not be checked, and what is not listed. */
function notesOn(report: FileReport): string[] {
  const { path, findings, leftOut, probed = [] } = report;
  const onLine = ({ line, message }: { line: number; message: string }) => `${path}:${line}  ${message}`;
  const notes = describeUnknownValues(report).map(onLine);
  const more = describeLeftOut(leftOut);
  if (more !== undefined) notes.push(`${path}  ${more}`);
  // Several addresses are tried for a URL, so the one that answered is named.
  if (findings.length === 0 && isUrl(path)) notes.push(`Fetched ${path}`);
  return [...notes, ...probed.map(onLine)];
}

export function formatFile(report: FileReport, colours: Colours): string {
  const { path, text, findings } = report;
  const lines = findings.length > 0 ? maskSecrets(text).split(LINE_END) : [];
  const blocks = findings.map((finding) => formatFinding(path, lines, finding, colours));
  return [...blocks, ...notesOn(report).map((note) => `${colours.dim(printableLine(note))}\n`)].join("");
}

function formatTally({ byRule, summary }: Tally, { dim, red, yellow }: Colours): string {
  if (summary.errors + summary.warnings <= LONG_REPORT) return "";
  const countWidth = Math.max(...byRule.map(({ count }) => String(count).length));
  const ruleWidth = Math.max(...byRule.map(({ rule }) => rule.length));
  const rows = byRule.map(({ rule, severity, count, fixable }) => {
    const level = (severity === "error" ? red : yellow)(severity.padEnd("warning".length));
    const name = fixable > 0 ? `${rule.padEnd(ruleWidth)}  ${dim(`${fixable} fixable`)}` : rule;
    return `  ${String(count).padStart(countWidth)}  ${level}  ${name}\n`;
  });
  return `${rows.join("")}\n`;
}

/** The end of the report, after every file. */
export function formatVerdict(tally: Tally, fixedFiles: number, colours: Colours): string {
  const { bold, green, red, yellow } = colours;
  const { errors, warnings, fixable, suppressed, old = 0 } = tally.summary;
  const cards = plural(tally.cards, "card");
  const counts = `${plural(errors, "error")} and ${plural(warnings, "warning")} in ${cards}.`;
  const held = tally.heldBySignature;
  const sentences = [
    fixedFiles > 0 && `Fixed ${plural(fixedFiles, "card")}.`,
    errors + warnings === 0
      ? green(`No ${old > 0 ? "new " : ""}problems in ${cards}.`)
      : bold((errors > 0 ? red : yellow)(counts)),
    old > 0 && `${plural(old, "old finding")} not listed.`,
    suppressed > 0 && `${suppressed} suppressed${tally.hasCode ? "" : " by the config"}.`,
    errors + warnings > 0 && `--fix would fix ${fixable === 0 ? "none" : fixable}.`,
    held > 0 && `It holds back ${held} more, which would break a signature: see --unsign.`,
  ];
  return `${formatTally(tally, colours)}${sentences.filter(Boolean).join(" ")}\n`;
}

export function formatPretty({ reports }: { reports: readonly FileReport[] }, colours: Colours): string {
  return reports.map((report) => formatFile(report, colours)).join("") + formatVerdict(new Tally(reports), 0, colours);
}
