import { MAX_FINDINGS } from "../contract/analysis.ts";
import type { OldProblemTest } from "../contract/card-file.ts";
import type { IgnoreEntry } from "../contract/config.ts";
import type { RuleCount } from "../contract/finding.ts";
import type { Rule } from "../contract/rule.ts";
import type { Edit } from "../edit/edits.ts";
import type { Located } from "../json/located.ts";
import { isSuppressedByComment } from "../contract/directives.ts";
import type { Reported, Subject } from "./run-rules.ts";

/** Sorts one card's problems as the rules report them. Past the limit it keeps only counts and fixes. */
export class ProblemList {
  readonly suppressed: IgnoreEntry[][] = [];
  readonly errorsAt: Located[] = [];
  /** The fixes that one of the problems which share them does not allow. */
  readonly ruledOut = new Map<Edit[], "suppressed" | "unknown">();
  readonly leftOut = new Map<Rule, RuleCount>();
  readonly leftOutWithFix: Reported[] = [];
  hasOldError = false;
  readonly #byRule = new Map<Rule, Reported[]>();

  constructor(
    private readonly subject: Pick<Subject, "file" | "settings"> & Partial<Subject>,
    private readonly isOld?: OldProblemTest,
  ) {}

  get isEmpty(): boolean {
    return this.#byRule.size === 0;
  }

  add(reported: Reported): void {
    const { source, certainty, file, settings } = this.subject;
    const { rule, severity, problem, isFixInDoubt } = reported;
    const { at, mark, fix } = problem;
    const entries = settings.ignoresFor(rule.name, file.path, at, problem.missing);
    const inCode = problem.place ?? (source?.unknowns && source.placeOf(at, mark));
    if (entries.length > 0 || (inCode && isSuppressedByComment(rule.name, inCode))) {
      this.suppressed.push(entries);
      if (fix) this.ruledOut.set(fix, "suppressed");
      return;
    }
    if (fix && certainty && !this.ruledOut.has(fix) && (isFixInDoubt || !certainty.allowsFix(rule, problem, fix))) {
      this.ruledOut.set(fix, "unknown");
    }
    if (severity === "error" && at) this.errorsAt.push(at);
    if (this.isOld?.(rule.name, problem)) {
      this.hasOldError ||= severity === "error";
      return;
    }
    const ofRule = this.#byRule.get(rule) ?? [];
    this.#byRule.set(rule, ofRule);
    if (ofRule.length < MAX_FINDINGS) ofRule.push(reported);
    else this.#leaveOut(reported);
  }

  /** Errors come first, and the rules take turns, so that a flood from one cannot hide what another found. */
  choose(): Reported[] {
    const lists = [...this.#byRule.values()];
    const all = lists.flat();
    if (all.length <= MAX_FINDINGS) return all;
    const ranked = lists
      .flatMap((list) => list.map((one, turn) => ({ one, rank: turn + (one.severity === "error" ? 0 : MAX_FINDINGS) })))
      .sort((a, b) => a.rank - b.rank);
    const unlisted = new Set(ranked.slice(MAX_FINDINGS).map(({ one }) => one));
    for (const reported of unlisted) this.#leaveOut(reported);
    return all.filter((reported) => !unlisted.has(reported));
  }

  #leaveOut({ rule, severity, problem: { messageId, at, fix, dependent } }: Reported): void {
    const counted = this.leftOut.get(rule) ?? { rule: rule.name, severity, count: 0, fixable: 0 };
    this.leftOut.set(rule, counted);
    counted.count++;
    if (fix) this.leftOutWithFix.push({ rule, severity, problem: { messageId, at, fix, dependent } });
  }
}
