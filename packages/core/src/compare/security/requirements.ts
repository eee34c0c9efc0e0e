import type { Located } from "../../json/located.ts";
import type { Skill } from "../../model/card.ts";
import { effectiveList, type Security } from "../../model/requirements.ts";
import type { CardLayout } from "../../spec/versions.ts";
import { siteOf, type ComparisonContext } from "../context.ts";
import { describeSkills } from "../skill-names.ts";
import { fingerprintAsSet } from "../values.ts";
import { AlternativeReader, ConditionIds } from "./alternatives.ts";
import { AlternativeIndex } from "./alternative-index.ts";
import { findRefused, isAnonymous, type Caller, type Policy } from "./policy.ts";
import { IdenticalSchemes } from "./identical-schemes.ts";
import { LossExplainer, type ListDifference } from "./losses.ts";
import { describeAlternative } from "./wording.ts";

function explainGains(gained: Caller[]): ListDifference[] {
  if (gained.some(isAnonymous)) {
    const message = "{{subject}} now takes anonymous calls. Check that it is meant to be open to anyone.";
    return [{ id: "authentication-dropped", message }];
  }
  return gained.map(({ own }) => ({
    id: "requirement-loosened",
    message: "{{subject}} now accepts {{held}}.",
    data: { held: describeAlternative(own) || "the agent's credentials alone" },
    ...(own.node && { at: own.node, near: own.node }),
  }));
}

function explainMalformed({ list: old }: Policy, { list: current }: Policy): ListDifference | undefined {
  const side = current?.isReadable === false ? "new" : old?.isReadable === false && "old";
  if (!side || fingerprintAsSet(old?.node) === fingerprintAsSet(current?.node)) return undefined;
  const message = `{{subject}} has other requirements, and the {{side}} ones are malformed. Check by hand who can still call.`;
  return { id: "effect-unknown", message, data: { side } };
}

/**
 * Compares who may call the agent and each skill, as the clients of one layout read it. A skill is reported only for
 * what its own list changes. Gives the names of the schemes that it reported as redefined.
 */
export function compareRequirements(
  context: ComparisonContext,
  skills: [Skill, Skill][],
  layout: CardLayout,
): ReadonlySet<string> {
  const { before, after, budget, report } = context;
  const ids = new ConditionIds();
  const oldReader = new AlternativeReader(before, layout, ids, budget);
  const reader = new AlternativeReader(after, layout, ids, budget);
  const explainer = new LossExplainer(context, reader.credentials);
  const identicalSchemes = new IdenticalSchemes(reader.credentials);

  const read = (from: AlternativeReader, security: Security, card?: Policy): Policy => {
    const list = effectiveList(security, layout);
    return { list, index: new AlternativeIndex(from.read(list?.requirements ?? []), budget), card };
  };
  const explain = (old: Policy, current: Policy): Iterable<ListDifference> => {
    const malformed = explainMalformed(old, current);
    if (malformed) return [malformed];
    const lost = findRefused(old, current);
    if (lost.length > 0) return explainer.explain(lost, old.index, current.index);
    return [...identicalSchemes.explain(old, current), ...explainGains(findRefused(current, old))];
  };
  const compare = (subject: string, owner: Located, old: Policy, current: Policy) => {
    const site = siteOf(old.list?.node, current.list?.node, owner);
    for (const difference of explain(old, current)) {
      report({ ...site, ...difference, data: { subject, ...difference.data } });
    }
  };

  const [oldCard, card] = [read(oldReader, before.security), read(reader, after.security)];
  compare("The agent", after.root.node, oldCard, card);
  for (const [oldSkill, skill] of skills) {
    const [old, current] = [read(oldReader, oldSkill.security, oldCard), read(reader, skill.security, card)];
    compare(describeSkills([skill]), skill.entity.node, old, current);
  }
  return explainer.redefined;
}
