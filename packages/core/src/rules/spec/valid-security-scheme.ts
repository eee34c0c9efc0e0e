import { defineRule, type CardContext } from "../../contract/rule.ts";
import { addMember, copyOf, remove, rename, set, suggest, type Edit } from "../../edit/edits.ts";
import type { Located } from "../../json/located.ts";
import { isSameJson } from "../../json/value.ts";
import { planFlowSplit } from "../../migrate/security.ts";
import { oncePerCard } from "../../model/card.ts";
import type { Entity } from "../../model/entity.ts";
import { findMisnamedKey } from "../../model/misnamed-keys.ts";
import { findMisplacedFlow, type MisplacedFlow } from "../../model/misplaced-flow.ts";
import { definitionsOf, keyLocationOf, type SchemeDefinition, type Scheme } from "../../model/schemes.ts";
import { API_KEY_LOCATIONS, FIELDS } from "../../spec/fields.ts";
import { SCHEME_TYPES } from "../../spec/scheme-types.ts";
import { quotedList } from "../../text/words.ts";
import { BEARER, securedBy } from "../support/examples.ts";
import { fromPlan } from "../support/report-plan.ts";
import { onlyPossibleType, stateType } from "../support/unwrapped-scheme.ts";

const choices = (names: string[]) => quotedList(names, "or");

const messages = {
  noWrapper: `Scheme "{{name}}" does not say what kind it is, so clients read it as empty. Wrap its fields in ${choices(SCHEME_TYPES.map(({ wrapper }) => wrapper))}. For example, { "httpAuthSecurityScheme": { "scheme": "Bearer" } }.`,
  unstatedType: `Scheme "{{name}}" does not say what kind it is, so clients read it as empty. {{remedy}}`,
  badType: `Scheme "{{name}}" has no "type" that v0.3 clients know. Use ${choices(SCHEME_TYPES.map(({ name }) => name))}.`,
  severalWrappers: `Scheme "{{name}}" is of {{count}} kinds at once, and clients refuse it or pick one. Declare a scheme for each.`,
  shortWrapper: `The wrapper "{{key}}" must be called "{{right}}". Clients do not know this name, and read the scheme as empty.`,
  nearMiss: `Clients do not know "{{key}}", so they cannot use scheme "{{name}}". Did you mean "{{right}}"?`,
  caseForm: `"{{key}}" with "$case" is how the JavaScript SDK holds a card in memory, and clients read it as empty. In code, keep the typed card and publish AgentCard.toJSON(card). In a JSON file, write "{{right}}" with the value instead.`,
  inForLocation: `In v1.0 an API key's "in" is called "location". Clients do not learn where to send the key, or refuse the card.`,
  inBesideLocation: `"in" is the v0.3 name of "location", which has another value here. Keep the right one under "location".`,
  badLocation: `An API key cannot go in "{{location}}". Use ${choices(API_KEY_LOCATIONS)}.`,
  noFlow: `Scheme "{{name}}" has no OAuth flow, so clients cannot get a token. Add ${choices(Object.keys(FIELDS.flows).slice(0, 3))}.`,
  misplacedFlow: `Clients do not look for {{keys}} here, so scheme "{{name}}" gives them no token. A flow belongs under "flows", as in "flows": { "{{flow}}": { … } }.`,
  severalFlows: `Scheme "{{name}}" has {{count}} OAuth flows where v1.0 allows one, and the Python, Go and Java clients refuse the card. {{remedy}}.`,
};

type SchemeContext = CardContext<keyof typeof messages>;

const flowSplitOf = oncePerCard(planFlowSplit);

/** Replaces `{ "$case": …, "value": … }` with its value, where that loses nothing. */
function unwrapCase(member: Located, right: string, isOnlyOne: boolean): Edit[] | undefined {
  const value = member.member("value");
  const isPlain = value?.isObject() && member.members.length === 2 && !member.parent?.member(right);
  return isOnlyOne && isPlain ? [rename(member, right), set(member, value)] : undefined;
}

/** Reports the misspelled key that leaves a scheme without a wrapper, or `flows` without a flow. */
function reportNearMiss(report: SchemeContext["report"], name: string, union: Entity | undefined): boolean {
  const unset = union?.vocabulary.fields.map((field) => field.name).filter((field) => !union.member(field)) ?? [];
  const misnamedKey = union && findMisnamedKey(union, unset);
  if (!misnamedKey?.member.isObject()) return false;
  const { member, meant } = misnamedKey;
  const suggestions = [suggest(`Rename it to "${meant}".`, rename(member, meant))];
  report({
    messageId: "nearMiss",
    data: { name, key: member.name, right: meant },
    at: member,
    mark: "key",
    suggestions,
  });
  return true;
}

function reportUnstatedType({ card, report }: SchemeContext, scheme: Scheme): void {
  const { name, entity } = scheme;
  const place = { at: entity.node, mark: "key" } as const;
  const type = onlyPossibleType(scheme);
  if (type) {
    const { edits, isSafe } = stateType(card, scheme, type);
    const remedy = card.target === "0.3" ? `Add "type": "${type.name}".` : `Wrap its fields in "${type.wrapper}".`;
    const repair = isSafe
      ? { fix: edits }
      : { suggestions: [suggest(`Make it a scheme of the kind "${type.name}".`, ...edits)] };
    report({ ...place, messageId: "unstatedType", data: { name, remedy }, ...repair });
  } else if (card.target === "0.3") report({ ...place, messageId: "badType", data: { name } });
  else if (!reportNearMiss(report, name, entity)) report({ ...place, messageId: "noWrapper", data: { name } });
}

