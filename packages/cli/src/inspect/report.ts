import { printableJson } from "@agent-card-lint/core";
import type { Conceal, Inspection } from "@agent-card-lint/core/inspect";

export interface InspectionReport extends Inspection {
  path: string;
  /** What linting the card would find. */
  summary: { errors: number; warnings: number };
}

/** No key of the report comes from the card, so concealing its values is enough. */
export function formatInspectionJson(report: InspectionReport, conceal: Conceal): string {
  const concealed = JSON.stringify(report, (_, value: unknown) => (typeof value === "string" ? conceal(value) : value));
  return `${printableJson(JSON.parse(concealed))}\n`;
}
