import { fieldsIn } from "../../code/own-type.ts";
import type { ListValue, Member, ObjectValue, UnknownValue, Value } from "../../code/values.ts";
import { placeAt } from "../names/module.ts";
import { nameOf } from "../syntax/nodes.ts";
import type { Uses } from "../uses/uses.ts";

export const asUnknown = ({ place }: Value): UnknownValue => ({ kind: "unknown", place });

/** A member that something else may replace. One that is written as `undefined` may be anything then, or absent. */
export const asReplaceable = (member: Member): Member[] =>
  member.value ? [{ ...member, value: asUnknown(member.value), ranges: undefined }] : [];

/** A list of strings that is read may steer other code, as in `card.defaultInputModes.includes(type)`. */
function asRead(member: Member): Member {
  const { value } = member;
  const holdsText = value?.kind === "list" && value.elements.some((element) => element.value.kind === "scalar");
  return { ...member, isRead: true, value: holdsText ? { ...value, isShared: () => true } : value };
}

function withWrites(object: ObjectValue, { writes, reads }: Uses): ObjectValue {
  const members = new Map(
    object.members.map((member) => [member.key, reads.has(member.key) ? asRead(member) : member]),
  );
  let { isOpen } = object;
  for (const { module, node } of writes) {
    const key = nameOf(node) ?? "";
    const write = module.parentOf(node);
    if (write?.type === "AssignmentExpression") {
      const keyPlace = members.get(key)?.keyPlace ?? placeAt({ module, node: node.property });
      members.set(key, { key, keyPlace, value: { kind: "unknown", place: placeAt({ module, node: write.right }) } });
    } else {
      members.delete(key);
      isOpen = true;
    }
  }
  return { ...object, members: [...members.values()], isOpen };
}

/** An empty container that other files can reach is most likely there for them to fill. */
const isForOthers = (entries: readonly unknown[], uses: Uses): boolean =>
  entries.length === 0 && uses.isPublic === true;

/** What is still known of a list or an object once the code that uses it has run. */
export function afterUses(value: ListValue | ObjectValue, uses: Uses): Value {
  if (uses.escapes) return asUnknown(value);
  if (value.kind === "list")
    return uses.grows || isForOthers(value.elements, uses) ? { ...value, isOpen: true } : value;
  return withWrites(isForOthers(value.members, uses) ? { ...value, isOpen: true } : value, uses);
}

/** A card that escapes stays a card, so that the report can say that it was not checked. */
export function cardAfterUses(card: ObjectValue, uses: Uses): ObjectValue {
  if (!uses.escapes) return withWrites(card, uses);
  return { ...card, members: fieldsIn(card, "card").flatMap(asReplaceable), isOpen: true, brackets: undefined };
}
