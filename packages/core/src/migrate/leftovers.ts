// v0.3 fields that a v1.0 card can hold without harm to any client. They get a warning, where others get an error.
import type { Located } from "../json/located.ts";
import { isEmpty } from "../json/value.ts";
import type { Card } from "../model/card.ts";
import { normalBinding } from "../spec/bindings.ts";
import { endpointFieldsOf } from "./endpoint-fields.ts";

/** A `preferredTransport` that only repeats the first interface's binding, as the Java SDK 1.x serves it. */
export function findRedundantTransport(card: Card): Located | undefined {
  const preferred = card.root.text("preferredTransport");
  if (!preferred || card.target !== "1.0" || endpointFieldsOf(card).length > 1) return undefined;
  return card.interfaces[0]?.binding === normalBinding(preferred.value) ? preferred : undefined;
}

/** Each `"security": []` of a card that has no other v0.3 security or endpoint to migrate it with. */
export function findEmptySecurity({ target, interfaces, oldInterfaces, schemes, securities }: Card): Located[] {
  const lists = securities.flatMap(({ old }) => old?.node ?? []);
  const isV1Card = target === "1.0" && interfaces.length > 0 && oldInterfaces.length === 0;
  const asksNothing = securities.every(({ old, current }) => !old || !current?.requirements.length);
  const isAlone = isV1Card && asksNothing && schemes.every(({ typeField }) => !typeField);
  return isAlone && lists.every((list) => list.isList() && isEmpty(list.value)) ? lists : [];
}
