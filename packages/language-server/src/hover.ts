import { RULES, type DetailedFinding } from "@agent-card-lint/core";
import { markdownText } from "@agent-card-lint/core/report";

/** A rule's links lead to the pages beside its own, which an editor cannot open. */
const withoutLinks = (markdown: string): string => markdown.replace(/\[([^\]]+)\]\((?!https:)[^)]+\)/g, "$1");

function explain({ rule: name, heldBack, afterFix }: DetailedFinding): string {
  const rule = RULES.find((candidate) => candidate.name === name);
  const notes = [heldBack?.explanation, afterFix].flatMap((note) => (note ? markdownText(note) : []));
  const source = rule?.spec && `A2A specification, section ${rule.spec}.`;
  const paragraphs = [`**${name}**: ${rule?.summary ?? ""}`, withoutLinks(rule?.why ?? ""), ...notes, source];
  return paragraphs.filter(Boolean).join("\n\n");
}

/** Markdown that explains the rules of some findings. The editor shows their messages itself. */
export const explainRules = (findings: readonly DetailedFinding[]): string =>
  [...new Set(findings.map(explain))].join("\n\n---\n\n");
