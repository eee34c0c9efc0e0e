/** In characters, for each linted file. That is about a second of parsing. */
const ALLOWANCE = 400_000;

class BudgetSpent extends Error {}

/** Limits what is parsed to learn a card's settings. In a large program they can lead to nearly every file. */
export class ParseBudget {
  #left = ALLOWANCE;
  #isApplied = false;

  reset(): void {
    this.#left = ALLOWANCE;
  }

  /** Gives undefined, and keeps no half-made result, once `search` opens more than is left. */
  within<Result>(search: () => Result): Result | undefined {
    if (this.#isApplied) return search();
    this.#isApplied = true;
    try {
      return search();
    } catch (error) {
      if (error instanceof BudgetSpent) return undefined;
      throw error;
    } finally {
      this.#isApplied = false;
    }
  }

  /** Call it before a file is parsed. The last file may overdraw the budget, so that no single one is too large. */
  spend(length: number): void {
    if (!this.#isApplied) return;
    if (this.#left <= 0) throw new BudgetSpent();
    this.#left -= length;
  }
}
