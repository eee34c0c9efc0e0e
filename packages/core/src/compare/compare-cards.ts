import type { CardFile } from "../contract/card-file.ts";
import type { Settings } from "../contract/settings.ts";
import type { Source } from "../json/document.ts";
import { listed } from "../text/words.ts";
import { alignUnknowns } from "./align-unknowns.ts";
import { Budget, OverBudget } from "./budget.ts";
import { compareCapabilities } from "./capabilities.ts";
import { ChangeList } from "./change-list.ts";
import type { Comparison, FileComparison } from "./change.ts";
import type { ComparisonContext, Difference } from "./context.ts";
import { Doubt } from "./doubt.ts";
import { compareExtensions } from "./extensions.ts";
import { readVersion, type CardVersion, type FileHistory } from "./file-version.ts";
import { findHiddenSections } from "./hidden-sections.ts";
import { compareIdentity, compareVersions } from "./identity.ts";
import { compareInterfaces } from "./interfaces.ts";
import { compareMalformed } from "./malformed.ts";
import { compareModes } from "./modes.ts";
import { pairCards, type CardPair } from "./pair-cards.ts";
import { compareSecurity } from "./security/index.ts";
import { compareSkills } from "./skills.ts";

const TOO_COMPLEX = "The cards have too many combinations of security alternatives or modes to compare them all.";
const REMOVED = "The card was removed. Callers can no longer discover the agent here.";
const WAY_ROUND = "Check by hand that callers lose nothing, or compare the cards as they are served.";
const NOT_WRITTEN_OUT = `The file no longer writes out a card, and may build it at run time. ${WAY_ROUND}`;

/** A reported change is charged to the budget by its length, since its text is searched for secrets. */
const STEPS_PER_CHARACTER = 2;

/** A comparison that could not be made. `reason` is a sentence. */
const notCompared = (reason: string): Comparison => ({
  changes: [],
  suppressed: 0,
  bump: "none",
  notCompared: reason,
});

function compareVersionsOfCard(old: CardVersion, current: CardVersion, changes: ChangeList): void {
  if (!old.source.unknowns && !current.source.unknowns && old.source.document.text === current.source.document.text) {
    return;
  }
  const { before, after, differences, resolve } = alignUnknowns(old, current);
  for (const difference of differences) changes.add(difference);
  const doubt = new Doubt(before, after, differences);
  const budget = new Budget();
  const report = (difference: Difference) => {
    for (const value of Object.values(difference.data ?? {})) budget.spend(String(value).length * STEPS_PER_CHARACTER);
    const certain = doubt.weigh(difference);
    if (!certain) return;
    const data = Object.entries(certain.data ?? {}).map(([name, value]) => [name, resolve(String(value))] as const);
    changes.add({ ...certain, data: Object.fromEntries(data) });
  };
  const context: ComparisonContext = { before, after, budget, report };
  compareMalformed(context);
  compareIdentity(context);
  compareInterfaces(context);
  compareCapabilities(context);
  compareExtensions(context);
  const skills = compareSkills(context);
  doubt.noteSkills(skills);
  compareModes(context, skills);
  compareSecurity(context, skills);
  compareVersions(context, changes.bump);
}

function comparePair(pair: CardPair, settings: Settings): Comparison {
  const { before, after } = pair;
  // A file that cannot be read may hold the card that seems to be added or removed.
  const [oldFile, file] = [before?.holder ?? after?.history.before, after?.holder ?? before?.history.after];
  if (file?.unreadable !== undefined) return notCompared(`The new card ${file.unreadable}.`);
  if (oldFile?.unreadable !== undefined) return notCompared(`The old card ${oldFile.unreadable}.`);

  const [old, current] = [before?.version, after?.version];
  const changes = new ChangeList(pair, settings);
  if (old && current) {
    try {
      compareVersionsOfCard(old, current, changes);
    } catch (error) {
      if (!(error instanceof OverBudget)) throw error;
      return { ...changes.toComparison(), notCompared: TOO_COMPLEX };
    }
    const hidden = findHiddenSections(old, current).filter(({ at }) => !changes.isIgnored("effect-unknown", at));
    if (hidden.length > 0) {
      const names = listed([...new Set(hidden.map(({ name }) => name))]);
      const reason = `The card's ${names} are now known only at run time. ${WAY_ROUND}`;
      return { ...changes.toComparison(), notCompared: reason };
    }
  } else if (current) changes.add({ id: "card-added", message: "The card is new.", at: current.card.root.node });
  else if (old) {
    const at = old.card.root.node;
    if (!file?.mayBuildCard) changes.add({ id: "card-removed", message: REMOVED, at });
    else if (!changes.isIgnored("effect-unknown", at)) return notCompared(NOT_WRITTEN_OUT);
  }
  return changes.toComparison();
}

/**
 * Says what changed for the callers of each card in some files, also where a card moved from one to another.
 * Of the settings, only the `rules` and `ignore` entries that name a change id count.
 */
export function compareFiles(histories: readonly FileHistory[], settings: Settings): FileComparison[] {
  return pairCards(histories).map((pair) => {
    const oldPath = pair.before?.holder.path;
    const path = pair.after?.holder.path ?? oldPath ?? "";
    return { path, ...(oldPath !== undefined && oldPath !== path && { oldPath }), ...comparePair(pair, settings) };
  });
}

/** Compares two JSON cards. An undefined side means that the card was added or deleted. */
export function compareCards(
  before: Source | undefined,
  after: Source | undefined,
  settings: Settings,
  file: CardFile = {},
): Comparison {
  const read = (content: Source | undefined) => (content === undefined ? undefined : readVersion("", content, file));
  const [pair] = pairCards([{ before: read(before), after: read(after) }]);
  return pair ? comparePair(pair, settings) : { changes: [], suppressed: 0, bump: "none" };
}
