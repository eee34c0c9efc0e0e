import { entryLabelOf } from "../compare/entry-label.ts";
import { normalExpression } from "../compare/expression.ts";
import type { CardSource, SourceProblem } from "../contract/front-end.ts";
import type { Problem } from "../contract/rule.ts";
import type { Located } from "../json/located.ts";
import { fold } from "../text/words.ts";

/** Gives the problems of one card keys that reordering and reformatting leave alone. */
export class ProblemKeys {
  readonly #labels = new Map<unknown, string | undefined>();

  constructor(private readonly source: CardSource) {}

  /** The rule, the place and the value, for each value that a problem stands for. */
  of(rule: string, problem: Problem | SourceProblem): string[] {
    if ("place" in problem) return [JSON.stringify([rule, this.#placeOf(problem.at).steps, problem.data])];
    const { at, mark, missing, repeats = [] } = problem;
    return [at, ...repeats].map((one) => {
      const { steps, node } = this.#placeOf(one);
      const value = mark === "key" ? one?.name.replace(/^\d+$/, "") : this.#valueOf(node);
      return JSON.stringify([rule, steps, missing, value]);
    });
  }

  /** `/skills/3/tags/0` is `["skills", "tides", "tags", null]`. A rule's `at` may name a place and hold no values. */
  #placeOf(at: Located | undefined): { steps: unknown[]; node: Located | undefined } {
    const node = at && this.source.document.root?.find(at);
    const steps = ((node ?? at)?.trail ?? []).map((step) =>
      typeof step.key === "string" ? fold(step.key) : this.#labelOf(step),
    );
    return { steps, node };
  }

  #labelOf(entry: Located): string | undefined {
    if (!entry.isObject()) return undefined;
    if (!this.#labels.has(entry.value)) this.#labels.set(entry.value, entryLabelOf(entry));
    return this.#labels.get(entry.value);
  }

  /** An object or a list counts by its place alone, so that an edit inside it does not make its fault new. */
  #valueOf(node: Located | undefined): unknown {
    if (!node || node.isObject() || node.isList()) return undefined;
    const expression = this.source.unknowns?.expressionAt(node);
    return expression === undefined ? node.value : normalExpression(expression);
  }
}
