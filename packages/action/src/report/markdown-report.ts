import { context } from "@actions/github";
import { PACKAGE_NAME, plural, summarise, unifiedDiff } from "@agent-card-lint/core";
import { comparisonTables, describeComparisons } from "@agent-card-lint/core/compare";
import { applyLineFixes, markdownBlock, markdownCode, markdownText, type LineFix } from "@agent-card-lint/core/report";
import { mayBreak } from "../check/breaking-label.ts";
import type { LintedCard } from "../check/lint-card.ts";
import { mayBreakCallers, notesOnCards, notesOnRun, type Outcome, type Verdict } from "../outcome.ts";
import { cardRows, cardTable } from "./card-table.ts";
import { findingTables } from "./finding-tables.ts";
import { bullets, folded } from "./markdown-parts.ts";
import { SizeLimit } from "./size-limit.ts";

/** The cards that may break callers are shown unfolded, if they have no more changes than this. */
const FEW_CHANGES = 8;
/** Nobody reviews the fixes of more files than this on a web page. */
const MOST_DIFFS = 20;

export interface ReportContent {
  outcome: Outcome;
  verdict: Verdict;
  /** The fixes that a review offers. The others are shown as a diff. */
  suggested: ReadonlySet<LineFix>;
  /** Whether the pull request's config was left unused, as under `pull_request_target`. */
  usesBaseConfig: boolean;
  /** The label that would accept a breaking change. */
  label: string | undefined;
  /** The arguments that make the CLI see what the Action saw. */
  cliArguments: string[];
}

function configSection({ outcome: { configChange }, usesBaseConfig }: ReportContent, limit: SizeLimit): string[] {
  if (!configChange) return [];
  const { paths, effects } = configChange;
  const use = usesBaseConfig ? "This run used the base's config." : "This run used the changed config.";
  return [
    "### This pull request changes the config",
    `It changes ${paths.map(markdownCode).join(" and ")}. ${use}`,
    effects.length > 0 ? bullets(limit.take("config change", effects)) : "It switches nothing off.",
  ];
}

function changeSection({ outcome, label }: ReportContent, limit: SizeLimit): string[] {
  const { comparisons, nothingCompared, acceptance } = outcome;
  if (comparisons.length === 0 && nothingCompared === undefined) return [];
  const canAccept = label !== undefined && !acceptance?.isComplete && mayBreakCallers(outcome);
  const [breaking, others] = [comparisons.filter(mayBreak), comparisons.filter((one) => !mayBreak(one))];
  const isOpen = breaking.flatMap(({ changes }) => changes).length <= FEW_CHANGES;
  return [
    "### Changes for callers",
    markdownText(nothingCompared ?? describeComparisons(comparisons)),
    acceptance?.isComplete ? `The label ${markdownCode(acceptance.label)} accepts them.` : "",
    acceptance?.isComplete === false ? "Not all of them come from the pull requests that have the label." : "",
    canAccept ? `To accept them, give the pull request the label ${markdownCode(label)}.` : "",
    ...folded("Cards that may break callers", comparisonTables(breaking, limit.mostItems), isOpen),
    ...folded(breaking.length > 0 ? "Other cards" : "The changes", comparisonTables(others, limit.mostItems)),
  ];
}

const shellWord = (word: string): string =>
  /^\w[\w./:=+#-]*$|^[\w./=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** Runs the very version that the Action is, and needs no Node project. A vendored Action has no address. */
function cliCommand(): string[] {
  const { GITHUB_ACTION_REPOSITORY: repository, GITHUB_ACTION_REF: ref } = process.env;
  if (!repository || !ref) return ["npx", "--no-install", PACKAGE_NAME];
  // npm 12 installs from git only when it is told to.
  return ["npx", "--yes", "--allow-git=root", `git+${context.serverUrl}/${repository}.git#${ref}`];
}

function diffOf({ path, text, fixes }: LintedCard, suggested: ReadonlySet<LineFix>): string[] {
  const rest = fixes.filter((fix) => !suggested.has(fix));
  return rest.length > 0 ? [unifiedDiff(path, text, applyLineFixes(text, rest))] : [];
}

function fixSection({ outcome, suggested, cliArguments }: ReportContent, diffs: string[], limit: SizeLimit): string[] {
  const { fixable } = summarise(outcome.linted.flatMap(({ reports }) => reports));
  if (fixable === 0) return [];
  const change = outcome.folder === "." ? "" : `cd ${shellWord(`./${outcome.folder}`)} && `;
  const shown = diffs.length > MOST_DIFFS ? [] : limit.takeLarge("diff", diffs);
  const title = suggested.size > 0 ? "The fixes that are not in the review" : "The fixes";
  return [
    "### Fixing",
    `This command fixes ${plural(fixable, "finding")}:`,
    markdownBlock(change + [...cliCommand(), "--fix", ...cliArguments].map(shellWord).join(" "), "sh"),
    diffs.length > MOST_DIFFS ? `It changes ${diffs.length} files. Add \`--dry-run\` to see the diff first.` : "",
    suggested.size > 0 ? `The review has ${plural(suggested.size, "suggestion")}.` : "",
    ...folded(title, shown.length > 0 ? [markdownBlock(shown.join(""), "diff")] : []),
  ];
}

/** The whole report in Markdown, in at most `maxBytes`. `remarks` are about the reporting itself. */
export function markdownReport(content: ReportContent, maxBytes: number, remarks: readonly string[] = []): string {
  const { outcome, verdict, suggested } = content;
  const diffs = outcome.linted.flatMap((card) => diffOf(card, suggested));
  const rows = cardRows(outcome, verdict);
  const reports = rows.flatMap(({ report }) => report ?? []);
  const icon = !verdict.passes ? "❌" : rows.some(({ tally }) => tally.uncheckedCards > 0) ? "⚠️" : "✅";
  return SizeLimit.fit(maxBytes, (limit) => [
    `## ${icon} Agent cards. ${verdict.headline}`,
    bullets(limit.take("failure", outcome.failures).map(({ message }) => message)),
    ...cardTable(rows, outcome, limit),
    ...findingTables(reports, outcome, limit),
    ...folded("Unknown values and probe results", [bullets(limit.take("note", notesOnCards(outcome)))]),
    bullets([...limit.take("warning", outcome.warnings), ...limit.take("note", notesOnRun(outcome)), ...remarks]),
    ...configSection(content, limit),
    ...changeSection(content, limit),
    ...fixSection(content, diffs, limit),
  ]);
}
