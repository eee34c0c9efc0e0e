import { groupBy } from "../../util/group-by.ts";
import type { Budget } from "../budget.ts";
import { ANONYMOUS, keyOf, type Alternative, type Condition } from "./alternatives.ts";

/** A list of alternatives, indexed to say quickly whether a caller meets one. */
export class AlternativeIndex {
  readonly #keys: Set<string>;
  /** Each alternative is filed under its rarest condition, so a caller is tried only against those that it may meet. */
  readonly #byRarestCondition: Map<Condition | undefined, Alternative[]>;

  constructor(
    readonly alternatives: Alternative[],
    private readonly budget: Budget,
  ) {
    const counts = new Map<Condition, number>();
    for (const { conditions } of alternatives)
      for (const condition of conditions) counts.set(condition, (counts.get(condition) ?? 0) + 1);
    const byRarity = (a: Condition, b: Condition) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0);
    this.#byRarestCondition = groupBy(alternatives, ({ conditions }) => [...conditions].sort(byRarity)[0]);
    this.#keys = new Set(alternatives.map(({ conditions }) => keyOf(conditions)));
  }

  has({ conditions }: Alternative): boolean {
    return this.#keys.has(keyOf(conditions));
  }

  /** Whether a caller is let in who meets the conditions of both these alternatives. */
  accepts(own: Alternative, inherited: Alternative = ANONYMOUS): boolean {
    if (this.#byRarestCondition.has(undefined)) return true;
    const isMet = ({ conditions }: Alternative) => {
      for (const condition of conditions) {
        this.budget.spend(1);
        if (!own.conditions.has(condition) && !inherited.conditions.has(condition)) return false;
      }
      return true;
    };
    const heldCount = own.conditions.size + inherited.conditions.size;
    if (this.alternatives.length <= heldCount) return this.alternatives.some(isMet);
    this.budget.spend(1 + heldCount);
    return [...own.conditions, ...inherited.conditions].some((condition) =>
      this.#byRarestCondition.get(condition)?.some(isMet),
    );
  }
}
