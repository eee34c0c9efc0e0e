import { resolve } from "node:path";
import { analyse, applyFixes, checkConfig, plainFinding } from "@agent-card-lint/core";
import { compareCards } from "@agent-card-lint/core/compare";
import { describeFile, loadSettings } from "@agent-card-lint/core/node";
import { textOfCard } from "./card-text.ts";
import type { Change, Config, Finding } from "./types.ts";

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

export interface ObjectFixResult extends FixResult {
  /** `text`, parsed. The object that was given is not changed. */
  card: unknown;
}

function prepare({ path, ...config }: Options) {
  const folder = process.cwd();
  const settings = loadSettings({ folder, config: checkConfig(config, "options") });
  return { settings, file: path === undefined ? {} : describeFile(folder, resolve(path), false) };
}

/** Lints one card, as JSON text or parsed. No fault in the card makes it throw; a mistake in the options does. */
export function lint(card: unknown, options: Options = {}): Finding[] {
  const { settings, file } = prepare(options);
  return analyse(textOfCard(card), settings, file).findings.map(plainFinding);
}

/** Applies every fix that has exactly one right result. Text keeps its formatting. */
export function fix(card: object, options?: Options): ObjectFixResult;
export function fix(card: unknown, options?: Options): FixResult;
export function fix(card: unknown, options: Options = {}): FixResult | ObjectFixResult {
  const { settings, file } = prepare(options);
  const given = textOfCard(card);
  const { output: text = given, after } = applyFixes(given, settings, file);
  const findings = after.findings.map(plainFinding);
  if (typeof card === "string") return { text, findings };
  const parsed: unknown = JSON.parse(text);
  return { card: parsed, text, findings };
}

/**
 * Lists what changed for a card's callers, worst first. Each side is JSON text or parsed. If one cannot be read, the
 * list starts with a breaking `not-compared` that says why, so that it never passes for an unchanged card.
 */
export function compare(before: unknown, after: unknown, options: Options = {}): Change[] {
  const { settings, file } = prepare(options);
  const { changes, notCompared } = compareCards(textOfCard(before), textOfCard(after), settings, file);
  if (notCompared === undefined) return changes;
  return [{ id: "not-compared", level: "breaking", pointer: "", message: notCompared, bump: "none" }, ...changes];
}
