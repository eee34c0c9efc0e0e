import type { Edit, Suggestion } from "../edit/edits.ts";

/** One atomic step of a migration: its fix, or what stands in the way. */
export interface Plan {
  fix?: Edit[];
  /** A clause that completes "… because". */
  obstacle?: string;
  suggestions?: Suggestion[];
}

/** All of the plans as one, or the first that has an obstacle. */
export function combine(plans: Plan[]): Plan {
  return plans.find(({ obstacle }) => obstacle !== undefined) ?? { fix: plans.flatMap(({ fix }) => fix ?? []) };
}