function checkKind(context: SchemeContext, scheme: Scheme): void {
  const { card, report } = context;
  const { name, entity, wrapped, typeField, flat } = scheme;
  const place = { at: entity.node, mark: "key" } as const;
  if (typeField && card.target !== "1.0" && typeField.value !== flat?.type.name) {
    report({ messageId: "badType", data: { name }, at: typeField, fix: flat && [set(typeField, flat.type.name)] });
  }
  const [first, second] = wrapped;
  if (second) report({ ...place, messageId: "severalWrappers", data: { name, count: wrapped.length } });
  else if (first && first.form !== "wrapped") checkWrapperName(report, first);
  else if (!first && !typeField) reportUnstatedType(context, scheme);
}

function checkWrapperName(report: SchemeContext["report"], { form, member, type }: SchemeDefinition): void {
  const problem = { at: member, mark: "key", data: { key: member.name, right: type.wrapper } } as const;
  if (form === "case") report({ ...problem, messageId: "caseForm", fix: unwrapCase(member, type.wrapper, true) });
  else {
    const isFree = !member.parent?.member(type.wrapper);
    report({ ...problem, messageId: "shortWrapper", fix: isFree ? [rename(member, type.wrapper)] : undefined });
  }
}

function checkApiKey({ report }: SchemeContext, definition: SchemeDefinition): void {
  const { body, form } = definition;
  const old = form === "flat" ? undefined : body?.field("in");
  if (old) {
    const location = body?.member("location");
    const place = { at: old, mark: "key" } as const;
    if (!location) report({ ...place, messageId: "inForLocation", fix: [rename(old, "location")] });
    else if (isSameJson(location.value, old.value))
      report({ ...place, messageId: "inForLocation", fix: [remove(old)] });
    else report({ ...place, messageId: "inBesideLocation" });
  }
  const at = keyLocationOf(definition);
  if (!at || API_KEY_LOCATIONS.includes(at.value)) return;
  const right = API_KEY_LOCATIONS.find((location) => location === at.value.toLowerCase());
  report({ messageId: "badLocation", data: { location: at.value }, at, fix: right ? [set(at, right)] : undefined });
}

function reportMisplacedFlow({ report }: SchemeContext, { name }: Scheme, misplaced: MisplacedFlow): void {
  const { holder, members, likelyFlow, isInFlows } = misplaced;
  const flows = likelyFlow === undefined ? copyOf(members) : { [likelyFlow]: copyOf(members) };
  const [flow = ""] = Object.keys(flows);
  const move = isInFlows ? addMember(holder, flow, copyOf(members)) : addMember(holder, "flows", flows);
  report({
    messageId: "misplacedFlow",
    data: { name, flow, keys: quotedList(members.map((member) => member.name)) },
    at: members[0],
    mark: "key",
    suggestions: [suggest(`Move it to "flows.${flow}".`, ...members.map(remove), move)],
  });
}

function checkFlows(context: SchemeContext, scheme: Scheme, definition: SchemeDefinition): void {
  const { card, report } = context;
  const { name, wrapped } = scheme;
  const { body, form, flows } = definition;
  const misplaced = findMisplacedFlow(definition);
  if (misplaced) {
    reportMisplacedFlow(context, scheme, misplaced);
    return;
  }
  const at = body?.field("flows");
  if (!at?.isObject()) return;
  // v0.3 has no device flow, so the old half of such a scheme has none to list.
  const mayBeEmpty = form === "flat" && wrapped[0]?.flows[0]?.name === "deviceCode";
  if (flows.length === 0 && !mayBeEmpty && !reportNearMiss(report, name, body?.child("flows", "flows"))) {
    report({ messageId: "noFlow", data: { name }, at, mark: "key" });
  }
  if (flows.length > 1 && form !== "flat") {
    const plan = form === "wrapped" ? flowSplitOf(card) : {};
    const data = { name, count: flows.length };
    report({ messageId: "severalFlows", at, mark: "key", ...fromPlan(plan, "Declare a scheme for each flow", data) });
  }
  for (const { member, name: right } of flows.filter(({ isCase }) => isCase)) {
    const fix = unwrapCase(member, right, flows.length === 1);
    report({ messageId: "caseForm", data: { key: member.name, right }, at: member, mark: "key", fix });
  }
}

export const validSecurityScheme = defineRule({
  name: "valid-security-scheme",
  severity: "error",
  summary: "Require each security scheme to have exactly one wrapper, a valid key location and one OAuth flow.",
  why: `A client that cannot read a scheme either refuses the card or calls the agent without credentials.

The fix wraps a scheme whose fields fit one kind only, completes a short wrapper name, unwraps the \`$case\` form that the JavaScript SDK serves, renames \`in\` to \`location\`, and gives each further OAuth flow a scheme of its own, as the [migration](../migrating.md) does.`,
  spec: "4.5",
  repair: "fix",
  messages,
  examples: { bad: securedBy({ http: { scheme: "Bearer" } }), good: securedBy(BEARER) },
  check(context) {
    for (const scheme of context.card.schemes) {
      checkKind(context, scheme);
      for (const definition of definitionsOf(scheme)) {
        if (definition.type.name === "apiKey") checkApiKey(context, definition);
        if (definition.type.name === "oauth2") checkFlows(context, scheme, definition);
      }
    }
  },
});
