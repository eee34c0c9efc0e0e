// Nothing here may ask for less authentication than before, so whatever is not known in full is an obstacle.
import type * as t from "@babel/types";
import { FIELDS, type Field } from "../../../spec/fields.ts";
import { SCHEME_TYPES } from "../../../spec/scheme-types.ts";
import type { Member, ObjectValue, Value } from "../../code/values.ts";
import { memberNamed } from "../cards/sdk-shapes.ts";
import { addDemandedKeys, knownList, knownObject } from "./demanded-keys.ts";
import { Obstacle, type Rewrite } from "./rewrite.ts";

const FLOW_FIELDS = new Map(Object.entries<Field>(FIELDS.flows));
/** `HTTPAuthSecurityScheme` and its siblings, which in 1.x are the types of a scheme's `value`. */
const BODY_TYPE = /\wSecurityScheme\b/;

/** Writes `{ $case: "name", value: … }` around the code that stands at a node. */
const asCase = (name: string, at: t.Node, rewrite: Rewrite) => (inner: string) => {
  const tag = rewrite.quote(name) + (rewrite.widensLiteralsAt(at) ? " as const" : "");
  return rewrite.braces(`$case: ${tag}`, rewrite.entry("value", inner));
};

function migrateFlows(value: Value | undefined, what: string, rewrite: Rewrite): void {
  const flows = knownObject(value, `"flows" of ${what}`);
  const [flow, second] = flows.members.filter((member) => member.value);
  if (second) throw new Obstacle(`${what} has several OAuth flows, and A2A 1.0 needs a scheme for each`);
  const type = FLOW_FIELDS.get(flow?.key ?? "")?.type;
  if (!flow || typeof type !== "object" || !("object" in type))
    throw new Obstacle(`${what} has no OAuth flow that A2A knows`);

  for (const unset of flows.members) if (unset !== flow) rewrite.remove(rewrite.propertyOf(unset));
  const property = rewrite.propertyOf(flow);
  rewrite.change(property, { key: "flow", around: asCase(flow.key, property, rewrite) });
  addDemandedKeys(knownObject(flow.value, `the flow of ${what}`), { kind: type.object, what }, rewrite);
}

function migrateScheme(member: Member, rewrite: Rewrite): void {
  const what = `the scheme "${member.key}"`;
  const scheme = knownObject(member.value, what);
  const typeMember = memberNamed(scheme, "type");
  const type = SCHEME_TYPES.find(({ name }) => typeMember?.value?.kind === "scalar" && typeMember.value.value === name);
  if (!typeMember || !type) throw new Obstacle(`${what} has no "type" that is known here`);
  const stray = scheme.members.find(({ key }) => key === "location" || key.endsWith("SecurityScheme"));
  if (stray) throw new Obstacle(`${what} has "${stray.key}" already`);

  const literal = rewrite.literalOf(scheme, what);
  const hasBodyType = (node: t.Node) => rewrite.annotationsOn(node).some((annotation) => BODY_TYPE.test(annotation));
  const aroundAt = (at: t.Node) => (inner: string) =>
    rewrite.braces(rewrite.entry("scheme", asCase(type.wrapper, at, rewrite)(inner)));
  if (hasBodyType(literal)) {
    const property = rewrite.propertyOf(member);
    if (hasBodyType(property)) throw new Obstacle(`"securitySchemes" has a type that would not fit afterwards`);
    rewrite.change(property, { around: aroundAt(property) });
  } else rewrite.wrap(literal, aroundAt(literal));

  const location = memberNamed(scheme, "in");
  rewrite.remove(rewrite.propertyOf(typeMember));
  if (location) rewrite.change(rewrite.propertyOf(location), { key: "location" });
  if (type.name === "oauth2") migrateFlows(memberNamed(scheme, "flows")?.value, what, rewrite);
  addDemandedKeys(scheme, { kind: type.kind, what }, rewrite);
}

/** Gives each scheme the form `{ scheme: { $case, value } }`. */
export function migrateSchemes(root: ObjectValue, rewrite: Rewrite): void {
  const schemes = memberNamed(root, "securitySchemes")?.value;
  for (const member of schemes ? knownObject(schemes, `"securitySchemes"`).members : []) migrateScheme(member, rewrite);
}

/** `security: [{ a: ["s"] }]` becomes `securityRequirements: [{ schemes: { a: { list: ["s"] } } }]`. */
export function migrateRequirements(owner: ObjectValue, rewrite: Rewrite): { given: string[] } {
  const key = "securityRequirements";
  const what = `"security"`;
  const security = memberNamed(owner, "security");
  if (!security) return { given: [] };
  if (memberNamed(owner, key)) throw new Obstacle(`it has both ${what} and "${key}"`);
  const property = rewrite.propertyOf(security);
  if (security.value) rewrite.change(property, { key });
  else rewrite.replace(property, rewrite.entry(key, "[]"));

  for (const { value } of security.value ? knownList(security.value, what).elements : []) {
    const requirement = knownObject(value, `an entry of ${what}`);
    const literal = rewrite.literalOf(requirement, what);
    const isFlat =
      literal.type === "ObjectExpression" && literal.properties.every(({ type }) => type === "ObjectProperty");
    if (!isFlat) throw new Obstacle(`an entry of ${what} is put together from others`);
    rewrite.wrap(literal, (inner) => rewrite.braces(rewrite.entry("schemes", inner)));
    for (const member of requirement.members) {
      if (member.value?.kind !== "unknown" && member.value?.kind !== "list")
        throw new Obstacle(`the scopes of "${member.key}" are no list`);
      rewrite.change(rewrite.propertyOf(member), { around: (inner) => rewrite.braces(rewrite.entry("list", inner)) });
    }
  }
  return { given: [key] };
}
