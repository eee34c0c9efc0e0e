import { FIELDS, type FieldType, type Kind } from "../spec/fields.ts";
import { OLD_FIELDS } from "../spec/old-fields.ts";
import { SCHEME_TYPES } from "../spec/scheme-types.ts";
import { fold } from "../text/words.ts";
import { memoize } from "../util/memoize.ts";

type FieldTable = Record<string, { type?: FieldType }>;
const OLD_TABLES: Partial<Record<Kind, FieldTable>> = OLD_FIELDS;

/** The fields that an object has in any version of A2A. A v0.3 scheme holds those of its type directly. */
export const fieldTypesOf = memoize((kind: Kind): ReadonlyMap<string, FieldType | undefined> => {
  const kinds = kind === "scheme" ? [kind, ...SCHEME_TYPES.map((type) => type.kind)] : [kind];
  const tables = kinds.flatMap((each): FieldTable[] => [FIELDS[each], OLD_TABLES[each] ?? {}]);
  if (kind === "scheme") tables.push({ type: { type: "string" } });
  return new Map(tables.flatMap((table) => Object.entries(table).map(([name, { type }]) => [name, type] as const)));
});

const fieldsByFoldedName = memoize(
  (kind: Kind) => new Map([...fieldTypesOf(kind).keys()].map((name) => [fold(name), name])),
);

/** The field that a key means, in any casing. */
export const fieldFor = (key: string, kind: Kind): string | undefined => fieldsByFoldedName(kind).get(fold(key));
