import { reasonFor, RULES, type DetailedFinding } from "@agent-card-lint/core";
import { markdownText } from "@agent-card-lint/core/report";

function explain({ rule: name, heldBack, afterFix }: DetailedFinding): string {
  const rule = RULES.find((candidate) => candidate.name === name);
  const notes = [heldBack?.explanation, afterFix].flatMap((note) => (note ? markdownText(note) : []));
  return [...(rule ? [`**${name}**: ${rule.summary}`, reasonFor(rule)] : []), ...notes].join("\n\n");
}

/** Markdown that explains the rules of some findings. The editor shows their messages itself. */
export const explainRules = (findings: readonly DetailedFinding[]): string =>
  [...new Set(findings.map(explain))].join("\n\n---\n\n");
