import { addMember, put, remove, rename, set, type Edit } from "../edit/edits.ts";
import type { Located } from "../json/located.ts";
import { isEmpty } from "../json/value.ts";
import { oncePerCard, type Card } from "../model/card.ts";
import { findMisplacedFlow } from "../model/misplaced-flow.ts";
import type { RequirementList, Security } from "../model/requirements.ts";
import type { SchemeDefinition, Scheme } from "../model/schemes.ts";
import { combine, type Plan } from "./plan.ts";
import {
  findDoubtfulScheme,
  namesSplitScheme,
  requirementsAgree,
  rewriteRequirement,
  v1FormsOf,
} from "./requirement-forms.ts";
import { bodyOf, contentOf, counterpartOf, findDisagreement, knownContentOf } from "./scheme-forms.ts";
import { findSplitObstacle, splitsOf, type FlowScheme, type Splits } from "./splits.ts";

/** Each scheme's `type` and each `security`: what makes a card's security that of v0.3. */
export function oldSecurityFieldsOf({ schemes, securities }: Card): Located[] {
  const fields = [...schemes.map(({ typeField }) => typeField), ...securities.map(({ old }) => old?.node)];
  return fields.filter((field) => field !== undefined);
}

const isOnlyFlat = ({ wrapped }: Scheme): boolean => wrapped.length === 0;
const unknownType = ({ name }: Scheme): Plan => ({ obstacle: `the "type" of scheme "${name}" is none that A2A has` });

/** How each v0.3 scheme with several flows is split, even one that already has its v1.0 half. */
export const impliedSplits = oncePerCard((card) => splitsOf(card.schemes, ({ flat }) => flat?.flows));
const pendingSplits = (card: Card): Splits => splitsOf(card.schemes.filter(isOnlyFlat), ({ flat }) => flat?.flows);

/** A scheme for each further flow. `isDual` writes it in both layouts. */
function addFlowSchemes(
  { entity: { node } }: Scheme,
  definition: SchemeDefinition,
  parts: FlowScheme[],
  isDual = false,
): Edit[] {
  return parts.map(({ name, flow }) => {
    const body = bodyOf(definition, knownContentOf(definition), "1.0", { flow, keepsStrays: false });
    const flatHalf = isDual && { type: definition.type.name, ...body };
    return addMember(node.parent ?? node, name, { ...flatHalf, [definition.type.wrapper]: body }, node);
  });
}

function rewriteSplitRequirements(list: RequirementList | undefined, splits: Splits): Edit[] {
  const affected = list?.requirements.filter((requirement) => namesSplitScheme(requirement, splits)) ?? [];
  return affected.flatMap((requirement) => rewriteRequirement(requirement, splits));
}

function dropFlatHalf(card: Card, scheme: Scheme, flat: SchemeDefinition): Plan {
  const [wrapped, second] = scheme.wrapped;
  const body = wrapped?.body;
  if (!wrapped || !body || second || findDisagreement(card, scheme, flat, wrapped)) {
    return { obstacle: `the "type" form and the wrapper of scheme "${scheme.name}" disagree: delete the wrong one` };
  }
  const content = knownContentOf(flat);
  const onlyFlat = content.filter((member) => !isEmpty(member.value) && !counterpartOf(member, flat, wrapped));
  const added = Object.entries(bodyOf(flat, onlyFlat, "1.0")).map(([key, value]) => put(body, key, value));
  return { fix: [...[flat.member, ...content].map(remove), ...added] };
}

function moveScheme(card: Card, scheme: Scheme, splits: Splits): Plan {
  const { flat, typeField, entity } = scheme;
  if (!flat) return typeField ? unknownType(scheme) : {};
  if (!isOnlyFlat(scheme)) return dropFlatHalf(card, scheme, flat);
  const [first, ...further] = splits.get(scheme.name) ?? [];
  const content = contentOf(flat).filter(({ name, value }) => value !== null || !entity.vocabulary.fieldFor(name));
  const body = bodyOf(flat, content, "1.0", first && { flow: first.flow, keepsStrays: true });
  return { fix: [set(entity.node, { [flat.type.wrapper]: body }), ...addFlowSchemes(scheme, flat, further)] };
}

function findListObstacle({ owner, current, old }: Security): string | undefined {
  const unreadable = [old, current].find((list) => list && !list.isReadable);
  if (unreadable) return `the requirements at ${unreadable.node.pointer} cannot be read`;
  const doubtful = old?.requirements.map(findDoubtfulScheme).find((required) => required !== undefined);
  if (doubtful) return `"${doubtful.name}" in a requirement is no declared scheme: declare it, or remove it`;
  const respelled = ["security", "securityRequirements"].find((name) => owner.isRespelled(name));
  return respelled && `"${respelled}" is there under two spellings`;
}

