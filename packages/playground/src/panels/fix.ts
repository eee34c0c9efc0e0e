import { notedSecretsIn, printable, summarise, unifiedDiff } from "@agent-card-lint/core";
import type { CheckResult } from "../check.ts";
import { actionBar, element, note } from "../dom.ts";
import type { CodeEditor } from "../editor.ts";
import { hangOf } from "../hanging-indent.ts";
import type { Panel } from "./panel.ts";

/** The `---` and `+++` lines that name the file. */
const HEADER_LINES = 2;

function diffLine(line: string): HTMLElement {
  const text = line.split("\t").map(printable).join("\t");
  if (line.startsWith("+")) return element("ins", { className: "ok" }, text);
  if (line.startsWith("-")) return element("del", { className: "error" }, text);
  const start = /^@@ -(\d+)/.exec(line)?.[1];
  return start ? element("span", { className: "hunk" }, ` From line ${start}`) : element("span", {}, text);
}

export function fixPanel(result: CheckResult, editor: CodeEditor): Panel {
  const { draft, analysis, reports, fixed } = result;
  if (!fixed) {
    const text =
      analysis.findings.length > 0
        ? "No finding has an automatic fix. Each says what to change."
        : "There is nothing to fix.";
    return { content: [note(text)] };
  }
  const applyAll = () => {
    editor.rewrite(result, fixed.text);
  };
  const lines = unifiedDiff("card", draft.text, fixed.text, notedSecretsIn(analysis.file)).split("\n");
  const diff = element("div", { className: "diff" });
  // One by one, since a diff can have more lines than a call can have arguments.
  for (const line of lines.slice(HEADER_LINES, -1)) {
    diff.appendChild(diffLine(line)).style.setProperty("--hang", hangOf(` ${line.slice(1)}`));
  }
  return {
    badge: String(summarise(reports).fixable),
    content: [
      actionBar(
        "Each change has exactly one right result.",
        element("button", { className: "primary", onclick: applyAll }, "Apply all fixes"),
      ),
      ...fixed.notes.map(note),
      diff,
    ],
  };
}
