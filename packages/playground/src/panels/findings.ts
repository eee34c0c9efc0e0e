import { describeLeftOut, describeUnknownValues, RULES, type DetailedFinding } from "@agent-card-lint/core";
import type { CheckResult } from "../check.ts";
import { element, mark, note } from "../dom.ts";
import { repairsOf, type CodeEditor } from "../editor.ts";
import type { Panel } from "./panel.ts";

/** The only Markdown in a rule's prose is code, and links into the manual, which this site does not hold. */
const withCode = (prose: string) =>
  prose
    .replace(/ See \[[^\]]+\]\([^)]+\)\.|\[([^\]]+)\]\([^)]+\)/g, "$1")
    .split("`")
    .map((part, index) => (index % 2 === 1 ? element("code", {}, part) : part));

function explanationOf(ruleName: string): HTMLElement | undefined {
  const rule = RULES.find(({ name }) => name === ruleName);
  if (!rule) return undefined;
  // Later paragraphs are about options and edge cases.
  const [reason = ""] = rule.why.split("\n\n");
  const source = rule.spec && ` A2A specification, section ${rule.spec}.`;
  return element(
    "details",
    {},
    element("summary", {}, "Why it matters"),
    element("p", {}, ...withCode(reason), source),
  );
}

function entryFor(finding: DetailedFinding, result: CheckResult, editor: CodeEditor): HTMLElement {
  const { severity, rule, line, message, heldBack } = finding;
  const goToLine = () => {
    editor.select(result, finding);
  };
  const heading = element(
    "div",
    { className: "heading" },
    element("strong", {}, severity === "error" ? "Error" : "Warning"),
    element("code", { className: "muted" }, rule),
    element("button", { className: "quiet", onclick: goToLine }, `Line ${line}`),
  );
  const repairs = repairsOf(finding).map(({ description, fix }) => {
    const repair = () => {
      editor.apply(result, fix);
    };
    return element("button", { onclick: repair }, description);
  });
  const body = element(
    "div",
    {},
    heading,
    element("p", {}, message),
    heldBack && element("p", { className: "muted" }, heldBack.explanation),
    element("div", { className: "actions" }, ...repairs, explanationOf(rule)),
  );
  return element("li", { className: `finding ${severity}` }, mark(), body);
}

/** What a card without findings may still hide. */
function whatWasNotChecked({ analysis, reports }: CheckResult): string[] {
  const unknown = reports.flatMap(describeUnknownValues).map(({ line, message }) => `Line ${line}: ${message}`);
  const isSigned = analysis.cards.some(({ isUnverified }) => isUnverified);
  return [...unknown, ...(isSigned ? ["Signatures are not verified here. The CLI verifies them with --jwks."] : [])];
}

export function findingsPanel(result: CheckResult, editor: CodeEditor): Panel {
  const { findings, leftOut, cards } = result.analysis;
  const isClean = findings.length === 0 && cards.length > 0;
  const notes = [
    isClean && "No rule has anything to report. The Clients tab shows who can use the card.",
    cards.length === 0 && "If this is code, check the language, and paste the whole file with its imports.",
    describeLeftOut(leftOut),
    ...whatWasNotChecked(result),
  ];
  return {
    badge: findings.length > 0 ? String(findings.length) : undefined,
    content: [
      findings.length > 0 && element("ol", {}, ...findings.map((finding) => entryFor(finding, result, editor))),
      ...notes.map((text) => text && note(text)),
    ],
  };
}
