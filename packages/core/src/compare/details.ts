import type { Entity } from "../model/entity.ts";
import type { Kind } from "../spec/fields.ts";
import { fieldsOf, type FieldName } from "../spec/vocabulary.ts";
import { quotedList } from "../text/words.ts";
import { siteOf, type ComparisonContext } from "./context.ts";
import { fingerprint, fingerprintAsSet } from "./values.ts";

/** All fields of a kind but the named ones, so that a field added to the table is compared by default. */
export function fieldsBesides<K extends Kind>(kind: K, compared: readonly FieldName<K>[]): string[] {
  return Object.keys(fieldsOf(kind)).filter((name) => !compared.some((other) => other === name));
}

function unknownKeysOf(entity: Entity | undefined): string[] {
  return Object.keys(entity?.node.value ?? {}).filter((key) => !entity?.vocabulary.fieldFor(key));
}

/** Reports, as one change, the named fields and the keys that A2A does not define in which two objects differ. */
export function compareDetails(
  { after, report }: ComparisonContext,
  subject: string,
  [old, current]: [Entity | undefined, Entity | undefined],
  fields: readonly string[],
): void {
  const unknownKeys = new Set([...unknownKeysOf(old), ...unknownKeysOf(current)]);
  const changed = [
    ...fields.filter((name) => fingerprintAsSet(old?.member(name)) !== fingerprintAsSet(current?.member(name))),
    ...[...unknownKeys].filter(
      (key) => fingerprint(old?.member(key)?.value) !== fingerprint(current?.member(key)?.value),
    ),
  ];
  const [first] = changed;
  if (first === undefined) return;
  report({
    id: "details-changed",
    message: "{{fields}} changed in {{subject}}.",
    data: { fields: quotedList(changed), subject },
    ...siteOf(old?.member(first), current?.member(first), (current ?? after.root).node),
  });
}
