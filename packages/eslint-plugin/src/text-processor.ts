// For languages other than JavaScript. A parser would not do: a later config without `files` replaces it, as typescript-eslint's does, and the
// user's JavaScript rules would run on it. So ESLint lints an empty text, and our rules read the real one.
import { mayHoldCard, PACKAGE_NAME, VERSION, type DetailedFinding } from "@agent-card-lint/core";
import type { Linter } from "eslint";
import { processedTexts } from "./code-files.ts";
import { analyseFile } from "./file-analysis.ts";
import { NAMESPACE } from "./settings.ts";

function toMessage(finding: DetailedFinding, level: Linter.RuleEntry | undefined): Linter.LintMessage {
  const { rule, message, line, column, endLine, endColumn, fix } = finding;
  const suggestions = finding.suggestions.map((offer) => ({ desc: offer.description, fix: offer.fix }));
  const position = { line, column, endLine, endColumn };
  return {
    ruleId: `${NAMESPACE}/${rule}`,
    severity: level === "error" ? 2 : 1,
    message,
    ...position,
    fix,
    suggestions,
  };
}

/** `preset` gives the levels and settings for a file on which ESLint ran no rule. */
export function textProcessor({ rules = {}, settings = {} }: Linter.Config): Linter.Processor {
  const levelOf = (rule: string) => rules[`${NAMESPACE}/${rule}`] ?? "off";
  return {
    meta: { name: `${PACKAGE_NAME}/source`, version: VERSION },
    supportsAutofix: true,
    preprocess(text, filename) {
      if (!mayHoldCard(filename, text)) return [];
      processedTexts.set(filename, text.replace(/^\uFEFF/, ""));
      return [""];
    },
    postprocess([messages = []], filename) {
      const text = processedTexts.get(filename);
      processedTexts.delete(filename);
      if (text === undefined) return [];
      if (!messages.some(({ fatal }) => fatal))
        return messages.filter(({ ruleId }) => ruleId?.startsWith(`${NAMESPACE}/`));
      // A parser with type information refuses a file that is in no TypeScript project, even an empty one.
      const findings = analyseFile({ cwd: process.cwd(), filename, settings }, text, (rule) => levelOf(rule) !== "off");
      return findings.map((finding) => toMessage(finding, levelOf(finding.rule)));
    },
  };
}
