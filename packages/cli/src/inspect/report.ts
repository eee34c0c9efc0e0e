import { printableJson } from "@agent-card-lint/core";
import type { Conceal, Inspection } from "@agent-card-lint/core/inspect";

export interface InspectionReport extends Inspection {
  path: string;
  /** Set for a card in code, as is `unknown`: the pointers of what is known only at run time. */
  line?: number;
  unknown?: string[];
  /** What linting the file would find. */
  summary: { errors: number; warnings: number };
}

/** No key of the report comes from the card, so concealing its values is enough. */
function concealed({ report, conceal }: { report: InspectionReport; conceal: Conceal }): unknown {
  return JSON.parse(
    JSON.stringify(report, (_, value: unknown) => (typeof value === "string" ? conceal(value) : value)),
  );
}

/** One report, or a list of them for a file with several cards. */
export function formatInspectionJson(cards: { report: InspectionReport; conceal: Conceal }[]): string {
  const reports = cards.map(concealed);
  return `${printableJson(reports.length === 1 ? reports[0] : reports)}\n`;
}
