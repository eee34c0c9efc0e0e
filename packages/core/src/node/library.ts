import { resolve } from "node:path";
import type { Change } from "../compare/change.ts";
import { compareCards } from "../compare/compare-cards.ts";
import { checkConfig } from "../config/parse-config.ts";
import type { Config } from "../contract/config.ts";
import { plainFinding, type Finding } from "../contract/finding.ts";
import { analyse } from "../engine/analyse.ts";
import { applyFixes } from "../engine/apply-fixes.ts";
import { describeFile, loadSettings } from "./project.ts";

export type { Bump, ChangeId, ChangeLevel } from "../compare/change-kinds.ts";
export type { Change } from "../compare/change.ts";
export type { Config, IgnoreEntry, Level } from "../contract/config.ts";
export type { Finding, Severity } from "../contract/finding.ts";

/** The keys of `agent-card-lint.json`. Paths and globs are relative to the working directory. */
export interface Options extends Config {
  /** The file's name, for `ignore` entries and for the rules that depend on it. */
  path?: string;
}

export interface FixResult {
  text: string;
  /** The findings that remain in `text`. */
  findings: Finding[];
}

function prepare(texts: unknown[], { path, ...config }: Options) {
  if (texts.some((text) => typeof text !== "string")) {
    throw new TypeError("A card must be given as text. Read its file as UTF-8, or pass JSON.stringify(card).");
  }
  const folder = process.cwd();
  const settings = loadSettings({ folder, config: checkConfig(config, "options") });
  return { settings, file: path === undefined ? {} : describeFile(folder, resolve(path), false) };
}

/** Lints one card. No text makes it throw; a mistake in the options does. */
export function lint(text: string, options: Options = {}): Finding[] {
  const { settings, file } = prepare([text], options);
  return analyse(text, settings, file).findings.map(plainFinding);
}

/** Applies every fix that has exactly one right result, and keeps the text's formatting. */
export function fix(text: string, options: Options = {}): FixResult {
  const { settings, file } = prepare([text], options);
  const { output, after } = applyFixes(text, settings, file);
  return { text: output ?? text, findings: after.findings.map(plainFinding) };
}

/**
 * Lists what changed for a card's callers, worst first. No text makes it throw: if a side cannot be read, the list
 * starts with a breaking `not-compared` that says why, so that it never passes for an unchanged card.
 */
export function compare(beforeText: string, afterText: string, options: Options = {}): Change[] {
  const { settings, file } = prepare([beforeText, afterText], options);
  const { changes, notCompared } = compareCards(beforeText, afterText, settings, file);
  if (notCompared === undefined) return changes;
  return [{ id: "not-compared", level: "breaking", pointer: "", message: notCompared, bump: "none" }, ...changes];
}
