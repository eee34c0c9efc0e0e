import { fullMessageOf } from "../contract/detailed-finding.ts";
import type { Severity } from "../contract/finding.ts";
import type { Position } from "../json/range.ts";
import { printable, printableLine } from "../text/escape.ts";
import { listed, plural } from "../text/words.ts";
import type { FileReport } from "./report.ts";

export interface Annotation {
  level: Severity | "notice";
  title: string;
  message: string;
  /** From the repository's root. */
  path?: string;
  position?: Position;
}

const LEVELS = ["error", "warning", "notice"];
/** GitHub's runner keeps this many annotations of each level for a step, and drops the others without a word. */
const MOST_PER_LEVEL = 10;

export const annotationsOf = (reports: readonly FileReport[]): Annotation[] =>
  reports.flatMap(({ path, findings }) =>
    findings.map((finding) => ({
      level: finding.severity,
      title: finding.rule,
      message: fullMessageOf(finding),
      path,
      position: finding,
    })),
  );

export const worstFirst = <T extends Annotation>(annotations: readonly T[]): T[] =>
  annotations.toSorted((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));

const escapeMessage = (text: string): string => printable(text).replaceAll("%", "%25");
const escapeProperty = (text: string): string => printable(text.replace(/[%\r\n:,]/g, encodeURIComponent));

function asCommand({ level, title, message, path, position }: Annotation): string {
  // GitHub takes columns only within one line.
  const columns = position?.line === position?.endLine ? position : undefined;
  const properties = Object.entries({
    file: path,
    line: position?.line,
    endLine: position?.endLine,
    col: columns?.column,
    endColumn: columns?.endColumn,
    title,
  }).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${escapeProperty(String(value))}`));
  return `::${level} ${properties.join(",")}::${escapeMessage(message)}`;
}

export function asLogLine({ level, title, message, path, position }: Annotation): string {
  const place = [path, position?.line, position?.column].filter((part) => part !== undefined).join(":");
  return printableLine([place, level, title, message].filter(Boolean).join("  "));
}

/** The log text that annotates as much as GitHub keeps, errors first. `overflow` counts the rest. */
export function workflowCommands(annotations: readonly Annotation[]): { lines: string[]; overflow?: string } {
  const byLevel = LEVELS.map((level) => ({ level, all: annotations.filter((one) => one.level === level) }));
  const lines = byLevel.flatMap(({ all }) =>
    all.map((annotation, index) => (index < MOST_PER_LEVEL ? asCommand(annotation) : asLogLine(annotation))),
  );
  const rest = byLevel
    .filter(({ all }) => all.length > MOST_PER_LEVEL)
    .map(({ level, all }) => plural(all.length - MOST_PER_LEVEL, level));
  if (rest.length === 0) return { lines };
  const overflow = `${listed(rest)} got no annotation: GitHub shows ${MOST_PER_LEVEL} of each level for a step.`;
  return { lines: [...lines, overflow], overflow };
}
