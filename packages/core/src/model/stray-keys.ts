import type { Located } from "../json/located.ts";
import { oncePerCard, type Card } from "./card.ts";
import type { Entity } from "./entity.ts";
import { fieldWithSynonym } from "./misnamed-keys.ts";

/** A field of one object of the card, which that object may lack. */
export interface FieldSlot {
  owner: Entity;
  name: string;
}

/** A member that is no field of its object. */
export interface StrayKey {
  entity: Entity;
  member: Located;
  /** The field, of this object or a neighbour, that the member was probably meant as. */
  meant: FieldSlot | undefined;
}

/** These names are not taken as misplaced, since they may describe the object that holds them: `{ "capabilities": { "description": "…" } }`. */
const GENERIC_FIELDS = new Set(["name", "description", "version", "url"]);

const wrappersOf = oncePerCard(
  ({ schemes }) =>
    new Map<Entity, (Entity | undefined)[]>(
      schemes.map(({ entity, wrapped }) => [entity, wrapped.map(({ body }) => body)]),
    ),
);

function neighboursOf(card: Card, entity: Entity): (Entity | undefined)[] {
  if (entity.kind === "card") return [card.capabilities, card.provider];
  if (entity.kind === "capabilities") return [card.root];
  return entity.kind === "scheme" ? (wrappersOf(card).get(entity) ?? []) : [];
}

/** The field of a neighbouring object that a member is named after, as `skills` is in `capabilities`. */
export function findNeighbourField(card: Card, entity: Entity, member: Located): FieldSlot | undefined {
  for (const owner of neighboursOf(card, entity)) {
    if (!owner) continue;
    const named = owner.vocabulary.fieldFor(member.name);
    // The provider's synonyms, such as `homepage`, mean something else at the top level.
    const synonym = owner.kind === "provider" ? undefined : fieldWithSynonym(member.name, owner.kind);
    const field = named ?? owner.vocabulary.fieldFor(synonym ?? "");
    if (!field || field.isOld) continue;
    if (!GENERIC_FIELDS.has(field.name) || (named && !owner.member(field.name))) return { owner, name: field.name };
  }
  return undefined;
}

export const isMeantAs = ({ meant }: StrayKey, owner: Entity, name: string): boolean =>
  meant?.name === name && meant.owner.node.value === owner.node.value;
