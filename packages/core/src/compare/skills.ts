import type { Skill } from "../model/card.ts";
import type { ComparisonContext } from "./context.ts";
import { compareDetails, fieldsBesides } from "./details.ts";
import { pairByContent } from "./pair-up.ts";
import { idOf, labelOf, nameOf } from "./skill-names.ts";

/** `successor` is the skill that has the old one's name under another id. */
function reportRemoval(
  { after, report }: ComparisonContext,
  ids: Set<string | undefined>,
  old: Skill,
  successor?: Skill,
): void {
  const common = {
    data: { id: labelOf(old), current: successor ? labelOf(successor) : "" },
    at: old.entity.node,
    near: successor?.id ?? after.root.field("skills") ?? after.root.node,
  };
  if (idOf(old) !== undefined && ids.has(idOf(old))) {
    const message = `Several skills had the id "{{id}}", and one no longer does. Check by hand which one callers used.`;
    report({ id: "effect-unknown", message, ...common });
  } else if (successor) {
    const message = `Skill "{{id}}" is now "{{current}}". Callers that know it by the old id will no longer find it.`;
    report({ id: "skill-removed", message, ...common });
  } else {
    const message = `Skill "{{id}}" was removed. Callers that rely on it will no longer find it.`;
    report({ id: "skill-removed", message, ...common });
  }
}

/** Pairs skills that have neither an id nor a name by their order. */
const asNameless = (skill: Skill): string | undefined =>
  (idOf(skill) ?? nameOf(skill)) === undefined ? "" : undefined;

/** Reports the skills that came and went, and gives those that both cards have. */
export function compareSkills(context: ComparisonContext): [Skill, Skill][] {
  const { before, after, report } = context;
  const contentOf = ({ entity }: Skill) => entity.node.value;
  const { pairs, removed, added } = pairByContent(before.skills, after.skills, contentOf, idOf, nameOf, asNameless);
  const ids = new Set(after.skills.map(idOf));
  for (const skill of removed) reportRemoval(context, ids, skill);
  for (const skill of added) {
    const data = { id: labelOf(skill) };
    report({ id: "skill-added", message: `Skill "{{id}}" was added.`, data, at: skill.entity.node });
  }

  const details = fieldsBesides("skill", ["inputModes", "outputModes", "securityRequirements"]);
  const survivors: [Skill, Skill][] = [];
  for (const [old, current] of pairs) {
    const oldId = idOf(old);
    if (oldId !== undefined && oldId !== idOf(current)) {
      reportRemoval(context, ids, old, current);
      continue;
    }
    compareDetails(context, `skill "${labelOf(current)}"`, [old.entity, current.entity], details);
    survivors.push([old, current]);
  }
  return survivors;
}
