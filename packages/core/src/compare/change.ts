import type { Position } from "../json/range.ts";
import type { Bump, ChangeId, ChangeLevel } from "./change-kinds.ts";

export interface Change {
  /** `not-compared` comes only from the library, in place of `Comparison.notCompared`. */
  id: ChangeId | "not-compared";
  level: ChangeLevel;
  /** The RFC 6901 pointer into the new card or, for something that is gone, into the old one. */
  pointer: string;
  message: string;
  /** The part of `version` that this change calls to raise. */
  bump: Bump;
  /** The value in the new card's text, or the nearest one that survives. None if there is no new card. */
  position?: Position;
  /** Set where that value is written in an imported file. `position` is then where it enters the card. */
  imported?: { path: string; position: Position };
}

export interface Comparison {
  /** Worst first. Messages and pointers are free of secrets. */
  changes: Change[];
  /** How many changes the config's `ignore` entries hide. */
  suppressed: number;
  /** The largest that a change calls for. */
  bump: Bump;
  /** A sentence that says why the cards were not compared, or not to the end. `changes` then proves nothing. */
  notCompared?: string;
  /** Set for a card in code. The line is the new card's or, for one that is gone, the old one's. */
  card?: { line: number; name?: string; unknown: string[] };
}

/** One card's comparison, as the output formats take it. The paths are untrusted. */
export interface FileComparison extends Comparison {
  path: string;
  /** Where the old card was, if that is another place. */
  oldPath?: string;
}
