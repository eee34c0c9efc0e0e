import { jsonReportOf, printableJson } from "@agent-card-lint/core";
import type { LintOutcome } from "./outcome.ts";

export const formatJson = ({ reports, summary, unusedIgnores }: LintOutcome): string =>
  `${printableJson(jsonReportOf(reports, summary, unusedIgnores))}\n`;
