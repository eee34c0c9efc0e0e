import type { Located } from "../../../json/located.ts";
import { describeType } from "../../../json/value.ts";
import { migrationOf } from "../../../migrate/migration.ts";
import { planRestoration } from "../../../migrate/restoration.ts";
import { counterpartOf, findDisagreement, knownContentOf } from "../../../migrate/scheme-forms.ts";
import { isBlank } from "../../../model/entity.ts";
import type { SchemeDefinition, Scheme } from "../../../model/schemes.ts";
import { fromPlan } from "../report-plan.ts";
import type { DualContext } from "./context.ts";

const isSet = (member: Located | undefined) => member !== undefined && member.value !== null && !isBlank(member);

/** The v0.3 name of a required field that only the wrapper has. */
function findLacking(flat: SchemeDefinition, { body }: SchemeDefinition): string | undefined {
  return body?.vocabulary.fields
    .filter(({ name, isRequired }) => isRequired && isSet(body.member(name)))
    .map(({ name }) => body.vocabulary.oldNameOf(name) ?? name)
    .find((name) => !isSet(flat.body?.member(name)));
}

function checkHalves(
  { card, report }: DualContext,
  scheme: Scheme,
  flat: SchemeDefinition,
  wrapped: SchemeDefinition,
): void {
  const isOnlyFlatUrl = (member: Located) =>
    flat.body?.vocabulary.fieldFor(member.name)?.type === "url" &&
    isSet(member) &&
    !counterpartOf(member, flat, wrapped);
  const at = findDisagreement(card, scheme, flat, wrapped) ?? knownContentOf(flat).find(isOnlyFlatUrl);
  if (at) {
    // `valid-types` owns two values of different types.
    const other = counterpartOf(at, flat, wrapped) ?? at;
    if (at !== flat.member && describeType(other.value) !== describeType(at.value)) return;
    report({ messageId: "disagree", data: { key: at.name, counterpart: wrapped.member.name }, at });
    return;
  }
  const lacking = findLacking(flat, wrapped);
  if (lacking === undefined) return;
  const data = { subject: `Part of scheme "${scheme.name}" is`, remedy: `Give "${lacking}" a value beside "type"` };
  report({ messageId: "noOldHalf", data, at: flat.member, mark: "key" });
}

export function checkScheme(context: DualContext, scheme: Scheme): void {
  const { card, report } = context;
  const { name, entity, flat, typeField } = scheme;
  const [wrapped] = scheme.wrapped;
  const subject = `Scheme "${name}" is`;
  const place = { at: entity.node, mark: "key" } as const;
  if (flat && wrapped) checkHalves(context, scheme, flat, wrapped);
  else if (flat) {
    const problem = fromPlan(migrationOf(context).security, `Add "${flat.type.wrapper}"`, { subject });
    report({ ...place, messageId: "noNewHalf", ...problem });
  } else if (wrapped && !typeField) {
    const problem = fromPlan(planRestoration(card), `Repeat its fields beside a "type"`, { subject });
    report({ ...place, messageId: "noOldHalf", ...problem });
  }
}
