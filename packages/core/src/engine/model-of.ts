import type { CardSource } from "../contract/front-end.ts";
import { cardAt, readCard, type Card } from "../model/card.ts";
import { entityAt } from "../model/entity.ts";
import type { Target } from "../spec/versions.ts";
import { joinParts } from "../unknowns/string-parts.ts";

/** In code, the front end has found that it is a card. A JSON file may hold anything. */
export function modelOf({ document, unknowns, layout }: CardSource, target: Target | undefined): Card | undefined {
  const root = unknowns && entityAt(document.root, "card");
  if (!root) return readCard(document, target);
  return cardAt(root, layout ?? target, (at) => {
    const parts = unknowns.partsAt(at);
    return parts && joinParts(parts);
  });
}
