import { REQUIRED_IN_V03 } from "../spec/old-fields.ts";
import type { Card } from "./card.ts";
import type { Entity } from "./entity.ts";
import { ownVersionOf } from "./interfaces.ts";

function requiredOfCard({ root, target, oldInterfaces }: Card, names: string[]): string[] {
  // A card that has old endpoints is told to move them, and not also that the new list is missing.
  const needsList = target !== "0.3" && oldInterfaces.length === 0 && !root.field("url");
  return needsList ? names : names.filter((name) => name !== "supportedInterfaces");
}

/** True of the v0.3 form, `"securitySchemes": { "key": { "type": "apiKey" } }`. A wrapper lies one level deeper. */
const isFlatScheme = ({ kind, node }: Entity): boolean => kind === "apiKeyScheme" && node.trail.length === 2;

const isSet = (entity: Entity, name: string): boolean => (entity.member(name)?.value ?? null) !== null;

/** The name to ask for, of a field that v1.0 renamed. Where a fix will rename it, either one will do. */
function nameToAskFor({ target }: Card, entity: Entity, name: string): string {
  const oldName = entity.vocabulary.oldNameOf(name);
  if (oldName === undefined) return name;
  const isOldObject = entity.kind === "additionalInterface" || isFlatScheme(entity);
  if (isOldObject && target !== "1.0") return oldName;
  return !isSet(entity, name) && (isSet(entity, oldName) || isOldObject) ? oldName : name;
}

/** The fields that an object must have, given the card's target and the v0.3 fields that it has in place of v1.0 ones. */
export function requiredFieldsOf(card: Card, entity: Entity): string[] {
  const { kind, vocabulary } = entity;
  const names = vocabulary.fields
    .filter(({ isRequired }) => isRequired)
    .map(({ name }) => nameToAskFor(card, entity, name));

  if (card.target === "0.3") names.push(...(REQUIRED_IN_V03[kind] ?? []));
  if (kind === "card") return requiredOfCard(card, names);
  // The migration copies the top-level version into each interface that lacks one.
  const inheritsVersion = kind === "interface" && card.target === "1.0" && ownVersionOf(card.root)?.isString();
  return inheritsVersion ? names.filter((name) => name !== "protocolVersion") : names;
}
