// The links, lists and folds that the sections of the report share.
import { context } from "@actions/github";
import { maskSecrets, rulePageUrl, shorten } from "@agent-card-lint/core";
import { encodePath, markdownCode, markdownText } from "@agent-card-lint/core/report";
import { isUrl } from "@agent-card-lint/remote";
import type { Outcome } from "../outcome.ts";

const LONGEST_NOTE = 1000;

export const bullets = (sentences: readonly string[]): string =>
  sentences.map((sentence) => `- ${markdownText(shorten(maskSecrets(sentence), LONGEST_NOTE))}`).join("\n");

/** A collapsed section, or nothing if there are no blocks. `title` is HTML, so it must hold no untrusted text. */
export function folded(title: string, blocks: readonly string[], isOpen = false): string[] {
  if (!blocks.some(Boolean)) return [];
  return [`<details${isOpen ? " open" : ""}><summary>${title}</summary>`, ...blocks, "</details>"];
}

export type LinkToLine = (label: string, path: string, line: number) => string;

/** Makes a label a link to a line of the head commit. A served card and a file that the head lacks get none. */
export function linkerFor({ commit, linted }: Outcome): LinkToLine {
  const unlinked = new Set(linted.filter(({ isInHead }) => !isInHead).map(({ path }) => path));
  return (label, path, line) => {
    if (isUrl(path) || unlinked.has(path)) return label;
    const { owner, repo } = context.repo;
    return `[${label}](${context.serverUrl}/${owner}/${repo}/blob/${commit}/${encodePath(path)}#L${line})`;
  };
}

export function ruleLink(rule: string): string {
  const url = rulePageUrl(rule);
  return url === undefined ? markdownCode(rule) : `[${markdownCode(rule)}](${url})`;
}
