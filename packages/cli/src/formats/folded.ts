// The default terminal report: what breaks comes first, and what repeats is shown once.
import { listed, plural, printableLine, urgencyOf, type DetailedFinding, type Severity } from "@agent-card-lint/core";
import type { Colours } from "../terminal.ts";
import { codeFrame, maskedLines } from "./code-frame.ts";
import type { Digest, DigestEntry } from "./digest.ts";
import { describeFinding } from "./listing.ts";

/** About two screens. Only the errors may go past it, since every kind of error is shown. */
const MOST_LINES = 90;
/** Two further places are named, and a third if the three fit in this width. */
const PLACES_WIDTH = 100;

/** How findings are grouped, and how much of each entry is shown: with its code, without it, or one row. */
type Style = [by: Parameters<Digest["entries"]>[0], form: "frame" | "message" | "row"];

/** The most detailed first. The first that fits is used, or else the shortest. */
const STYLES: Record<Severity, Style>[] = [
  { error: ["message", "frame"], warning: ["message", "frame"] },
  { error: ["message", "frame"], warning: ["message", "message"] },
  { error: ["message", "frame"], warning: ["rule", "message"] },
  { error: ["message", "message"], warning: ["rule", "message"] },
  { error: ["kind", "message"], warning: ["rule", "message"] },
];
const SHORTEST: Record<Severity, Style> = { error: ["kind", "message"], warning: ["rule", "row"] };

function describeSiblings(siblings: DetailedFinding[]): string[] {
  const names = siblings.map(({ data, line }) => `"${data.key ?? data.name ?? ""}" (line ${line})`);
  return names.length > 0 ? [`Also in this card: ${listed(names)}.`] : [];
}

const isRepeated = ({ count, first }: DigestEntry): boolean => count > 1 + first.siblings.length;

function describeRepeats(entry: DigestEntry): string[] {
  if (!isRepeated(entry)) return [];
  const { count, files, otherLines, otherFiles } = entry;
  const all = files > 1 ? otherFiles.map(({ path, line }) => `${path}:${line}`) : [...otherLines].map(String);
  const places = all.filter((_, index) => index < 2 || all.slice(0, index + 1).join(", ").length <= PLACES_WIDTH);
  const start = `${count} like this in ${files > 1 ? plural(files, "file") : "this file"}`;
  if (places.length === 0) return [`${start}.`];
  const where = files > 1 ? "at" : places.length > 1 ? "on lines" : "on line";
  return [`${start}, also ${where} ${listed(places)}.`];
}

function formatEntry(entry: DigestEntry, form: Style[1], colours: Colours): string[] {
  const { report, finding, siblings } = entry.first;
  const [heading = "", ...message] = describeFinding(report.path, finding, colours);
  if (form === "row")
    return [isRepeated(entry) ? `${heading}  ${colours.dim(`and ${entry.count - 1} more`)}` : heading];
  const others = [...describeSiblings(siblings), ...describeRepeats(entry)].map(
    (line) => `  ${colours.dim(printableLine(line))}`,
  );
  if (form === "message") return [heading, ...message, ...others];
  return [heading, ...message, ...codeFrame(maskedLines(report.text), finding, colours), ...others, ""];
}

/** The most urgent first. Among equals, one file is read by line, and several by rule. */
function inReadingOrder(entries: DigestEntry[]): DigestEntry[] {
  const isOneFile = new Set(entries.map(({ first }) => first.report.path)).size === 1;
  const rules = entries.map(({ first }) => first.finding.rule);
  const placeOf = ({ line, rule }: DetailedFinding) => (isOneFile ? line : rules.indexOf(rule));
  return entries.toSorted(
    ({ first: { finding: a } }, { first: { finding: b } }) => urgencyOf(a) - urgencyOf(b) || placeOf(a) - placeOf(b),
  );
}

interface FoldedReport {
  text: string;
  /** Whether some findings are only counted. */
  hidesFindings: boolean;
  /** The rule of the first entry. */
  worstRule: string | undefined;
}

function formatIn(styles: Record<Severity, Style>, digest: Digest, colours: Colours): FoldedReport {
  const sections = (["error", "warning"] as const).map((severity) => {
    const [by, form] = styles[severity];
    const entries = inReadingOrder(digest.entries(by).filter(({ first }) => first.finding.severity === severity));
    const lines = entries.flatMap((entry) => formatEntry(entry, form, colours));
    return { entries, lines: lines.length > 0 && form !== "frame" ? [...lines, ""] : lines };
  });
  const entries = sections.flatMap((section) => section.entries);
  return {
    text: sections.flatMap(({ lines }) => lines.map((line) => `${line}\n`)).join(""),
    hidesFindings: entries.some(isRepeated) || (styles.warning[1] === "row" && entries.length > 0),
    worstRule: entries[0]?.first.finding.rule,
  };
}

export function formatFolded(digest: Digest, colours: Colours): FoldedReport {
  for (const styles of STYLES) {
    const report = formatIn(styles, digest, colours);
    if (report.text.split("\n").length <= MOST_LINES) return report;
  }
  return formatIn(SHORTEST, digest, colours);
}
