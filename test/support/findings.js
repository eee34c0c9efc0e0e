import { analyse, applyFixes, resolveSettings } from "../../packages/core/src/index.ts";
import { text } from "./cards.js";

const sourceOf = (value) => (typeof value === "string" || value instanceof Uint8Array ? value : text(value));

/** Each takes a card as a value, as text or as bytes, and the config. */
export const findingsIn = (value, config = {}, file) =>
  analyse(sourceOf(value), resolveSettings(config), file).findings;
export const rulesIn = (...args) => findingsIn(...args).map(({ rule }) => rule);
export const fixedText = (value, config = {}, file) =>
  applyFixes(sourceOf(value), resolveSettings(config), file).output ?? sourceOf(value);
export const fixed = (value, config) => JSON.parse(fixedText(value, config));

/** The card after each of a rule's first finding's suggestions. */
export function suggested(value, rule, config) {
  const source = sourceOf(value);
  const { suggestions } = findingsIn(source, config).find((finding) => finding.rule === rule);
  return suggestions.map(({ fix }) =>
    JSON.parse(source.slice(0, fix.range[0]) + fix.text + source.slice(fix.range[1])),
  );
}

/** Each finding as its rule and the text that it underlines, which must be on one line. */
export function marksIn(value, config) {
  const lines = sourceOf(value).split(/\r\n?|\n/);
  return findingsIn(value, config).map(
    ({ rule, line, column, endColumn }) => `${rule} ${lines[line - 1].slice(column - 1, endColumn - 1)}`,
  );
}

export const errorsIn = (...args) => findingsIn(...args).filter(({ severity }) => severity === "error");
