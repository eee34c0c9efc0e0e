import type { Card } from "../../model/card.ts";
import { shapeOf } from "../../model/shape.ts";

/** Whether a near miss stands for one of these fields. `no-unknown-fields` then owns what follows from its absence. */
export function hasMisspelled(card: Card, ...fields: string[]): boolean {
  return shapeOf(card).unknown.some(({ meant }) => meant !== undefined && fields.includes(meant));
}
