import type { Analysis } from "../contract/analysis.ts";
import type { CardFile } from "../contract/card-file.ts";
import type { DetailedFinding } from "../contract/detailed-finding.ts";
import type { Severity } from "../contract/finding.ts";
import type { CardSource, SourceProblem } from "../contract/front-end.ts";
import type { Settings } from "../contract/settings.ts";
import { jsonFrontEnd } from "../front-ends/json.ts";
import type { Source } from "../json/document.ts";
import { defaultTarget } from "../migrate/default-target.ts";
import { Certainty } from "./assumptions.ts";
import { isSuppressedByComment } from "./comments.ts";
import { FindingWriter } from "./findings.ts";
import { modelOf } from "./model-of.ts";
import { OldProblems } from "./old-problems.ts";
import { ProblemList } from "./problem-list.ts";
import { Repairer, Room } from "./repairs.ts";
import { runRules, type Subject } from "./run-rules.ts";

function subjectOf(source: CardSource, file: CardFile, settings: Settings): Subject {
  const { unknowns } = source;
  const model = modelOf(source, settings.target);
  const isStated = (source.layout ?? settings.target) !== undefined;
  const card = !model || isStated ? model : { ...model, target: defaultTarget({ card: model, settings, file }) };
  const certainty = card && unknowns?.all.length ? new Certainty(card, unknowns) : undefined;
  return { source, card, certainty, file, settings };
}

/** The severity of a front end's problem. None where its rule is off, or it is suppressed. */
function admit(
  { rule, at, place }: SourceProblem,
  file: CardFile,
  settings: Settings,
  into: Analysis,
): Severity | undefined {
  const severity = settings.rules.find((candidate) => candidate.rule.name === rule)?.severity;
  const entries = settings.ignoresFor(rule, file.path, at);
  if (!severity || (entries.length === 0 && !isSuppressedByComment(rule, place))) return severity;
  into.suppressed.push(entries);
  return undefined;
}

function analyseCard(
  subject: Subject,
  into: Analysis,
  shared: { writer: FindingWriter; room: Room; oldProblems?: OldProblems },
): void {
  const { source, card, certainty, file, settings } = subject;
  const isOld = shared.oldProblems?.of(source, into.cards.length);
  const problems = new ProblemList(subject, isOld);
  runRules(subject, problems.errorsAt, (reported) => {
    problems.add(reported);
  });
  into.cards.push({
    source,
    card,
    ...(certainty && settings.clients.length > 0 && { uncheckedClients: settings.clients }),
    ...(!settings.jwks && card && card.signatures.length > 0 && { isUnverified: true }),
  });
  for (const entries of problems.suppressed) into.suppressed.push(entries);
  if (problems.hasOldError) into.hasOldError = true;
  if (problems.isEmpty && !source.problems?.length) return;

  const { writer, room } = shared;
  const repairer = new Repairer(subject, room, problems.ruledOut);
  const list = (finding: DetailedFinding) => {
    into.findings.push(finding);
    if (finding.fix) into.fixes.push({ rule: finding.rule, edit: finding.fix });
  };
  for (const problem of source.problems ?? []) {
    const severity = admit(problem, file, settings, into);
    if (!severity) continue;
    if (!isOld?.(problem.rule, problem))
      list(writer.ofSource(source, problem, severity, repairer.repairsForSource(problem)));
    else if (severity === "error") into.hasOldError = true;
  }
  for (const reported of problems.choose()) list(writer.ofRule(source, reported, repairer.repairsFor(reported)));

  into.leftOut.push(...problems.leftOut.values());
  for (const reported of problems.leftOutWithFix) {
    const edit = repairer.fixFor(reported);
    const counted = problems.leftOut.get(reported.rule);
    if (!edit || !counted) continue;
    into.fixes.push({ rule: reported.rule.name, edit });
    counted.fixable++;
  }
}

/** In code, several fields or cards can share one constant. Its fault is reported once. */
function withoutRepeats(findings: DetailedFinding[]): DetailedFinding[] {
  const seen = new Set<string>();
  return findings.filter((finding) => {
    const { line, column } = finding.imported?.position ?? finding;
    const key = JSON.stringify([finding.rule, finding.message, finding.imported?.file.path, line, column]);
    return !seen.has(key) && seen.add(key);
  });
}

/** Runs the rules on each card in one file's content. */
export function analyse(content: Source, settings: Settings, file: CardFile = {}): Analysis {
  const reading = (file.frontEnd ?? jsonFrontEnd).read(content, file);
  const { bom, cards, problem, imports = [] } = reading;
  const analysis: Analysis = {
    file: reading.file,
    bom,
    document: { text: reading.file.text, bom },
    cards: [],
    findings: [],
    leftOut: [],
    fixes: [],
    suppressed: [],
    imports,
    isForeign: cards.length === 0 && !problem,
  };
  const oldProblems = file.oldProblemsOf && new OldProblems(file.oldProblemsOf);
  const shared = { oldProblems, writer: new FindingWriter(reading.file), room: new Room(reading.file) };
  const severity = problem && admit(problem, file, settings, analysis);
  if (severity) {
    analysis.findings.push(shared.writer.ofSource(undefined, problem, severity, { fix: undefined, suggestions: [] }));
  }
  for (const source of cards) analyseCard(subjectOf(source, file, settings), analysis, shared);
  if (oldProblems) analysis.old = oldProblems.count;

  if (cards.some(({ unknowns }) => unknowns)) analysis.findings = withoutRepeats(analysis.findings);
  analysis.findings.sort((a, b) => a.line - b.line || a.column - b.column);
  return analysis;
}
