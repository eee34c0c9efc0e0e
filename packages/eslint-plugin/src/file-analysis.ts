import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  analyse,
  applyFixes,
  describeLeftOut,
  printable,
  type Analysis,
  type DetailedFinding,
  type Source,
} from "@agent-card-lint/core";
import { describeFile, readLimited } from "@agent-card-lint/core/node";
import { codeFrontEndFor } from "./code-files.ts";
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

/** ESLint reports on one file, so a finding in an imported one stands where the value enters the card. */
function withImportNamed(finding: DetailedFinding): DetailedFinding {
  if (!finding.imported) return finding;
  const { file, position } = finding.imported;
  const message = `In ${printable(file.path ?? "")}:${position.line}: ${finding.message}`;
  return { ...finding, message, messageId: undefined };
}

export interface LintedFile {
  cwd: string;
  filename: string;
  /** ESLint's shared settings. */
  settings: Record<string, unknown>;
}

/** Runs the named rules, all at once, on the file that ESLint is linting. */
export function analyseFile(context: LintedFile, text: string, isOn: (rule: string) => boolean): DetailedFinding[] {
  const { folder, settings: shared, isExcluded } = readSettings(context.settings, context.cwd);
  const path = resolve(context.cwd, context.filename);
  // ESLint does not say whether a person named the file, and must not report another protocol's agent.json.
  const file = describeFile(folder, path, true);
  const frontEnd = codeFrontEndFor(path, text);
  if (frontEnd === "none" || isExcluded(file.path ?? "")) return [];
  file.frontEnd = frontEnd;

  const settings = { ...shared, rules: shared.rules.filter(({ rule }) => isOn(rule.name)) };
  const analysis = analyse(sourceOf(text, path), settings, file);
  const findings = withLeftOutNote(analysis).map(withImportNamed);
  if (!mayOutlastPasses(analysis)) return findings;
  return withWholeFix(findings, { range: [0, text.length], text: applyFixes(text, settings, file).output ?? text });
}
