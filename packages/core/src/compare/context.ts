import type { JsonDocument } from "../json/document.ts";
import type { Located } from "../json/located.ts";
import type { Card } from "../model/card.ts";
import type { KnownValues } from "../unknowns/known-values.ts";
import type { Budget } from "./budget.ts";
import type { Bump, ChangeId, ChangeLevel } from "./change-kinds.ts";

/** One of the two cards. */
export interface Side extends Card {
  document: JsonDocument;
  /** None where both cards are known in full. */
  known?: KnownValues;
}

/** Whether a card has no unknown value where the patterns point. They are written as a rule's `assumes` are. */
export const knows = ({ known }: Side, patterns: string[], at?: Located): boolean =>
  !known || patterns.every((pattern) => known.knows(pattern, at));

/** What a comparison reports. `ChangeList` adds the level and the position, and makes the message safe. */
export interface Difference {
  id: ChangeId;
  /** Set where this one does less harm than its kind. The config overrules it. */
  level?: ChangeLevel;
  /** Set where it calls for another part of `version` than its kind. */
  bump?: Bump;
  /** Set where it rests on an unknown value that `doubt.ts` does not list for its kind. */
  isInDoubt?: boolean;
  /** A template, as a rule's messages are. Card text goes in `data`. */
  message: string;
  data?: Record<string, string | number>;
  /** In the new card or, for something that is gone, in the old one. */
  at: Located;
  /** Where `at` may be in the old card: the nearest value in the new one. */
  near?: Located;
}

export interface ComparisonContext {
  before: Side;
  after: Side;
  budget: Budget;
  report: (difference: Difference) => void;
}

/** The values that a change points at. */
export type ChangeSite = Pick<Difference, "at" | "near">;

/** Points at a field in the new card or, if only the old card has it, there. `holder` is the new card's object. */
export function siteOf(old: Located | undefined, current: Located | undefined, holder: Located): ChangeSite {
  return { at: current ?? old ?? holder, near: current ?? holder };
}
