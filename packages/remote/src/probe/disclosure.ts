import { isObject, type Json } from "@agent-card-lint/core/probe";

const CARD_PROSE = ["name", "description", "documentationUrl"];
const SKILL_PROSE = ["id", "name", "description", "tags", "examples"];

const stringsIn = (values: (Json | undefined)[]): string[] =>
  values.flat().filter((value) => typeof value === "string");

/** A card's prose by top-level field. The rest is written differently in each binding and version, so it cannot be compared. */
function proseOf(card: Json | undefined): [field: string, texts: string[]][] {
  if (!isObject(card)) return [];
  const skills = Array.isArray(card.skills) ? card.skills.filter(isObject) : [];
  return [
    ...CARD_PROSE.map((field): [string, string[]] => [field, stringsIn([card[field]])]),
    ["skills", stringsIn(skills.flatMap((skill) => SKILL_PROSE.map((field) => skill[field])))],
  ];
}

export const nameOfCard = (card: Json | undefined): string | undefined =>
  isObject(card) && typeof card.name === "string" && card.name !== "" ? card.name : undefined;

/** The fields in which a card has text that none of the public ones has. */
export function fieldsBeyond(card: Json | undefined, publicCards: Json[]): string[] {
  const known = new Set(["", ...publicCards.flatMap(proseOf).flatMap(([, texts]) => texts)]);
  return proseOf(card).flatMap(([field, texts]) => (texts.every((text) => known.has(text)) ? [] : field));
}
