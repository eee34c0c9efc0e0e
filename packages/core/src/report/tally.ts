import type { RuleCount } from "../contract/finding.ts";
import type { Summary } from "../contract/json-report.ts";
import type { FileReport } from "./report.ts";
import { urgencyOf } from "./urgency.ts";

/** Counts reports as they pass, so that none has to be kept. The counts include the findings that are left out. */
export class Tally {
  readonly summary: Summary = { errors: 0, warnings: 0, fixable: 0, suppressed: 0 };
  cards = 0;
  hasCode = false;
  heldBySignature = 0;
  /** The files that have an error. */
  failingFiles = 0;
  uncheckedCards = 0;
  unverifiedCards = 0;
  unknownValues = 0;
  cardsWithUnknowns = 0;
  readonly #byRule = new Map<string, RuleCount>();

  constructor(reports: readonly FileReport[] = []) {
    for (const report of reports) this.add(report);
  }

  /** The most urgent first, then the most frequent. */
  get byRule(): RuleCount[] {
    return [...this.#byRule.values()].sort((a, b) => urgencyOf(a) - urgencyOf(b) || b.count - a.count);
  }

  add({ findings, suppressed, leftOut = [], cards, old, uncheckedCards = 0, unverifiedCards = 0 }: FileReport): void {
    this.summary.suppressed += suppressed;
    if (old !== undefined) this.summary.old = (this.summary.old ?? 0) + old;
    this.cards += cards?.length ?? 1;
    this.hasCode ||= cards !== undefined;
    this.uncheckedCards += uncheckedCards;
    this.unverifiedCards += unverifiedCards;
    if (findings.some(({ severity }) => severity === "error")) this.failingFiles++;
    for (const { unknown } of cards ?? []) {
      this.unknownValues += unknown.length;
      if (unknown.length > 0) this.cardsWithUnknowns++;
    }
    for (const { rule, severity, fixable, heldBack } of findings) {
      this.#count({ rule, severity, count: 1, fixable: Number(fixable) });
      if (heldBack?.reason === "signature") this.heldBySignature++;
    }
    for (const counted of leftOut) this.#count(counted);
  }

  #count({ rule, severity, count, fixable }: RuleCount): void {
    this.summary[severity === "error" ? "errors" : "warnings"] += count;
    this.summary.fixable += fixable;
    const total = this.#byRule.get(rule) ?? { rule, severity, count: 0, fixable: 0 };
    total.count += count;
    total.fixable += fixable;
    this.#byRule.set(rule, total);
  }
}

export const summarise = (reports: readonly FileReport[]): Summary => new Tally(reports).summary;
