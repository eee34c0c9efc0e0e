import { describeLeftOut, describeUnknownValues, reasonFor, RULES, type DetailedFinding } from "@agent-card-lint/core";
import { applyEdits, format } from "jsonc-parser";
import type { CheckResult } from "../check.ts";
import { actionBar, element, mark, note } from "../dom.ts";
import { repairsOf, type CodeEditor } from "../editor.ts";
import { JSON_LANGUAGE } from "../languages.ts";
import type { Panel } from "./panel.ts";

const withCode = (markdown: string) =>
  markdown.split("`").map((part, index) => (index % 2 === 1 ? element("code", {}, part) : part));

function explanationOf(ruleName: string): HTMLElement | undefined {
  const rule = RULES.find(({ name }) => name === ruleName);
  const summary = element("summary", {}, "Why it matters");
  return rule && element("details", {}, summary, element("p", {}, ...withCode(reasonFor(rule))));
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

/** A served card often comes on one line, where places and diffs are hard to read. */
function offerToIndent(result: CheckResult, editor: CodeEditor): HTMLElement | undefined {
  const { draft, analysis } = result;
  const { text } = analysis.file;
  const isJsonCard = draft.extension === JSON_LANGUAGE.extension && analysis.cards.some(({ card }) => card);
  if (!isJsonCard || text.trim().includes("\n")) return undefined;
  const indent = () => {
    editor.rewrite(
      result,
      analysis.bom + applyEdits(text, format(text, undefined, { insertSpaces: true, tabSize: 2 })),
    );
  };
  return actionBar("The card is all on one line.", element("button", { onclick: indent }, "Indent it"));
}

export function findingsPanel(result: CheckResult, editor: CodeEditor): Panel {
  const { findings, leftOut, cards } = result.analysis;
  const notChecked = whatWasNotChecked(result);
  const isClean = findings.length === 0 && cards.length > 0 && notChecked.length === 0;
  const notes = [
    isClean && "No rule has anything to report. The Clients tab shows who can use the card.",
    cards.length === 0 && "If this is code, check the language, and paste the whole file with its imports.",
    describeLeftOut(leftOut),
    ...notChecked,
  ];
  return {
    badge: findings.length > 0 ? String(findings.length) : undefined,
    content: [
      offerToIndent(result, editor),
      findings.length > 0 && element("ol", {}, ...findings.map((finding) => entryFor(finding, result, editor))),
      ...notes.map((text) => text && note(text)),
    ],
  };
}
