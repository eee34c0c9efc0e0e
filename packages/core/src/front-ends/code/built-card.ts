import type { FoundCard } from "../analysis/cards/find-cards.ts";
import type { CardRecipe } from "../analysis/library.ts";
import { isInside } from "../tree/navigate.ts";
import type { CodeCard } from "./language.ts";
import { mapObjects } from "./map-objects.ts";
import { fieldsIn } from "./own-type.ts";
import type { Member, ObjectValue } from "./values.ts";
import type { WireBuilder } from "./wire.ts";

/** A card that a framework builds. It stays open, so that nothing is said of the fields that the framework adds. */
export function readBuiltCard(
  { record, site }: FoundCard,
  { framework, notes, unread = [] }: CardRecipe,
  wire: WireBuilder,
  spell: ObjectValue["spell"],
): CodeCard {
  const root = mapObjects(wire.keywords(record), (object, kind) => {
    const isOfOwnClass = object.origin?.kind === "record" && object.origin.type?.class !== undefined;
    return { ...object, members: fieldsIn(object, kind), isOpen: object.isOpen || isOfOwnClass, isTyped: true, spell };
  });
  const members = root.members.map(({ key, keyPlace, value }): Member => {
    if (value?.origin && unread.includes(key)) return { key, keyPlace, value: wire.unknown(value.origin) };
    // With no key of its own in the code, no fix rewrites the value.
    const isSupplied = site.kind === "call" && keyPlace && isInside(keyPlace, site.callee);
    return isSupplied ? { key, value, note: notes[key] } : { key, keyPlace, value };
  });
  return { root: { ...root, members, brackets: undefined }, layout: "0.3", framework };
}
