import type { CardFile, OldProblemTest } from "../contract/card-file.ts";
import type { CardSource } from "../contract/front-end.ts";
import type { Problem } from "../contract/rule.ts";

/** Counts the problems of one file that its earlier version had too. */
export class OldProblems {
  count = 0;
  readonly #seen = new Set<string>();

  constructor(private readonly testFor: NonNullable<CardFile["oldProblemsOf"]>) {}

  /** Gives a test that also counts. In code, the fault of a constant that several fields share counts once. */
  of(source: CardSource, index: number): OldProblemTest {
    const isOld = this.testFor(source, index);
    return (rule, problem) => {
      if (!isOld(rule, problem)) return false;
      if (!source.unknowns || this.#isFirst(source, rule, problem)) this.count++;
      return true;
    };
  }

  #isFirst(source: CardSource, rule: string, problem: Problem): boolean {
    const { file, range } = problem.place ?? source.placeOf(problem.at, problem.mark);
    const key = JSON.stringify([rule, file.path, range, problem.data]);
    return this.#seen.size < this.#seen.add(key).size;
  }
}