function moveRequirements(security: Security, pending: Splits, implied: Splits): Plan {
  const { owner, current, old } = security;
  if (!old) return { fix: rewriteSplitRequirements(current, pending) };
  const obstacle = findListObstacle(security);
  if (obstacle !== undefined) return { obstacle };

  if (current && !isEmpty(current.node.value)) {
    if (requirementsAgree(old, current, implied)) {
      return { fix: [remove(old.node), ...rewriteSplitRequirements(current, pending)] };
    }
    return {
      obstacle: `the requirements at ${old.node.pointer} and ${current.node.pointer} disagree: delete the wrong ones`,
      suggestions: [
        { description: `Keep "securityRequirements".`, edits: [remove(old.node)] },
        { description: `Keep "security".`, edits: [remove(current.node)] },
      ],
    };
  }
  const unset = owner.member("securityRequirements");
  const rewritten = old.requirements
    .filter((requirement) => requirement.unwrapped.length > 0 || namesSplitScheme(requirement, pending))
    .flatMap((requirement) => rewriteRequirement(requirement, pending));
  return { fix: [rename(old.node, "securityRequirements"), ...rewritten, ...(unset ? [remove(unset)] : [])] };
}

/**
 * Replaces flat schemes with wrapped ones, and `security` with `securityRequirements`. Security changes as a whole or
 * not at all: half of it could admit callers that the card kept out.
 */
export function planSecurityMove(card: Card): Plan {
  const pending = pendingSplits(card);
  const obstacle = findSplitObstacle(card, pending);
  if (obstacle !== undefined) return { obstacle };
  const implied = impliedSplits(card);
  return combine([
    ...card.schemes.map((scheme) => moveScheme(card, scheme, pending)),
    ...card.securities.map((security) => moveRequirements(security, pending, implied)),
  ]);
}

function copyScheme(scheme: Scheme, splits: Splits): Plan {
  const { flat, typeField, entity } = scheme;
  if (!typeField || !isOnlyFlat(scheme)) return {};
  if (!flat) return unknownType(scheme);
  if (findMisplacedFlow(flat)) return { obstacle: `the flow of scheme "${scheme.name}" must go under "flows" first` };
  const [first, ...further] = splits.get(scheme.name) ?? [];
  const body = bodyOf(flat, knownContentOf(flat), "1.0", first && { flow: first.flow, keepsStrays: false });
  return { fix: [put(entity, flat.type.wrapper, body), ...addFlowSchemes(scheme, flat, further, true)] };
}

function copyRequirements(security: Security, splits: Splits): Plan {
  const { owner, current, old } = security;
  if (!old?.requirements.length || (current && !isEmpty(current.node.value))) {
    return { fix: rewriteSplitRequirements(current, splits) };
  }
  const obstacle = findListObstacle(security);
  if (obstacle !== undefined) return { obstacle };
  const list = old.requirements.flatMap((requirement) => v1FormsOf(requirement, splits));
  return { fix: [put(owner, "securityRequirements", list, old.node)] };
}

/** Adds the v1.0 form of each scheme and requirement list that lacks it, and keeps the v0.3 form. */
export const planSecurityCopy = oncePerCard((card): Plan => {
  const splits = pendingSplits(card);
  const obstacle = findSplitObstacle(card, splits);
  if (obstacle !== undefined) return { obstacle };
  return combine([
    ...card.schemes.map((scheme) => copyScheme(scheme, splits)),
    ...card.securities.map((security) => copyRequirements(security, splits)),
  ]);
});

/** Gives each further flow of a wrapped scheme its own scheme, once no v0.3 security is left. */
export function planFlowSplit(card: Card): Plan {
  if (oldSecurityFieldsOf(card).length > 0) return {};
  const splits = splitsOf(card.schemes, ({ definition }) => (definition?.form === "wrapped" ? definition.flows : []));
  const obstacle = findSplitObstacle(card, splits);
  if (obstacle !== undefined) return { obstacle };
  const schemeEdits = card.schemes.flatMap((scheme) => {
    const further = splits.get(scheme.name)?.slice(1);
    if (!further || !scheme.definition) return [];
    return [...further.map(({ flow }) => remove(flow.member)), ...addFlowSchemes(scheme, scheme.definition, further)];
  });
  if (schemeEdits.length === 0) return {};
  return {
    fix: [...schemeEdits, ...card.securities.flatMap(({ current }) => rewriteSplitRequirements(current, splits))],
  };
}
