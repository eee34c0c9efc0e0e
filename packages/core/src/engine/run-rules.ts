import type { CardFile } from "../contract/card-file.ts";
import type { Severity } from "../contract/finding.ts";
import type { CardSource, Observation } from "../contract/front-end.ts";
import type { Problem, Rule } from "../contract/rule.ts";
import type { Settings } from "../contract/settings.ts";
import { Located } from "../json/located.ts";
import type { Card } from "../model/card.ts";
import { isBeforeV1 } from "../model/interfaces.ts";
import type { Certainty } from "./assumptions.ts";

/** One card, and all that judging it takes. */
export interface Subject {
  source: CardSource;
  card: Card | undefined;
  /** None where the whole card is known. */
  certainty: Certainty | undefined;
  file: CardFile;
  settings: Settings;
}

export interface Reported {
  rule: Rule;
  severity: Severity;
  problem: Problem;
  /** Set where the fix is right under only one of the targets that the card may have. */
  isFixInDoubt?: boolean;
}

const hasCard = <Context extends { card: Card | undefined }>(context: Context): context is Context & { card: Card } =>
  context.card !== undefined;

function runOn(subject: Subject, earlierErrors: readonly Located[], onProblem: (reported: Reported) => void): void {
  const { source, card, certainty, file, settings } = subject;
  const { document, unknowns, oldSdk, wiring } = source;
  let running: Omit<Reported, "problem"> | undefined;
  const report = (problem: Problem) => {
    if (running && (certainty?.holds(running.rule, problem) ?? true)) {
      onProblem({ rule: running.rule, severity: running.severity, problem });
    }
  };
  const context = { document, card, file, settings, unknowns, oldSdk, wiring, earlierErrors, report };
  for (running of settings.rules) {
    running.rule.checkDocument?.(context);
    if (hasCard(context)) running.rule.check?.(context);
  }
}

/** With no target stated, a card is dual if its `url` is one of its 0.x interfaces. An unknown can leave that open. */
function isTargetInDoubt({ source, settings }: Subject, card: Card, certainty: Certainty): boolean {
  const { root, interfaces, target } = card;
  if ((source.layout ?? settings.target) || target === "0.3") return false;
  const areVersionsKnown = certainty.knows("/supportedInterfaces/*/protocolVersion");
  if (certainty.knows("/url") && !root.text("url")) return false;
  if (areVersionsKnown && !interfaces.some(isBeforeV1)) return false;
  return !(areVersionsKnown && certainty.knows("/url") && certainty.knows("/supportedInterfaces/*/url"));
}

const identityOf = (value: unknown): string =>
  JSON.stringify(value, (_, part: unknown) => (part instanceof Located ? { pointer: part.pointer } : part));

const findingKeyOf = ({ rule, problem: { messageId, at } }: Reported): string => identityOf([rule.name, messageId, at]);

export function runCodeRules(
  observations: readonly Observation[],
  settings: Settings,
  onProblem: (one: Reported) => void,
): void {
  for (const { rule, severity } of settings.rules) {
    rule.checkCode?.({
      observations,
      settings,
      report: (problem) => {
        onProblem({ rule, severity, problem });
      },
    });
  }
}

/** Passes on each problem that is certain. `earlierErrors` grows as `onProblem` takes them. */
export function runRules(
  subject: Subject,
  earlierErrors: readonly Located[],
  onProblem: (one: Reported) => void,
): void {
  const { source, card, certainty, settings } = subject;
  if (source.observations?.length) runCodeRules(source.observations, settings, onProblem);
  if (!card || !certainty || !isTargetInDoubt(subject, card, certainty)) {
    runOn(subject, earlierErrors, onProblem);
    return;
  }
  const otherTarget: Card = { ...card, target: card.target === "dual" ? "1.0" : "dual" };
  const otherFixes = new Map<string, Problem["fix"]>();
  runOn({ ...subject, card: otherTarget }, [], (other) => otherFixes.set(findingKeyOf(other), other.problem.fix));
  runOn(subject, earlierErrors, (reported) => {
    const key = findingKeyOf(reported);
    if (!otherFixes.has(key)) return;
    onProblem({ ...reported, isFixInDoubt: identityOf([otherFixes.get(key)]) !== identityOf([reported.problem.fix]) });
  });
}
