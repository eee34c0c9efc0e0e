import type { Card } from "../../model/card.ts";
import { strayKeysOf } from "../../model/shape.ts";

/** Whether a misnamed or misplaced key is meant as one of these fields. Its finding then explains the field's absence. */
export function hasMisspelled(card: Card, ...fields: string[]): boolean {
  return strayKeysOf(card).some(({ meant }) => meant !== undefined && fields.includes(meant.name));
}
