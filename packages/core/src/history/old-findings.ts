// Tells the findings that a change brings from those that the card had before.
import { readVersion, type FileHistory, type FileVersion } from "../compare/file-version.ts";
import { pairCards } from "../compare/pair-cards.ts";
import type { CardFile, OldProblemTest } from "../contract/card-file.ts";
import type { CardSource } from "../contract/front-end.ts";
import type { Settings } from "../contract/settings.ts";
import { analyse } from "../engine/analyse.ts";
import type { Source } from "../json/document.ts";
import { ProblemKeys } from "./problem-keys.ts";

/** A published secret stays a leak, however long it has been there. */
const NEVER_OLD = "no-secrets";

/** For each key, the serial numbers of a card's problems that have it. Two equal problems have two numbers. */
type ProblemIndex = Map<string, number[]>;

interface EarlierVersion extends FileVersion {
  /** None for a version that could not be read. */
  problems?: Map<CardSource, ProblemIndex>;
}

/** Reads a file as it was, and finds its problems under today's settings. `file` is as for `readVersion`. */
export function readEarlier(path: string, content: Source, file: CardFile, settings: Settings): EarlierVersion {
  const version = readVersion(path, content, file);
  const { reading, cards } = version;
  const problems = new Map<CardSource, ProblemIndex>();
  const record = (source: CardSource): OldProblemTest => {
    const problemKeys = new ProblemKeys(source, "earlier");
    const index: ProblemIndex = new Map();
    let count = 0;
    problems.set(source, index);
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
  if (reading && cards.length > 0) {
    analyse(content, settings, { ...file, frontEnd: { read: () => reading }, oldProblemsOf: record });
  }
  return { ...version, problems };
}

function testAgainst(earlier: ProblemIndex | undefined, source: CardSource): OldProblemTest {
  if (!earlier?.size) return () => false;
  const problemKeys = new ProblemKeys(source, "present");
  const left = structuredClone(earlier);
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
  return (rule, problem) => rule !== NEVER_OLD && problemKeys.of(rule, problem).every((keys) => keys.some(take));
}

/** The earlier findings of each card in some files, also of one that has moved from one file to another. */
export class OldFindings {
  /** By a file's present path, and then by the card's place in it. */
  readonly #byPath = new Map<string, (ProblemIndex | undefined)[]>();

  constructor(histories: readonly (FileHistory & { before?: EarlierVersion })[]) {
    const problems = new Map(histories.flatMap(({ before }) => [...(before?.problems ?? [])]));
    for (const { before, after } of pairCards(histories)) {
      if (!before?.version || !after?.version) continue;
      const { path, cards } = after.holder;
      const ofFile = this.#byPath.get(path) ?? [];
      ofFile[cards.indexOf(after.version)] = problems.get(before.version.source);
      this.#byPath.set(path, ofFile);
    }
  }

  /** With these, `analyse` lists only new findings, and counts the others. Without an earlier version, all are new. */
  testsFor(path: string): CardFile["oldProblemsOf"] {
    return (source, index) => testAgainst(this.#byPath.get(path)?.[index], source);
  }
}
