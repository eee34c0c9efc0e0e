import { isEmpty } from "../json/value.ts";
import type { Card } from "../model/card.ts";
import type { RequiredScheme, Requirement } from "../model/requirements.ts";
import type { OAuthFlow, Scheme } from "../model/schemes.ts";

/** v1.0 allows one flow in a scheme, so each flow gets a scheme of its own: `login`, `login_clientCredentials`. */
export interface FlowScheme {
  name: string;
  flow: OAuthFlow;
}

/** What each scheme with several flows is split into, by its name. */
export type Splits = ReadonlyMap<string, FlowScheme[]>;

/** One of the requirements that a requirement is split into. `name` is the name of the scheme after the split. */
export type SplitRequirement = { name: string; required: RequiredScheme }[];

const MAX_ALTERNATIVES = 64;

/** The flow that keeps the scheme's name comes first: the one that its wrapper already holds, else the first written. */
export function flowSchemesOf(scheme: Scheme, flows: OAuthFlow[]): FlowScheme[] {
  const kept = scheme.wrapped[0]?.flows[0]?.name;
  return flows
    .toSorted((a, b) => Number(b.name === kept) - Number(a.name === kept))
    .map((flow, index) => ({ name: index === 0 ? scheme.name : `${scheme.name}_${flow.name}`, flow }));
}

export function splitsOf(schemes: Scheme[], flowsOf: (scheme: Scheme) => OAuthFlow[] | undefined): Splits {
  const entries = schemes.map((scheme) => [scheme.name, flowSchemesOf(scheme, flowsOf(scheme) ?? [])] as const);
  return new Map(entries.filter(([, parts]) => parts.length > 1));
}

function namesFor(required: RequiredScheme, splits: Splits): string[] {
  const parts = splits.get(required.name);
  if (!parts) return [required.name];
  const listing = parts.filter(({ flow }) => required.scopes.every(({ value }) => flow.scopes?.has(value)));
  return (listing.length > 0 ? listing : parts).map(({ name }) => name);
}

/** A requirement becomes one alternative for each flow that lists its scopes, or for each flow if none does. */
export function alternativesOf({ requiredSchemes }: Requirement, splits: Splits): SplitRequirement[] {
  let alternatives: SplitRequirement[] = [[]];
  for (const required of requiredSchemes) {
    const [name = required.name, ...others] = namesFor(required, splits);
    if (others.length === 0) {
      for (const alternative of alternatives) alternative.push({ name, required });
    } else {
      alternatives = alternatives.flatMap((start) => [name, ...others].map((as) => [...start, { name: as, required }]));
    }
  }
  return alternatives;
}

export function isTooManyAlternatives({ requiredSchemes }: Requirement, splits: Splits): boolean {
  return requiredSchemes.reduce((count, required) => count * namesFor(required, splits).length, 1) > MAX_ALTERNATIVES;
}

/** A flow without a URL, such as `"implicit": {}`, gives no token. */
const isEmptyFlow = ({ body }: OAuthFlow): boolean =>
  !body?.node.members.some((member) => body.vocabulary.fieldFor(member.name)?.type === "url" && !isEmpty(member.value));

/** Why schemes cannot be split. A name counts as taken when only a requirement uses it: defining it would admit callers. */
export function findSplitObstacle(card: Card, splits: Splits): string | undefined {
  if (splits.size === 0) return undefined;
  const empty = [...splits.values()].flat().find(({ flow }) => isEmptyFlow(flow))?.flow;
  if (empty) {
    return `the OAuth flow "${empty.name}" has no URL, and would become a way to log in: fill it in, or remove it`;
  }
  const taken = new Set([
    ...Object.keys(card.root.field("securitySchemes")?.value ?? {}),
    ...card.requiredSchemes.map(({ name }) => name),
  ]);
  for (const { name } of [...splits.values()].flatMap((parts) => parts.slice(1))) {
    if (taken.has(name)) return `each OAuth flow needs a scheme of its own, and the name "${name}" is taken`;
    taken.add(name);
  }
  for (const list of card.securities.flatMap(({ current, old }) => [current, old])) {
    if (list && !list.isReadable) return `the requirements at ${list.node.pointer} cannot be read`;
    if (list?.requirements.some((requirement) => isTooManyAlternatives(requirement, splits))) {
      return `a requirement would become more than ${MAX_ALTERNATIVES} alternatives`;
    }
  }
  return undefined;
}
