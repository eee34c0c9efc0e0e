import type { RequirementList } from "../../model/requirements.ts";
import { ANONYMOUS, type Alternative } from "./alternatives.ts";
import type { AlternativeIndex } from "./alternative-index.ts";

/** Who may call the agent, or one skill, according to one of the two cards. */
export interface Policy {
  list: RequirementList | undefined;
  index: AlternativeIndex;
  /** For a skill: the card's policy, which a caller must meet too. */
  card?: Policy;
}

/** What a caller holds: one alternative of a list, and for a skill's list one of the card's too. */
export interface Caller {
  own: Alternative;
  inherited: Alternative;
}

export const isAnonymous = ({ own, inherited }: Caller): boolean =>
  own.conditions.size + inherited.conditions.size === 0;

/** True of a skill that accepts every caller whom its card accepts. */
function addsNothingToCard({ index, card }: Policy): boolean {
  return card?.index.alternatives.every((one) => index.accepts(one)) === true;
}

/** Callers whom `from` accepts and `to` refuses: at most one for each alternative of `from`. */
export function findRefused(from: Policy, to: Policy): Caller[] {
  const callers = from.index.alternatives.flatMap((own) => {
    if (to.index.has(own) || to.index.accepts(own)) return [];
    const failing = from.card ? from.card.index.alternatives.find((one) => !to.index.accepts(own, one)) : ANONYMOUS;
    return failing ? [{ own, inherited: failing }] : [];
  });
  return callers.length > 0 && addsNothingToCard(to) ? [] : callers;
}
