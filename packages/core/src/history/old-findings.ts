// Tells the findings that a change brings from those that the card had before.
import { readVersion, type FileHistory, type FileVersion } from "../compare/file-version.ts";
import { pairCards } from "../compare/pair-cards.ts";
import type { CardFile, OldProblemTest } from "../contract/card-file.ts";
import type { CardSource } from "../contract/front-end.ts";
import type { Settings } from "../contract/settings.ts";
import { applyFixes } from "../engine/apply-fixes.ts";
import type { Source } from "../json/document.ts";
import { indexProblems, matcherFor, type ProblemIndex } from "./problem-index.ts";
import { ProblemKeys } from "./problem-keys.ts";

/** A published secret stays a leak, however long it has been there. */
const NEVER_OLD = "no-secrets";

interface EarlierVersion extends FileVersion {
  /** Each card's problems as it was, and as each fix would leave it. None for a version that could not be read. */
  problems?: Map<CardSource, ProblemIndex[]>;
}

/** What `--fix` and `--fix --migrate-to 1.0` make of a file. They move and copy values, and with them their faults. */
function fixedForms(content: Source, settings: Settings, file: CardFile): string[] {
  const choices = settings.migrateTo === undefined ? [settings, { ...settings, migrateTo: "1.0" }] : [settings];
  return [...new Set(choices.flatMap((choice) => applyFixes(content, choice, file).output ?? []))];
}

/** Reads a file as it was, and finds its problems under today's settings. `file` is as for `readVersion`. */
export function readEarlier(path: string, content: Source, file: CardFile, settings: Settings): EarlierVersion {
  const version = readVersion(path, content, file);
  const { reading, cards } = version;
  if (!reading || cards.length === 0) return { ...version, problems: new Map() };
  const asWritten = indexProblems(content, settings, { ...file, frontEnd: { read: () => reading } });
  const fixed = asWritten.some(({ size }) => size > 0) ? fixedForms(content, settings, file) : [];
  const forms = [asWritten, ...fixed.map((text) => indexProblems(text, settings, file))];
  const comparable = forms.filter(({ length }) => length === asWritten.length);
  const indexesAt = (position: number) => comparable.flatMap((indexes) => indexes[position] ?? []);
  return { ...version, problems: new Map(reading.cards.map((source, position) => [source, indexesAt(position)])) };
}

function testAgainst(earlier: ProblemIndex[] | undefined, source: CardSource): OldProblemTest {
  if (!earlier?.some(({ size }) => size > 0)) return () => false;
  const problemKeys = new ProblemKeys(source, "present");
  const matchers = earlier.map(matcherFor);
  // Every form is asked, so that a fault which several forms share excuses only one problem.
  const isOld = (keys: string[]) => matchers.filter((matches) => matches(keys)).length > 0;
  return (rule, problem) => rule !== NEVER_OLD && problemKeys.of(rule, problem).every(isOld);
}

/** The earlier findings of each card in some files, also of one that has moved from one file to another. */
export class OldFindings {
  /** By a file's present path, and then by the card's place in it. */
  readonly #byPath = new Map<string, (ProblemIndex[] | undefined)[]>();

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
