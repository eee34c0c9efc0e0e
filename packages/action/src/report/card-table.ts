// The table that opens the report: a row for each file with cards, worst first.
import { groupBy, listed, maskSecrets, plural, Tally, urgencyOf, type FileReport } from "@agent-card-lint/core";
import { summariseComparisons, type FileComparison } from "@agent-card-lint/core/compare";
import { markdownCode, markdownTable } from "@agent-card-lint/core/report";
import { mayBreak } from "../check/breaking-label.ts";
import type { Outcome, Verdict } from "../outcome.ts";
import { folded, linkerFor } from "./markdown-parts.ts";
import type { SizeLimit } from "./size-limit.ts";

/** Further rows are folded. */
const VISIBLE_ROWS = 10;
/** Where the report must be cut, the overview keeps this many rows for each finding that is kept in full. */
const ROWS_PER_FINDING = 4;
const MOST_RULES = 2;
const HEADINGS = ["", "Card", "Errors", "Warnings", "Result"];

export interface CardRow {
  path: string;
  /** None for a card that was only compared, such as one that the change deletes. */
  report: FileReport | undefined;
  tally: Tally;
  comparisons: FileComparison[];
  /** Whether it has a change that may break callers, and that no label accepts. */
  breaksCallers: boolean;
  /** Whether that change fails the run. */
  isBlocking: boolean;
}

/** What fails the run comes first. A breaking change that does not is ranked between errors and warnings. */
function rankOf({ tally, breaksCallers, isBlocking }: CardRow): number[] {
  const [worst] = tally.byRule;
  const { errors, warnings } = tally.summary;
  const urgency = worst ? urgencyOf(worst) : Number.MAX_SAFE_INTEGER;
  return [-Number(isBlocking), -Number(errors > 0), -Number(breaksCallers), urgency, -errors, -warnings];
}

export function cardRows({ reports, comparisons, acceptance }: Outcome, { changesBlock }: Verdict): CardRow[] {
  const compared = groupBy(comparisons, ({ path }) => path);
  const linted = new Map(reports.map((report) => [report.path, report]));
  const changed = comparisons.filter(mayBreak).map(({ path }) => path);
  const rows = [...new Set([...linted.keys(), ...changed])].map((path) => {
    const report = linted.get(path);
    const own = compared.get(path) ?? [];
    const breaksCallers = own.some((one) => mayBreak(one) && !acceptance?.comparisons.has(one));
    return {
      path,
      report,
      tally: new Tally(report && [report]),
      comparisons: own,
      breaksCallers,
      isBlocking: breaksCallers && changesBlock,
    };
  });
  return rows
    .map((row) => ({ row, rank: rankOf(row) }))
    .sort((a, b) => a.rank.map((value, index) => value - (b.rank[index] ?? 0)).find(Boolean) ?? 0)
    .map(({ row }) => row);
}

function iconOf({ report, tally, breaksCallers, isBlocking }: CardRow): string {
  const { errors, warnings } = tally.summary;
  if (errors > 0 || isBlocking) return "❌";
  return warnings + tally.uncheckedCards > 0 || breaksCallers || report?.findingsInImports ? "⚠️" : "✅";
}

function describeResult({ report, tally, comparisons }: CardRow): string {
  const { breaking, risky, notCompared } = summariseComparisons(comparisons);
  const rules = tally.byRule.map(({ rule }) => markdownCode(rule));
  const named =
    rules.length > MOST_RULES ? [...rules.slice(0, MOST_RULES), `${rules.length - MOST_RULES} more`] : rules;
  const inImports = report?.findingsInImports ?? 0;
  const problems = [
    breaking > 0 && `**${plural(breaking, "breaking change")}**`,
    notCompared > 0 && "**not compared**",
    tally.uncheckedCards > 0 && "**could not be checked**",
    listed(named),
    inImports > 0 && `${plural(inImports, "finding")} in imported files`,
  ].filter(Boolean);
  const remarks = [
    problems.length === 0 && report && (report.old ? "no new problems" : "no problems"),
    risky > 0 && plural(risky, "risky change"),
    tally.unknownValues > 0 && `${plural(tally.unknownValues, "value")} unknown`,
  ];
  return [...problems, ...remarks].filter(Boolean).join("; ");
}

export function cardTable(rows: CardRow[], outcome: Outcome, limit: SizeLimit): string[] {
  const linkToLine = linkerFor(outcome);
  const cellsOf = (row: CardRow, index: number) => {
    const { path, report, tally } = row;
    const name = markdownCode(maskSecrets(path));
    // Links are most of a row's bytes, and a comment has few to spare.
    const worst =
      index >= VISIBLE_ROWS ? undefined : report?.findings.find(({ rule }) => rule === tally.byRule[0]?.rule);
    const card =
      (worst ? linkToLine(name, path, worst.line) : name) + (tally.cards > 1 ? ` (${tally.cards} cards)` : "");
    const counts = [tally.summary.errors, tally.summary.warnings].map((count) => (count > 0 ? String(count) : ""));
    return [iconOf(row), card, ...counts, describeResult(row)];
  };
  const tableOf = (cells: string[][]) => (cells.length > 0 ? markdownTable(HEADINGS, cells) : "");
  const shown = limit.take("card", rows, ROWS_PER_FINDING).map(cellsOf);
  const rest = shown.slice(VISIBLE_ROWS);
  return [tableOf(shown.slice(0, VISIBLE_ROWS)), ...folded(plural(rest.length, "more file"), [tableOf(rest)])];
}
