// A change that moves the skills, the interfaces or the security out of sight could hide any breaking change in them.
import type { Located } from "../json/located.ts";
import type { Card } from "../model/card.ts";
import { KnownValues } from "../unknowns/known-values.ts";
import type { CardVersion } from "./file-version.ts";

interface Section {
  name: string;
  /** The card's fields that hold it. */
  fields: string[];
  /** How many of its entries are written out. */
  countIn: (card: Card) => number;
  /** Set where a new entry can break callers, so that a section which was empty matters too. */
  isRestrictive?: true;
}

const SECTIONS: Section[] = [
  { name: "skills", fields: ["skills"], countIn: ({ skills }) => skills.length },
  { name: "interfaces", fields: ["supportedInterfaces"], countIn: ({ interfaces }) => interfaces.length },
  {
    name: "interfaces",
    fields: ["supportedInterfaces", "additionalInterfaces", "url"],
    countIn: ({ interfaces, oldInterfaces }) => interfaces.length + oldInterfaces.length,
  },
  {
    name: "security schemes",
    fields: ["securitySchemes"],
    countIn: ({ schemes }) => schemes.filter(({ definition }) => definition).length,
  },
  {
    name: "security requirements",
    fields: ["securityRequirements", "security"],
    countIn: ({ security: { current, old } }) => (current?.requirements.length ?? 0) + (old?.requirements.length ?? 0),
    isRestrictive: true,
  },
];

/** A field that is `load()` or `[load()]`. */
function unknownFieldIn({ card, source: { unknowns } }: CardVersion, { fields }: Section): Located | undefined {
  const isUnknown = (at: Located) => unknowns?.expressionAt(at) !== undefined;
  return fields
    .flatMap((name) => card.root.member(name) ?? [])
    .find((field) => isUnknown(field) || (field.elements.length > 0 && field.elements.every(isUnknown)));
}

/** The sections of which the old card showed something, and the new one leaves everything to run time. */
export function findHiddenSections(old: CardVersion, current: CardVersion): { name: string; at: Located }[] {
  const { card, source } = current;
  if (!source.unknowns?.all.length) return [];
  const known = new KnownValues(card.root.node, source.unknowns);
  return SECTIONS.flatMap((section) => {
    const { name, fields, countIn, isRestrictive } = section;
    const restriction = isRestrictive && !unknownFieldIn(old, section) && unknownFieldIn(current, section);
    if (restriction) return { name, at: restriction };
    if (countIn(card) > 0 || countIn(old.card) === 0) return [];
    // A field that is written out says more than one that an open card may still get.
    const written = fields.filter((field) => card.root.member(field));
    const doubtful = (written.length > 0 ? written : fields).find((field) => !known.knows(`/${field}/*`));
    return doubtful === undefined ? [] : { name, at: card.root.member(doubtful) ?? card.root.node };
  });
}
