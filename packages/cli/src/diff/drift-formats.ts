import { plural, printableJson, printableLine } from "@agent-card-lint/core";
import { markdownCode, markdownTable, type Drift, type DriftedValue } from "@agent-card-lint/core/drift";
import type { Colours } from "../terminal.ts";

export interface DriftReport extends Drift {
  oldPath: string;
  path: string;
}

function describeDrift({ differences, total }: Drift): string {
  if (total === 0) return "No drift: the cards have the same values.";
  const cut = total > differences.length ? ` The first ${differences.length} are listed.` : "";
  return `The cards differ in ${plural(total, "value")}.${cut}`;
}

function formatPretty(report: DriftReport, { bold, red, green }: Colours): string {
  const linesOf = ({ pointer, before, after }: DriftedValue) => [
    `  ${printableLine(pointer)}`,
    ...(before === undefined ? [] : [red(`    - ${before}`)]),
    ...(after === undefined ? [] : [green(`    + ${after}`)]),
  ];
  const heading = bold(printableLine(`${report.oldPath} → ${report.path}`));
  return [heading, ...report.differences.flatMap(linesOf), "", bold(describeDrift(report)), ""].join("\n");
}

function formatMarkdown(report: DriftReport): string {
  const cellOf = (text: string | undefined) => (text === undefined ? "absent" : markdownCode(text));
  const rows = report.differences.map(({ pointer, before, after }) => [pointer, before, after].map(cellOf));
  const table = markdownTable(["Value", markdownCode(report.oldPath), markdownCode(report.path)], rows);
  return `${describeDrift(report)}\n${rows.length > 0 ? `\n${table}\n` : ""}`;
}

export const DRIFT_FORMATS = {
  pretty: formatPretty,
  json: (report: DriftReport) => `${printableJson(report)}\n`,
  markdown: formatMarkdown,
};
