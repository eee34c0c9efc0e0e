// Nothing here may ask for less authentication than before, so whatever is not known in full is an obstacle.
import { FIELDS, type Field } from "../../../spec/fields.ts";
import { SCHEME_TYPES } from "../../../spec/scheme-types.ts";
import type { EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import { Obstacle } from "../../code/obstacle.ts";
import { codeAt } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { isTypeScript } from "../lowering/parse.ts";
import { typesOn, type ScriptMigration } from "./migration.ts";
import { knownItems, knownRecord } from "./parts.ts";
import type { Wrapper } from "./rewrite.ts";

const FLOW_FIELDS = new Map(Object.entries<Field>(FIELDS.flows));
/** `HTTPAuthSecurityScheme` and its siblings, which in 1.x are the types of a scheme's `value`. */
const BODY_TYPE = /\wSecurityScheme\b/;

const hasBodyType = (node: Node): boolean => typesOn(node).some((type) => BODY_TYPE.test(codeAt(type)));

/** Writes `{ $case: "name", value: … }`. Where no type applies, the compiler would take the name for any string. */
function asCase(name: string, at: Node, { rewrite }: ScriptMigration): Wrapper {
  const isWidened = isTypeScript(at.file.path ?? "") && typesOn(at).length === 0;
  return (inner) => rewrite.braces(`$case: ${rewrite.quote(name)}${isWidened ? " as const" : ""}`, `value: ${inner}`);
}

function migrateFlows(flows: EvaluatedRecord, name: string, migration: ScriptMigration): void {
  const properties = flows.entries.flatMap(({ key }) => migration.take(flows, key) ?? []);
  const [flow, second] = properties.filter(({ value }) => value);
  if (second) throw new Obstacle("scriptSeveralFlows", name);
  const type = FLOW_FIELDS.get(flow?.key ?? "")?.type;
  if (!flow || typeof type !== "object" || !("object" in type)) throw new Obstacle("scriptOddPart", name);

  for (const unset of properties) if (unset !== flow) migration.rewrite.remove(unset.node);
  migration.rewrite.change(flow.node, { key: "flow", around: asCase(flow.key, flow.node, migration) });
  migration.complete(knownRecord(flow.value, name), type.object, name);
}

function migrateScheme(schemes: EvaluatedRecord, name: string, migration: ScriptMigration): void {
  const { rewrite } = migration;
  const holder = migration.property(schemes, name);
  const scheme = knownRecord(holder?.value, name);
  const [tag, location] = [migration.take(scheme, "type"), migration.take(scheme, "in")];
  const type = SCHEME_TYPES.find((each) => tag?.value?.kind === "scalar" && tag.value.value === each.name);
  const isMixed = scheme.entries.some(({ key }) => key === "location" || key.endsWith("SecurityScheme"));
  if (!holder || !tag || !type || isMixed) throw new Obstacle("scriptOddPart", name);
  if (tag.node.parent !== scheme.node) throw new Obstacle("scriptSplitPart", name);

  const wrapperAt = (at: Node) => (inner: string) =>
    rewrite.braces(`scheme: ${asCase(type.wrapper, at, migration)(inner)}`);
  if (hasBodyType(scheme.node)) {
    if (hasBodyType(migration.editable(holder.node.parent, name))) throw new Obstacle("scriptTypedPart", name);
    rewrite.change(holder.node, { around: wrapperAt(holder.node) });
  } else rewrite.wrap(scheme.node, wrapperAt(scheme.node));

  for (const { key } of scheme.entries) migration.changes(scheme, key);
  rewrite.remove(tag.node);
  if (location) rewrite.change(location.node, { key: "location" });
  if (type.name === "oauth2")
    migrateFlows(knownRecord(migration.property(scheme, "flows")?.value, name), name, migration);
  migration.complete(scheme, type.kind, name);
}

/** Gives each scheme the form `{ scheme: { $case, value } }`. */
export function migrateSchemes(card: EvaluatedRecord, migration: ScriptMigration): void {
  const written = migration.property(card, "securitySchemes");
  if (!written?.value) return;
  const schemes = knownRecord(written.value, written.key);
  for (const { key } of schemes.entries) migrateScheme(schemes, key, migration);
}

/**
 * `security: [{ a: ["s"] }]` becomes `securityRequirements: [{ schemes: { a: { list: ["s"] } } }]`. Gives the keys that
 * the card or the skill gains.
 */
export function migrateRequirements(owner: EvaluatedRecord, migration: ScriptMigration): string[] {
  const { rewrite } = migration;
  const [oldKey, key] = ["security", "securityRequirements"];
  const security = migration.take(owner, oldKey);
  if (!security) return [];
  if (migration.property(owner, key)) throw new Obstacle("scriptOddPart", key);
  if (security.value) rewrite.change(security.node, { key });
  else rewrite.edit(security.node.range, `${key}: []`);

  for (const item of security.value ? knownItems(security.value, oldKey) : []) {
    const requirement = knownRecord(item, oldKey);
    const written = migration.editable(requirement.node, oldKey);
    if (written.items.some(({ kind }) => kind === "spread")) throw new Obstacle("scriptSplitPart", oldKey);
    rewrite.wrap(written, (inner) => rewrite.braces(`schemes: ${inner}`));
    for (const { key: name } of requirement.entries) {
      const scopes = migration.take(requirement, name);
      if (scopes?.value?.kind !== "list" && scopes?.value?.kind !== "unknown")
        throw new Obstacle("scriptOddPart", oldKey);
      rewrite.change(scopes.node, { around: (inner) => rewrite.braces(`list: ${inner}`) });
    }
  }
  return [key];
}
