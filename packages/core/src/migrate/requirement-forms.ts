import { addElement, copyOf, objectOf, set, type Edit, type Fragment } from "../edit/edits.ts";
import type { RequiredScheme, Requirement, RequirementList } from "../model/requirements.ts";
import { VENDOR_KEY } from "../spec/vocabulary.ts";
import { alternativesOf, isTooManyAlternatives, type SplitRequirement, type Splits } from "./splits.ts";

const NO_SPLITS: Splits = new Map();

const scopeListOf = ({ node }: RequiredScheme): Fragment => (node.isList() ? { list: node } : node);

function toV1({ entity, wrapper, unwrapped }: Requirement, alternative: SplitRequirement): Fragment {
  if (alternative.length === 0) return entity.node;
  const moved = new Set([wrapper?.name, ...unwrapped.map(({ name }) => name)]);
  return {
    schemes: objectOf(alternative.map(({ name, required }) => [name, scopeListOf(required)])),
    ...copyOf(entity.node.members.filter(({ name }) => !moved.has(name))),
  };
}

/** A readable requirement in the v1.0 form: several, where it names a scheme that is split. */
export function v1FormsOf(requirement: Requirement, splits = NO_SPLITS): Fragment[] {
  return alternativesOf(requirement, splits).map((alternative) => toV1(requirement, alternative));
}

export function v03FormOf({ requiredSchemes }: Requirement): Fragment {
  return objectOf(requiredSchemes.map(({ name, list }) => [name, list ?? []]));
}

/** A key that reads as a scheme and more likely is the user's own, as `x-roles` in `{ "login": [], "x-roles": ["admin"] }`. */
export const findDoubtfulScheme = ({ unwrapped }: Requirement): RequiredScheme | undefined =>
  unwrapped.find(({ name, isDeclared }) => !isDeclared && (VENDOR_KEY.test(name) || /^(?:scope|role)s?$/i.test(name)));

export const namesSplitScheme = ({ requiredSchemes }: Requirement, splits: Splits): boolean =>
  requiredSchemes.some(({ name }) => splits.has(name));

/** Rewrites a readable requirement where it stands. */
export function rewriteRequirement(requirement: Requirement, splits = NO_SPLITS): Edit[] {
  const { node } = requirement.entity;
  const list = node.parent ?? node;
  return v1FormsOf(requirement, splits).map((form, index) =>
    index === 0 ? set(node, form) : addElement(list, form, node),
  );
}

function meaningOf({ requirements }: RequirementList, splits: Splits): Set<string> {
  const describe = (alternative: SplitRequirement) =>
    alternative.map(({ name, required }) =>
      JSON.stringify([name, [...new Set(required.scopes.map(({ value }) => value))].sort()]),
    );
  const alternatives = requirements.flatMap((requirement) =>
    alternativesOf(requirement, isTooManyAlternatives(requirement, splits) ? NO_SPLITS : splits),
  );
  return new Set(alternatives.map((alternative) => describe(alternative).sort().join()));
}

/** Whether the two layouts ask the same of callers, in any order, before or after the old one's schemes are split. */
export function requirementsAgree(old: RequirementList, current: RequirementList, splits: Splits): boolean {
  const currentMeaning = meaningOf(current, NO_SPLITS);
  return [NO_SPLITS, splits]
    .map((each) => meaningOf(old, each))
    .some((meaning) => meaning.size === currentMeaning.size && [...meaning].every((one) => currentMeaning.has(one)));
}
