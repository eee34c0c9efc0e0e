import type { CardFile, OldProblemTest } from "../contract/card-file.ts";
import type { CardSource } from "../contract/front-end.ts";
import type { Settings } from "../contract/settings.ts";
import { analyse } from "../engine/analyse.ts";
import type { Source } from "../json/document.ts";
import { ProblemKeys } from "./problem-keys.ts";

/** For each key, the serial numbers of a card's problems that have it. Two equal problems have two numbers. */
export type ProblemIndex = Map<string, number[]>;

/** The problems of each card in a file, in the order of the cards. */
export function indexProblems(content: Source, settings: Settings, file: CardFile): ProblemIndex[] {
  const indexes: ProblemIndex[] = [];
  const record = (source: CardSource, position: number): OldProblemTest => {
    const problemKeys = new ProblemKeys(source, "earlier");
    const index: ProblemIndex = new Map();
    let count = 0;
    indexes[position] = index;
    return (rule, problem) => {
      for (const keys of problemKeys.of(rule, problem)) {
        count++;
        for (const key of keys) {
          const numbers = index.get(key) ?? [];
          numbers.push(count);
          index.set(key, numbers);
        }
      }
      return true;
    };
  };
  analyse(content, settings, { ...file, oldProblemsOf: record });
  return indexes;
}

/** Makes a test of whether an index has a problem with one of some keys. Each problem answers only once. */
export function matcherFor(index: ProblemIndex): (keys: string[]) => boolean {
  const left = structuredClone(index);
  const taken = new Set<number>();
  const take = (key: string): boolean => {
    const candidates = left.get(key) ?? [];
    for (let problem = candidates.pop(); problem !== undefined; problem = candidates.pop()) {
      if (taken.has(problem)) continue;
      taken.add(problem);
      return true;
    }
    return false;
  };
  return (keys) => keys.some(take);
}
