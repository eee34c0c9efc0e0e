import type { DetailedFinding } from "@agent-card-lint/core";
import type { Rule } from "eslint";
import { processedTexts } from "./code-files.ts";
import { analyseFile } from "./file-analysis.ts";

/** The file that is about to be walked, and the context of each rule that is on. ESLint walks one at a time. */
let waiting: { sourceCode: object; contexts: Map<string, Rule.RuleContext> } | undefined;

function report(context: Rule.RuleContext, finding: DetailedFinding): void {
  const { message, messageId, data, line, column, endLine, endColumn, fix, suggestions } = finding;
  // ESLint's JavaScript counts columns from 0, and @eslint/json from 1. The lines are core's, and an editor's:
  // ESLint would also end one at a U+2028 inside a string.
  const shift = context.sourceCode.getLocFromIndex(0).column - 1;
  context.report({
    ...(messageId === undefined ? { message } : { messageId, data }),
    loc: { start: { line, column: column + shift }, end: { line: endLine, column: endColumn + shift } },
    fix: fix && (() => fix),
    suggest: suggestions.map((suggestion) => ({ desc: suggestion.description, fix: () => suggestion.fix })),
  });
}

/** ESLint creates all of a file's rules before it runs any. So the first listens for all, and analyses the file once. */
export function listenersFor(rule: string, context: Rule.RuleContext): Rule.RuleListener {
  const { sourceCode } = context;
  if (waiting?.sourceCode === sourceCode) {
    waiting.contexts.set(rule, context);
    return {};
  }

  const contexts = new Map([[rule, context]]);
  waiting = { sourceCode, contexts };
  const run = () => {
    waiting = undefined;
    const text = processedTexts.get(context.filename) ?? sourceCode.text;
    for (const finding of analyseFile(context, text, (name) => contexts.has(name))) {
      report(contexts.get(finding.rule) ?? context, finding);
    }
  };
  // The root is a Program under jsonc-eslint-parser, and a Document under @eslint/json.
  return { Program: run, Document: run };
}
