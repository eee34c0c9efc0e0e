import { addMember, copyOf, set, type Edit } from "../../edit/edits.ts";
import type { Card } from "../../model/card.ts";
import { Entity } from "../../model/entity.ts";
import type { Scheme } from "../../model/schemes.ts";
import { fitsField } from "../../model/shape.ts";
import { API_KEY_LOCATIONS } from "../../spec/fields.ts";
import { SCHEME_TYPES, type SchemeType } from "../../spec/scheme-types.ts";
import { VENDOR_KEY, vocabularyOf } from "../../spec/vocabulary.ts";

/** `"scheme": "oauth2"` names a kind of scheme, and no HTTP one. */
const HTTP_SCHEME = /^(?:basic|bearer|digest|dpop|negotiate)$/i;

/** The one kind of scheme that has all of these fields: `{ "scheme": "Bearer" }` can only be HTTP authentication. */
export function onlyPossibleType({ entity }: Scheme): SchemeType | undefined {
  const keys = Object.keys(entity.node.value).filter((key) => key.toLowerCase() !== "description");
  const [type, other] = SCHEME_TYPES.filter(({ kind }) => keys.some((key) => vocabularyOf(kind).fieldFor(key)));
  if (!type || other) return undefined;
  const scheme = new Entity(entity.node, "httpScheme").text("scheme");
  return scheme && !HTTP_SCHEME.test(scheme.value) ? undefined : type;
}

/** An unknown key may say that the scheme is of another kind, and clients refuse a malformed scheme that they can read. */
function isWellFormed(card: Card, body: Entity): boolean {
  const { node, vocabulary } = body;
  const location = body.member("location") ?? body.member("in");
  const flows = body.member("flows")?.members;
  return (
    node.members.every((member) => {
      const name = body.nameOf(member);
      return name === undefined ? VENDOR_KEY.test(member.name) : fitsField(card, member, { owner: body, name });
    }) &&
    vocabulary.fields.every(
      ({ name, isRequired }) => !isRequired || (name === "location" ? location : body.member(name)),
    ) &&
    (!location || API_KEY_LOCATIONS.some((known) => known === location.value)) &&
    (!flows || (flows.length === 1 && flows.every(({ name }) => vocabularyOf("flows").fieldFor(name))))
  );
}

/** States a scheme's kind. A card in the v0.3 layout gets a `type`, which then migrates with the rest of its security. */
export function stateType(
  card: Card,
  { entity: { node } }: Scheme,
  type: SchemeType,
): { edits: Edit[]; isSafe: boolean } {
  const isOldLayout = card.target !== "1.0" || card.oldInterfaces.length > 0 || card.securities.some(({ old }) => old);
  const own = node.members.filter(({ name }) => VENDOR_KEY.test(name));
  const fields = node.members.filter(({ name }) => !VENDOR_KEY.test(name));
  const nullType = node.member("type");
  const addType = nullType ? set(nullType, type.name) : addMember(node, "type", type.name);
  return {
    edits: [isOldLayout ? addType : set(node, { [type.wrapper]: copyOf(fields), ...copyOf(own) })],
    isSafe: isWellFormed(card, new Entity(node, type.kind)),
  };
}
