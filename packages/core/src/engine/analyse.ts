import { BugGuard } from "../clients/bug-guard.ts";
import { mayBeForeign } from "../contract/card-file.ts";
import type { CardFile } from "../contract/card-file.ts";
import type { IgnoreEntry } from "../contract/config.ts";
import type { DetailedFinding, Severity } from "../contract/finding.ts";
import type { DocumentContext, Problem, Rule } from "../contract/rule.ts";
import type { Settings } from "../contract/settings.ts";
import { JsonDocument, type Source } from "../json/document.ts";
import { positionsIn, type Range } from "../json/range.ts";
import { rangeOf } from "../json/tree.ts";
import { readCard, type Card } from "../model/card.ts";
import { clientBugs } from "../rules/on-request/client-bugs.ts";
import { concealerFor } from "../secrets/conceal.ts";
import { formatMessage } from "../text/message.ts";
import { Repairer } from "./repairs.ts";

export interface Analysis {
  document: JsonDocument;
  card: Card | undefined;
  /** In order of position. */
  findings: DetailedFinding[];
  /** For each suppressed finding, the `ignore` entries that match it. */
  suppressed: IgnoreEntry[][];
  /** A discovered `agent.json` that is no A2A card: other protocols use that name too. */
  isForeign: boolean;
}

interface Reported {
  rule: Rule;
  severity: Severity;
  problem: Problem;
}

type Subject = Pick<DocumentContext, "document" | "card" | "file" | "settings">;

function runRules({ document, card, file, settings }: Subject): Reported[] {
  const reported: Reported[] = [];
  const problems: Problem[] = [];
  const report = (problem: Problem) => problems.push(problem);
  const context = { document, card, file, settings, earlier: reported, report };
  const cardContext = card && { ...context, card };
  for (const { rule, severity } of settings.rules) {
    rule.checkDocument?.(context);
    if (cardContext) rule.check?.(cardContext);
    if (problems.length > 0) for (const problem of problems.splice(0)) reported.push({ rule, severity, problem });
  }
  return reported;
}

function markedRange(document: JsonDocument, { at, mark }: Problem): Range {
  if (Array.isArray(mark)) return mark;
  if (!at) return [0, 0];
  const key = mark === "key" ? document.tree.keyOf(at) : undefined;
  const [start, end] = rangeOf(key ?? document.tree.valueOf(at));
  const isBracketOnly = mark === "key" && !key && (at.isObject() || at.isList());
  return [start, isBracketOnly ? start + 1 : end];
}

/** A fix is held back only for a bug that `client-bugs` would then report. */
function bugGuardFor({ document, file, settings }: Subject): BugGuard {
  const clients = settings.rules.some(({ rule }) => rule === clientBugs) ? settings.clients : [];
  return new BugGuard(document, clients, (at) => settings.ignoresFor(clientBugs.name, file.path, at).length > 0);
}

function toFindings(subject: Subject, kept: Reported[], ignored: Reported[]) {
  const { document, card } = subject;
  const conceal = concealerFor(document);
  const positionOf = positionsIn(document.text);
  const declined = new Set(ignored.map(({ problem }) => problem.fix));
  const repairer = new Repairer(document, card, conceal, declined, bugGuardFor(subject));
  const findings = kept.map(({ rule, severity, problem }): DetailedFinding => {
    const { messageId, data = {}, at } = problem;
    const repairs = repairer.repairsFor(problem);
    return {
      rule: rule.name,
      severity,
      messageId,
      ...formatMessage(rule.messages[messageId] ?? messageId, data, conceal),
      pointer: conceal(at?.pointer ?? ""),
      ...positionOf(markedRange(document, problem)),
      ...repairs,
      fixable: repairs.fix !== undefined,
    };
  });
  return findings.sort((a, b) => a.line - b.line || a.column - b.column);
}

/** Runs the rules on one file's content. */
export function analyse(source: Source, settings: Settings, file: CardFile = {}): Analysis {
  const document = new JsonDocument(source);
  const card = readCard(document, settings.target);
  const isForeign = !card && mayBeForeign(document, file);

  const subject = { document, card, file, settings };
  const kept: Reported[] = [];
  const ignored: Reported[] = [];
  const suppressed: IgnoreEntry[][] = [];
  for (const reported of isForeign ? [] : runRules(subject)) {
    const entries = settings.ignoresFor(reported.rule.name, file.path, reported.problem.at);
    (entries.length > 0 ? ignored : kept).push(reported);
    if (entries.length > 0) suppressed.push(entries);
  }
  const findings = kept.length > 0 ? toFindings(subject, kept, ignored) : [];
  return { document, card, findings, suppressed, isForeign };
}
