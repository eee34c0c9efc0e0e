import type { Observation } from "../../contract/front-end.ts";

/** Ends the migration of a card. `key` names the part that is in the way. */
export class Obstacle extends Error {
  constructor(
    readonly kind: Observation["kind"],
    readonly key = "",
    readonly path = "",
  ) {
    super(kind);
  }
}
