import { isEmpty } from "../../json/value.ts";
import { definitionsOf } from "../../model/schemes.ts";
import type { Kind } from "../../spec/fields.ts";
import { SCHEME_TYPES } from "../../spec/scheme-types.ts";
import { fieldsOf, kindOf } from "../../spec/vocabulary.ts";
import { quotedList } from "../../text/words.ts";
import type { ComparisonContext, Side } from "../context.ts";
import { pairUp } from "../pair-up.ts";
import { fingerprint } from "../values.ts";
import { credentialsOf, DEFINING_FIELDS, describeCredential, type Credential } from "./credentials.ts";

/** Every field of these objects but those that `credentials.ts` reads. */
const detailsOf = (kinds: Kind[]): string[] =>
  [...new Set(kinds.flatMap((kind) => Object.keys(fieldsOf(kind))))].filter((name) => !DEFINING_FIELDS.includes(name));

const SCHEME_DETAILS = detailsOf(SCHEME_TYPES.map(({ kind }) => kind));
const FLOW_DETAILS = detailsOf(Object.values(fieldsOf("flows")).flatMap(({ type }) => kindOf(type) ?? []));

/** A migration splits `login` into `login` and `login_clientCredentials`, which does not count as a renaming. */
function nameOf({ scheme: { name }, flow }: Credential): string {
  return flow && name.endsWith(`_${flow.name}`) ? name.slice(0, -flow.name.length - 1) : name;
}

/** A detail that only one half of a dual scheme has counts, since a migration keeps it. */
function detailOf({ scheme, flow }: Credential, name: string): string {
  const definitions = definitionsOf(scheme);
  const bodies = FLOW_DETAILS.includes(name) ? [flow?.body] : definitions.map(({ body }) => body);
  const values = (definitions.length > 0 ? bodies : [scheme.entity]).map((body) => body?.member(name)?.value ?? null);
  return fingerprint(values.find((value) => !isEmpty(value)));
}

function compareScheme({ report }: ComparisonContext, old: Credential, current: Credential): void {
  const { name, entity } = current.scheme;
  const at = entity.node;
  if (nameOf(old) !== nameOf(current) && old.scheme.name !== name) {
    report({
      id: "scheme-renamed",
      message: `Scheme "{{old}}" is now called "{{name}}". Clients that store credentials by the scheme's name will not find them.`,
      data: { old: old.scheme.name, name },
      at,
    });
  }
  if (old.identity !== current.identity || old.needsPkce !== current.needsPkce) {
    const data = { name, old: describeCredential(old), current: describeCredential(current) };
    report({ id: "details-changed", message: `Scheme "{{name}}" was {{old}}, and is now {{current}}.`, data, at });
    return;
  }
  const changed = [...SCHEME_DETAILS, ...FLOW_DETAILS].filter((key) => detailOf(old, key) !== detailOf(current, key));
  if (changed.length === 0) return;
  const data = { name, fields: quotedList(changed) };
  report({ id: "details-changed", message: `{{fields}} changed in scheme "{{name}}".`, data, at });
}

const namesIn = ({ schemes }: Side): Set<string> => new Set(schemes.map(({ name }) => name));

/** Compares `securitySchemes`. Those in `redefined` were already reported, with their effect on callers. */
export function compareSchemes(context: ComparisonContext, redefined: ReadonlySet<string>): void {
  const { before, after, report } = context;
  const credentialsIn = ({ schemes }: Side) =>
    schemes.filter(({ name }) => !redefined.has(name)).flatMap((scheme) => credentialsOf(scheme, "1.0"));
  const { pairs, removed, added } = pairUp(
    credentialsIn(before),
    credentialsIn(after),
    ({ scheme, identity }) => JSON.stringify([scheme.name, identity]),
    (credential) => JSON.stringify([nameOf(credential), credential.identity]),
    ({ identity }) => identity,
    ({ scheme }) => scheme.name,
  );
  const near = after.root.field("securitySchemes") ?? after.root.node;
  const describe = (credential: Credential, otherNames: Set<string>) => {
    const { name, entity } = credential.scheme;
    const what = otherNames.has(name) ? "A flow of scheme" : "Scheme";
    return { data: { what, name, kind: describeCredential(credential) }, at: entity.node };
  };
  const [oldNames, names] = [namesIn(before), namesIn(after)];
  for (const credential of removed) {
    const message = `{{what}} "{{name}}", {{kind}}, was removed.`;
    report({ id: "scheme-removed", message, ...describe(credential, names), near });
  }
  for (const credential of added) {
    const message = `{{what}} "{{name}}", {{kind}}, was added.`;
    report({ id: "scheme-added", message, ...describe(credential, oldNames) });
  }
  for (const [old, current] of pairs) compareScheme(context, old, current);
}
