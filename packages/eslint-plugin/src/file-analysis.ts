import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  analyse,
  applyFixes,
  describeLeftOut,
  type Analysis,
  type DetailedFinding,
  type Source,
} from "@agent-card-lint/core";
import { describeFile, readLimited } from "@agent-card-lint/core/node";
import type { Rule } from "eslint";
import { mayOutlastPasses, withWholeFix } from "./crowded-fixes.ts";
import { readSettings } from "./settings.ts";

/** ESLint turns bytes that are not UTF-8 into U+FFFD. Only the file can tell that from a real U+FFFD. */
function sourceOf(text: string, path: string): Source {
  const bytes = text.includes("\uFFFD") && existsSync(path) ? readLimited(path) : undefined;
  return bytes && new TextDecoder().decode(bytes) === text ? bytes : text;
}

/** ESLint has no place for a note, so the last finding tells of those that are left out. */
function withLeftOutNote({ findings, leftOut }: Analysis): DetailedFinding[] {
  const note = describeLeftOut(leftOut);
  const last = findings.at(-1);
  if (note === undefined || !last) return findings;
  return findings.with(-1, { ...last, message: `${last.message} ${note}`, messageId: undefined });
}

/** Runs the named rules, all at once, on the file that ESLint is linting. */
export function analyseFile(context: Rule.RuleContext, isOn: (rule: string) => boolean): DetailedFinding[] {
  const { folder, settings: shared, isExcluded } = readSettings(context.settings, context.cwd);
  const path = resolve(context.cwd, context.filename);
  // ESLint does not say whether a person named the file, and must not report another protocol's agent.json.
  const file = describeFile(folder, path, true);
  if (isExcluded(file.path ?? "")) return [];

  const settings = { ...shared, rules: shared.rules.filter(({ rule }) => isOn(rule.name)) };
  const { text } = context.sourceCode;
  const analysis = analyse(sourceOf(text, path), settings, file);
  const findings = withLeftOutNote(analysis);
  if (!mayOutlastPasses(analysis)) return findings;
  return withWholeFix(findings, { range: [0, text.length], text: applyFixes(text, settings, file).output ?? text });
}
