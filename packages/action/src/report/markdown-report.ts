import { context } from "@actions/github";
import {
  describeLeftOut,
  maskSecrets,
  PACKAGE_NAME,
  plural,
  rulePageUrl,
  shorten,
  summarise,
  unifiedDiff,
  type DetailedFinding,
} from "@agent-card-lint/core";
import { comparisonsMarkdown } from "@agent-card-lint/core/compare";
import {
  applyLineFixes,
  encodePath,
  markdownBlock,
  markdownCode,
  markdownTable,
  markdownText,
  type LineFix,
} from "@agent-card-lint/core/report";
import { isUrl } from "@agent-card-lint/remote";
import type { LintedCard } from "../check/lint-card.ts";
import { mayBreakCallers, notesOf, type Outcome, type Verdict } from "../outcome.ts";
import { SizeLimit } from "./size-limit.ts";

const LONGEST_NOTE = 1000;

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

const bullets = (sentences: readonly string[]): string =>
  sentences.map((sentence) => `- ${markdownText(shorten(maskSecrets(sentence), LONGEST_NOTE))}`).join("\n");

function lineLink({ commit }: Outcome, path: string, line: number): string {
  const { owner, repo } = context.repo;
  return `[${line}](${context.serverUrl}/${owner}/${repo}/blob/${commit}/${encodePath(path)}#L${line})`;
}

function ruleLink(rule: string): string {
  const url = rulePageUrl(rule);
  return url === undefined ? markdownCode(rule) : `[${markdownCode(rule)}](${url})`;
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

function cardSections({ outcome }: ReportContent, limit: SizeLimit): string[] {
  const isError = ({ severity }: DetailedFinding) => severity === "error";
  const unlinked = new Set(outcome.linted.filter(({ isInHead }) => !isInHead).map(({ path }) => path));
  const all = outcome.reports.flatMap(({ findings }) => findings);
  const shown = new Set(limit.take("finding", [...all.filter(isError), ...all.filter((one) => !isError(one))]));
  const worstFirst = outcome.reports.toSorted(
    (a, b) => Number(b.findings.some(isError)) - Number(a.findings.some(isError)),
  );
  const tables = worstFirst.flatMap(({ path, findings, leftOut }) => {
    const rows = findings
      .filter((finding) => shown.has(finding))
      .map(({ line, severity, rule, message, fixable }) => [
        isUrl(path) || unlinked.has(path) ? String(line) : lineLink(outcome, path, line),
        severity,
        ruleLink(rule) + (fixable ? " (fixable)" : ""),
        markdownText(message),
      ]);
    return rows.length > 0
      ? [
          `### ${markdownCode(path)}`,
          markdownTable(["Line", "Severity", "Rule", "Message"], rows),
          describeLeftOut(leftOut) ?? "",
        ]
      : [];
  });
  const clean = limit.take(
    "clean card",
    outcome.reports.filter(({ findings, cards }) => findings.length === 0 && cards?.length !== 0),
  );
  if (clean.length === 0) return tables;
  const heading = clean.some(({ old }) => old) ? "### No new problems" : "### No problems";
  return [...tables, heading, clean.map(({ path }) => `- ${markdownCode(path)}`).join("\n")];
}

function changeSection({ outcome, label }: ReportContent, limit: SizeLimit): string[] {
  const { comparisons, nothingCompared, acceptance } = outcome;
  if (comparisons.length === 0 && nothingCompared === undefined) return [];
  const canAccept = label !== undefined && !acceptance?.isComplete && mayBreakCallers(outcome);
  return [
    "## Changes for callers",
    acceptance?.isComplete ? `The label ${markdownCode(acceptance.label)} accepts them.` : "",
    acceptance?.isComplete === false ? "Not all of them come from the pull requests that have the label." : "",
    canAccept ? `To accept them, give the pull request the label ${markdownCode(label)}.` : "",
    nothingCompared === undefined
      ? comparisonsMarkdown(comparisons, limit.mostItems).trimEnd()
      : markdownText(nothingCompared),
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
  const shown = limit.takeLarge("diff", diffs);
  const title = suggested.size > 0 ? "The fixes that are not in the review" : "The fixes";
  return [
    "### Fixing",
    `This command fixes ${plural(fixable, "finding")}:`,
    markdownBlock(change + [...cliCommand(), "--fix", ...cliArguments].map(shellWord).join(" "), "sh"),
    suggested.size > 0 ? `The review has ${plural(suggested.size, "suggestion")}.` : "",
    ...(shown.length > 0
      ? [`<details><summary>${title}</summary>`, markdownBlock(shown.join(""), "diff"), "</details>"]
      : []),
  ];
}

/** The whole report in Markdown, in at most `maxBytes`. `remarks` are about the reporting itself. */
export function markdownReport(content: ReportContent, maxBytes: number, remarks: readonly string[] = []): string {
  const { outcome, verdict, suggested } = content;
  const diffs = outcome.linted.flatMap((card) => diffOf(card, suggested));
  return SizeLimit.fit(maxBytes, (limit) => [
    `## ${verdict.passes ? "✅" : "❌"} Agent cards. ${verdict.headline}`,
    bullets([
      ...limit.take("failure", outcome.failures).map(({ message }) => message),
      ...limit.take("warning", outcome.warnings),
      ...remarks,
      ...limit.take("note", notesOf(outcome)),
    ]),
    ...configSection(content, limit),
    ...cardSections(content, limit),
    ...fixSection(content, diffs, limit),
    ...changeSection(content, limit),
  ]);
}
