// v0.3 fields that a v1.0 card can hold without harm to any client. They get a warning, where others get an error.
import type { Located } from "../json/located.ts";
import { isEmpty } from "../json/value.ts";
import type { Card } from "../model/card.ts";
import { normalBinding } from "../spec/bindings.ts";
import { majorMinor } from "../spec/versions.ts";
import { endpointFieldsOf } from "./endpoint-fields.ts";

/**
 * A top-level `preferredTransport` and `protocolVersion` that only repeat what the interfaces say, in a card with no
 * other v0.3 endpoint field. The Java SDK 1.x serves such a `preferredTransport`.
 */
export function findRedundantFields(card: Card): Located[] {
  const { root, target, interfaces } = card;
  const [first] = interfaces;
  const fields = endpointFieldsOf(card);
  const isRedundant = (field: Located) => {
    if (!first || !field.isString() || root.isRespelled(root.nameOf(field) ?? "")) return false;
    if (root.nameOf(field) === "preferredTransport") return first.binding === normalBinding(field.value);
    const isVersion = root.nameOf(field) === "protocolVersion" && interfaces.every(({ version }) => version);
    return isVersion && first.version === majorMinor(field.value);
  };
  return target === "1.0" && fields.every(isRedundant) ? fields : [];
}

/** Each `"security": []` of a card that has no other v0.3 security or endpoint to migrate it with. */
export function findEmptySecurity({ target, interfaces, oldInterfaces, schemes, securities }: Card): Located[] {
  const lists = securities.flatMap(({ old }) => old?.node ?? []);
  const isV1Card = target === "1.0" && interfaces.length > 0 && oldInterfaces.length === 0;
  const asksNothing = securities.every(({ old, current }) => !old || !current?.requirements.length);
  const isAlone = isV1Card && asksNothing && schemes.every(({ typeField }) => !typeField);
  return isAlone && lists.every((list) => list.isList() && isEmpty(list.value)) ? lists : [];
}
