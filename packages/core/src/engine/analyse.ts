import { undecidedClients } from "../clients/incompatibilities.ts";
import type { AnalysedCard, Analysis } from "../contract/analysis.ts";
import type { CardFile } from "../contract/card-file.ts";
import type { DetailedFinding } from "../contract/detailed-finding.ts";
import type { CardSource, FileReading } from "../contract/front-end.ts";
import type { Settings } from "../contract/settings.ts";
import { jsonFrontEnd } from "../front-ends/json.ts";
import type { Source } from "../json/document.ts";
import { defaultTarget } from "../migrate/default-target.ts";
import { Certainty } from "./assumptions.ts";
import { FindingWriter } from "./findings.ts";
import { modelOf } from "./model-of.ts";
import { OldProblems } from "./old-problems.ts";
import { ProblemList } from "./problem-list.ts";
import { Repairer, SizeBudget } from "./repairs.ts";
import { runCodeRules, runRules, type Subject } from "./run-rules.ts";

function subjectOf(source: CardSource, file: CardFile, settings: Settings): Subject {
  const { unknowns } = source;
  const model = modelOf(source, settings.target);
  const isStated = (source.layout ?? settings.target) !== undefined;
  const target = model && !isStated ? defaultTarget({ card: model, settings, file }) : undefined;
  const card = model && target && target !== model.target ? { ...model, target } : model;
  const certainty = card && unknowns?.all.length ? new Certainty(card, unknowns) : undefined;
  return { source, card, certainty, file, settings };
}

/** Reports what keeps a file's cards from being read. */
function analyseFile(
  { observations = [] }: FileReading,
  file: CardFile,
  settings: Settings,
  into: Analysis,
  writer: FindingWriter,
): void {
  const problems = new ProblemList({ file, settings });
  runCodeRules(observations, settings, (reported) => {
    problems.add(reported);
  });
  into.suppressed.push(...problems.suppressed);
  into.findings.push(
    ...problems.choose().map((reported) => writer.write(undefined, reported, { fix: undefined, suggestions: [] })),
  );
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

function analyseCard(
  subject: Subject,
  into: Analysis,
  shared: { writer: FindingWriter; budget: SizeBudget; oldProblems?: OldProblems },
): void {
  const { source, card, settings } = subject;
  const isOld = shared.oldProblems?.of(source, into.cards.length);
  const problems = new ProblemList(subject, isOld);
  runRules(subject, problems.errorsAt, (reported) => {
    problems.add(reported);
  });
  const uncheckedClients = undecidedClients(settings.clients, source);
  const analysed: AnalysedCard = {
    source,
    card,
    findings: [],
    leftOut: [...problems.leftOut.values()],
    ...(uncheckedClients.length > 0 && { uncheckedClients }),
    ...(!settings.jwks && card && card.signatures.length > 0 && { isUnverified: true }),
  };
  into.cards.push(analysed);
  for (const entries of problems.suppressed) into.suppressed.push(entries);
  if (problems.hasOldError) into.hasOldError = true;
  if (problems.isEmpty) return;

  const { writer, budget } = shared;
  const repairer = new Repairer(subject, budget, problems.ruledOut);
  for (const reported of problems.choose()) {
    const finding = writer.write(source, reported, repairer.repairsFor(reported));
    analysed.findings.push(finding);
    if (finding.fix) into.fixes.push({ rule: finding.rule, edit: finding.fix });
  }
  if (source.unknowns) analysed.findings = withoutRepeats(analysed.findings);
  into.findings.push(...analysed.findings);

  into.leftOut.push(...analysed.leftOut);
  for (const reported of problems.leftOutWithFix) {
    const edit = repairer.fixFor(reported);
    const counted = problems.leftOut.get(reported.rule);
    if (!edit || !counted) continue;
    into.fixes.push({ rule: reported.rule.name, edit });
    counted.fixable++;
  }
}

/** Runs the rules on each card in one file's content. */
export function analyse(content: Source, settings: Settings, file: CardFile = {}): Analysis {
  const reading = (file.frontEnd ?? jsonFrontEnd).read(content, file);
  const { bom, cards, observations } = reading;
  const analysis: Analysis = {
    file: reading.file,
    bom,
    document: { text: reading.file.text, bom },
    cards: [],
    findings: [],
    leftOut: [],
    fixes: [],
    suppressed: [],
    listImports: () => reading.imports ?? [],
    isForeign: cards.length === 0 && !observations?.length,
  };
  const oldProblems = file.oldProblemsOf && new OldProblems(file.oldProblemsOf);
  const shared = { oldProblems, writer: new FindingWriter(reading.file), budget: new SizeBudget(reading.file) };
  if (observations?.length) analyseFile(reading, file, settings, analysis, shared.writer);
  for (const source of cards) analyseCard(subjectOf(source, file, settings), analysis, shared);
  if (oldProblems) analysis.old = oldProblems.count;

  if (cards.some(({ unknowns }) => unknowns)) analysis.findings = withoutRepeats(analysis.findings);
  analysis.findings.sort((a, b) => a.line - b.line || a.column - b.column);
  return analysis;
}
