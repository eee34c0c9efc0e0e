import { printableLine } from "@agent-card-lint/core";
import { safeText } from "@agent-card-lint/core/inspect";
import type { Colours } from "../terminal.ts";
import type { InspectedCard } from "./report.ts";
import { sectionsOf, type Row } from "./sections.ts";

const LONGEST_CELL = 300;

function paintLabel(label: string, { green, red, yellow }: Colours): (text: string) => string {
  const paints: Partial<Record<string, Colours["red"]>> = { ok: green, "ok, but": yellow, unknown: yellow, fails: red };
  return paints[label] ?? String;
}

/** Only a row's last cell may quote the card. */
function formatRows(rows: Row[], show: (text: string) => string, colours: Colours): string[] {
  const widthOf = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) => {
    const labels = row.slice(0, -1).map((label, column) => paintLabel(label, colours)(label.padEnd(widthOf(column))));
    return ["", ...labels, show(row.at(-1) ?? "")].join("  ");
  });
}

/** `named` are the clients that the user asked for. */
export function formatScreen({ report, conceal }: InspectedCard, named: readonly string[], colours: Colours): string {
  const show = (text: string) => printableLine(safeText(text, conceal, LONGEST_CELL));
  const blocks = sectionsOf(report, named).map(({ title, rows }) =>
    [colours.bold(show(title)), ...formatRows(rows, show, colours), ""].join("\n"),
  );
  return blocks.join("\n");
}
