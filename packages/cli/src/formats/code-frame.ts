import { LINE_END, maskSecrets, printable, type DetailedFinding } from "@agent-card-lint/core";
import { widthOf, type Colours } from "../terminal.ts";

// A minified card is one long line, so only the text near the finding is shown.
const MOST_BEFORE = 50;
const MOST_MARKED = 80;
const LEAST_AFTER = 20;
const USUAL_WIDTH = 110;

const show = (text: string): string => printable(text.replaceAll("\t", "  "));

export const maskedLines = (text: string): string[] => maskSecrets(text).split(LINE_END);

/** The finding's first line, with a mark under its range. `lines` come from `maskedLines`. */
export function codeFrame(lines: string[], finding: DetailedFinding, { dim, red, yellow }: Colours): string[] {
  const line = lines[finding.line - 1] ?? "";
  if (line.trim() === "") return [];
  const start = finding.column - 1;
  const end = Math.min(finding.endLine === finding.line ? finding.endColumn - 1 : line.length, start + MOST_MARKED);
  const from = Math.max(0, start - MOST_BEFORE);
  const before = (from > 0 ? "…" : "") + show(line.slice(from, start));
  const marked = show(line.slice(start, end));
  const to = Math.max(end + LEAST_AFTER, from + USUAL_WIDTH);
  const after = show(line.slice(end, to)) + (line.length > to ? "…" : "");

  const number = String(finding.line).padStart(5);
  const underline = (finding.severity === "error" ? red : yellow)("^".repeat(Math.max(1, widthOf(marked))));
  return [
    `${dim(`${number} │`)} ${before}${marked}${after}`,
    `${dim(`${" ".repeat(number.length)} │`)} ${" ".repeat(widthOf(before))}${underline}`,
  ];
}
