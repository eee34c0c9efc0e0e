// The folded details of the report: the findings by rule, and card by card.
import {
  describeLeftOut,
  fullMessageOf,
  groupBy,
  plural,
  Tally,
  urgencyOf,
  type FileReport,
} from "@agent-card-lint/core";
import { markdownCode, markdownTable, markdownText } from "@agent-card-lint/core/report";
import type { Outcome } from "../outcome.ts";
import { folded, linkerFor, ruleLink } from "./markdown-parts.ts";
import type { SizeLimit } from "./size-limit.ts";

/** So few findings are quicker to read than to unfold. */
const FEW_FINDINGS = 3;
/** With findings in more files than this, they are also summed up by rule. */
const FEW_FILES = 5;

function byRule(reports: FileReport[], limit: SizeLimit): string[] {
  if (reports.length <= FEW_FILES) return [];
  const all = reports.flatMap(({ path, findings }) => findings.map(({ rule, message }) => ({ path, rule, message })));
  const ofRule = groupBy(all, ({ rule }) => rule);
  const rows = limit.take("rule", new Tally(reports).byRule).map(({ rule, severity, count }) => {
    const findings = ofRule.get(rule) ?? [];
    const files = new Set(findings.map(({ path }) => path)).size;
    return [ruleLink(rule), severity, String(count), String(files), markdownText(findings[0]?.message ?? "")];
  });
  return folded("Findings by rule", [markdownTable(["Rule", "Severity", "Findings", "Files", "Example"], rows)]);
}

function byCard(reports: FileReport[], outcome: Outcome, limit: SizeLimit): string[] {
  const linkToLine = linkerFor(outcome);
  const all = reports.flatMap(({ findings }) => findings).sort((a, b) => urgencyOf(a) - urgencyOf(b));
  const shown = new Set(limit.take("finding", all));
  const tables = reports.flatMap(({ path, findings, leftOut }) => {
    const rows = findings
      .filter((finding) => shown.has(finding))
      .sort((a, b) => urgencyOf(a) - urgencyOf(b))
      .map((finding) => [
        linkToLine(String(finding.line), path, finding.line),
        finding.severity,
        ruleLink(finding.rule) + (finding.fixable ? " (fixable)" : ""),
        markdownText(fullMessageOf(finding)),
      ]);
    if (rows.length === 0) return [];
    const table = markdownTable(["Line", "Severity", "Rule", "Message"], rows);
    return [`#### ${markdownCode(path)}`, table, describeLeftOut(leftOut) ?? ""];
  });
  const part = shown.size < all.length ? `${shown.size} of ` : "";
  return folded(`${part}${plural(all.length, "finding")} in full`, tables, all.length <= FEW_FINDINGS);
}

/** `reports` are in the order to show them. */
export function findingTables(reports: FileReport[], outcome: Outcome, limit: SizeLimit): string[] {
  const withFindings = reports.filter(({ findings }) => findings.length > 0);
  return [...byRule(withFindings, limit), ...byCard(withFindings, outcome, limit)];
}
