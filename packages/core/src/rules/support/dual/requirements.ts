import { migrationOf } from "../../../migrate/migration.ts";
import { requirementsAgree } from "../../../migrate/requirement-forms.ts";
import { planRestoration } from "../../../migrate/restoration.ts";
import { impliedSplits } from "../../../migrate/security.ts";
import type { Card } from "../../../model/card.ts";
import type { RequirementList, Security } from "../../../model/requirements.ts";
import { fromPlan } from "../report-plan.ts";
import type { DualContext } from "./context.ts";

const subject = "These requirements are";

function disagree(card: Card, old: RequirementList, current: RequirementList): boolean {
  const declared = card.root.field("securitySchemes");
  const requiredSchemes = [...old.requirements, ...current.requirements].flatMap(
    (requirement) => requirement.requiredSchemes,
  );
  // `no-undefined-scheme` owns a name that is misspelled in one half.
  return (
    requiredSchemes.every(({ name }) => declared?.member(name)) && !requirementsAgree(old, current, impliedSplits(card))
  );
}

export function checkRequirements(context: DualContext, { current, old }: Security): void {
  const { card, report } = context;
  if (old?.isReadable === false || current?.isReadable === false) return;
  if (old?.requirements.length && !current?.requirements.length) {
    const problem = fromPlan(migrationOf(context).security, `Add "securityRequirements"`, { subject });
    report({ messageId: "noNewHalf", at: old.node, mark: "key", ...problem });
  } else if (current?.requirements.length && !old) {
    const problem = fromPlan(planRestoration(card), `Add "security"`, { subject });
    report({ messageId: "noOldHalf", at: current.node, mark: "key", ...problem });
  } else if (old && current && disagree(card, old, current)) {
    const data = { key: old.node.name, counterpart: current.node.name };
    report({ messageId: "disagree", data, at: old.node, mark: "key" });
  }
}
