import type { CardFile } from "../contract/card-file.ts";
import { mayBeForeign } from "../contract/card-file.ts";
import type { Settings } from "../contract/settings.ts";
import type { JsonDocument, Source } from "../json/document.ts";
import { readCard } from "../model/card.ts";
import { Budget, OverBudget } from "./budget.ts";
import { compareCapabilities } from "./capabilities.ts";
import { ChangeList } from "./change-list.ts";
import type { Comparison } from "./change.ts";
import type { Context, Difference, Side } from "./context.ts";
import { compareExtensions } from "./extensions.ts";
import { compareIdentity, compareVersions } from "./identity.ts";
import { compareInterfaces } from "./interfaces.ts";
import { compareMalformed } from "./malformed.ts";
import { compareModes } from "./modes.ts";
import { describeUnreadable, readDocument } from "./read-document.ts";
import { compareSecurity } from "./security/index.ts";
import { compareSkills } from "./skills.ts";

const TOO_COMPLEX = "The cards have too many combinations of security alternatives or modes to compare them all.";

/** Every character of a message's values is searched for secrets. */
const STEPS_PER_CHARACTER = 2;

/** A comparison that could not be made, for a host that could not get one of the sides. `reason` is a sentence. */
export const notCompared = (reason: string): Comparison => ({
  changes: [],
  suppressed: 0,
  bump: "none",
  notCompared: reason,
});

/** Gives nothing where there is no card: no file, or a discovered `agent.json` of another protocol. */
function readSide(source: Source | undefined, file: CardFile): { side?: Side; unreadable?: JsonDocument } {
  if (source === undefined) return {};
  const document = readDocument(source);
  const card = readCard(document);
  if (card) return { side: { ...card, document } };
  return mayBeForeign(document, file) ? {} : { unreadable: document };
}

function compareSides(before: Side, after: Side, changes: ChangeList): void {
  if (before.document.text === after.document.text) return;
  const budget = new Budget();
  const report = (difference: Difference) => {
    for (const value of Object.values(difference.data ?? {})) budget.spend(String(value).length * STEPS_PER_CHARACTER);
    changes.add(difference);
  };
  const context: Context = { before, after, budget, report };
  compareMalformed(context);
  compareIdentity(context);
  compareInterfaces(context);
  compareCapabilities(context);
  compareExtensions(context);
  const skills = compareSkills(context);
  compareModes(context, skills);
  compareSecurity(context, skills);
  compareVersions(context, changes.bump);
}

/**
 * Says what changed for a card's callers. An undefined side means that the card was added or deleted.
 * Of the settings, only the `rules` and `ignore` entries that name a change id count.
 */
export function compareCards(
  before: Source | undefined,
  after: Source | undefined,
  settings: Settings,
  file: CardFile = {},
): Comparison {
  const { side: old, unreadable: oldUnreadable } = readSide(before, file);
  const { side: current, unreadable } = readSide(after, file);
  if (unreadable) return notCompared(`The new card ${describeUnreadable(unreadable)}.`);
  if (oldUnreadable) return notCompared(`The old card ${describeUnreadable(oldUnreadable)}.`);

  const changes = new ChangeList(old?.document, current?.document, settings, file);
  if (old && current) {
    try {
      compareSides(old, current, changes);
    } catch (error) {
      if (!(error instanceof OverBudget)) throw error;
      return { ...changes.toComparison(), notCompared: TOO_COMPLEX };
    }
  } else if (old) {
    const message = "The card was removed. Callers can no longer discover the agent here.";
    changes.add({ id: "card-removed", message, at: old.root.node });
  } else if (current) changes.add({ id: "card-added", message: "The card is new.", at: current.root.node });
  else return { ...changes.toComparison(), isForeign: true };
  return changes.toComparison();
}
