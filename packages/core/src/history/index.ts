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

/** How often a card has each problem, by its key. */
type ProblemCounts = Map<string, number>;

export interface EarlierVersion extends FileVersion {
  /** None for a version that could not be read. */
  problems?: Map<CardSource, ProblemCounts>;
}

/** Reads a file as it was, and finds its problems under today's settings. `file` is as for `readVersion`. */
export function readEarlier(path: string, content: Source, file: CardFile, settings: Settings): EarlierVersion {
  const version = readVersion(path, content, file);
  const { reading, cards } = version;
  const problems = new Map<CardSource, ProblemCounts>();
  const record = (source: CardSource): OldProblemTest => {
    const [keys, counts] = [new ProblemKeys(source), new Map<string, number>()];
    problems.set(source, counts);
    return (rule, problem) => {
      for (const key of keys.of(rule, problem)) counts.set(key, (counts.get(key) ?? 0) + 1);
      return true;
    };
  };
  if (reading && cards.length > 0) {
    analyse(content, settings, { ...file, frontEnd: { read: () => reading }, oldProblemsOf: record });
  }
  return { ...version, problems };
}

function testAgainst(earlier: ProblemCounts | undefined, source: CardSource): OldProblemTest {
  const [keys, left] = [new ProblemKeys(source), new Map(earlier)];
  const take = (key: string): boolean => {
    const count = left.get(key) ?? 0;
    if (count > 0) left.set(key, count - 1);
    return count > 0;
  };
  return (rule, problem) => rule !== NEVER_OLD && left.size > 0 && keys.of(rule, problem).every(take);
}

/** The earlier findings of each card in some files, also of one that has moved from one file to another. */
export class OldFindings {
  /** By a file's present path, and then by the card's place in it. */
  readonly #byPath = new Map<string, (ProblemCounts | undefined)[]>();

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
