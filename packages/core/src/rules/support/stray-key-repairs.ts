import type { Problem } from "../../contract/rule.ts";
import { addMember, remove, rename, suggest } from "../../edit/edits.ts";
import type { Located } from "../../json/located.ts";
import { isUri } from "../../model/address.ts";
import { oncePerCard, type Card } from "../../model/card.ts";
import { entityAt } from "../../model/entity.ts";
import { fitsField, strayKeysOf } from "../../model/shape.ts";
import type { FieldSlot, StrayKey } from "../../model/stray-keys.ts";
import { isValidMode } from "../../text/media-type.ts";
import { groupBy } from "../../util/group-by.ts";
import { nounFor } from "./nouns.ts";
import { exampleSentence } from "./sample-values.ts";

/** A required extension locks out the clients that lack it, and the Bifrost gateway refuses a repeated one. */
function areOptionalExtensions({ elements }: Located): boolean {
  const uris = new Set<string>();
  for (const extension of elements.map((element) => entityAt(element, "extension"))) {
    const uri = extension?.text("uri")?.value;
    if (uri === undefined || !isUri(uri) || extension?.field("required")?.value) return false;
    uris.add(uri);
  }
  return uris.size === elements.length;
}

function areOpenSkills({ elements }: Located): boolean {
  const skills = elements.map((element) => entityAt(element, "skill"));
  return !skills.some((skill) => skill?.member("security") ?? skill?.member("securityRequirements"));
}

const areModes = ({ elements }: Located): boolean =>
  elements.every((mode) => mode.isString() && isValidMode(mode.value));
const isOff = ({ value }: Located): boolean => value === false;
const anyValue = (): boolean => true;

/**
 * The fields that a fix may move into place, each with a test of the value. A move must not make clients call the
 * agent in another way: `"streaming": true` has had no effect so far, and the server may never have streamed.
 */
const SAFE_TO_MOVE: Partial<Record<string, (value: Located) => boolean>> = {
  skills: areOpenSkills,
  extensions: areOptionalExtensions,
  defaultInputModes: areModes,
  defaultOutputModes: areModes,
  streaming: isOff,
  pushNotifications: isOff,
  provider: anyValue,
  organization: anyValue,
  documentationUrl: anyValue,
  iconUrl: anyValue,
};

const pointerToField = (field: FieldSlot | undefined) => field && `${field.owner.node.pointer}/${field.name}`;
const straysByField = oncePerCard((card) => groupBy(strayKeysOf(card), ({ meant }) => pointerToField(meant)));

function isSafeToMove(card: Card, { entity, member }: StrayKey, meant: FieldSlot): boolean {
  const { owner, name } = meant;
  const isSynonym = !owner.vocabulary.fieldFor(member.name);
  if (isSynonym || straysByField(card).get(pointerToField(meant))?.length !== 1) return false;
  // A field beside a scheme's wrapper completes that scheme. Several flows would make clients refuse it.
  if (entity.kind === "scheme") return name !== "flows" || member.members.length === 1;
  return SAFE_TO_MOVE[name]?.(member) ?? false;
}

/** Where a field belongs, as a message says it. */
export function placeOfField({ entity }: StrayKey, { owner }: FieldSlot): string {
  if (entity.kind === "scheme") return "in the scheme's wrapper";
  return owner.kind === "card" ? "at the top level" : `in the ${nounFor(owner)}`;
}

/** How to turn a stray key into the absent field that it was meant as. `remedy` is one or two sentences. */
export function repairStrayKey(
  card: Card,
  stray: StrayKey,
  meant: FieldSlot,
): { remedy: string } & Pick<Problem, "fix" | "suggestions"> {
  const { entity, member } = stray;
  const { owner, name } = meant;
  const isInPlace = owner === entity;
  if (!fitsField(card, member, meant)) {
    const place = isInPlace ? "" : ` ${placeOfField(stray, meant)}`;
    return {
      remedy: `Rewrite it as "${name}"${place}, which has another form.${exampleSentence(card, owner.kind, name)}`,
    };
  }
  if (isInPlace) {
    const remedy = `Rename it to "${name}".`;
    return { remedy, suggestions: [suggest(remedy, rename(member, name))] };
  }
  const remedy = `Move it to "${name}" ${placeOfField(stray, meant)}.`;
  const edits = [remove(member), addMember(owner.node, name, member)];
  return isSafeToMove(card, stray, meant)
    ? { remedy, fix: edits }
    : { remedy, suggestions: [suggest(remedy, ...edits)] };
}
