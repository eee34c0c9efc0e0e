import type * as t from "@babel/types";
import { indentAt } from "../../../edit/layout.ts";
import { DEFAULT_BINDING } from "../../../spec/bindings.ts";
import type { Member, ObjectValue, Value } from "../../code/values.ts";
import type { FoundCard } from "../cards/find-cards.ts";
import { memberNamed } from "../cards/sdk-shapes.ts";
import { isAccess, isCall, spanOf, unwrap } from "../syntax/nodes.ts";
import { addDemandedKeys, knownList, knownObject } from "./demanded-keys.ts";
import { Obstacle, type Rewrite } from "./rewrite.ts";

/** A server on SDK 1.x speaks this version, whatever the old card declared. */
const VERSION = "1.0";
const ADDITIONAL = `"additionalInterfaces"`;

function identityOf(value: Value | undefined): string | undefined {
  if (value?.kind === "scalar") return JSON.stringify(value.value);
  return value?.place.file.text.slice(...value.place.range);
}

function bindingCode(preferred: Member | undefined, url: t.ObjectProperty, rewrite: Rewrite): string {
  const fallback = rewrite.quote(DEFAULT_BINDING);
  if (!preferred?.value) return fallback;
  const property = rewrite.propertyOf(preferred);
  if (rewrite.module.parentOf(property) !== rewrite.module.parentOf(url)) {
    if (preferred.value.kind === "scalar") return rewrite.quote(String(preferred.value.value));
    throw new Obstacle(`"preferredTransport" and "url" are written in different objects`);
  }
  const inner = unwrap(property.value);
  const mayBeUnset =
    preferred.value.kind === "unknown" && (inner.type === "Identifier" || isAccess(inner) || isCall(inner));
  return rewrite.codeOf(property.value) + (mayBeUnset ? ` ?? ${fallback}` : "");
}

/** `indent` is that of the line where it starts. Without one, it stays on that line. */
function block(brackets: "[]" | "{}", entries: string[], indent: string | undefined, rewrite: Rewrite): string {
  const { lineEnd, indentUnit } = rewrite.style;
  if (indent === undefined) return brackets === "{}" ? rewrite.braces(...entries) : `[${entries.join(", ")}]`;
  const lines = entries.map((entry) => `${lineEnd}${indent}${indentUnit}${entry},`);
  return brackets.charAt(0) + lines.join("") + lineEnd + indent + brackets.charAt(1);
}

function migrateInterface(entry: ObjectValue, rewrite: Rewrite): void {
  const transport = memberNamed(entry, "transport");
  if (!transport?.value || memberNamed(entry, "protocolBinding") || memberNamed(entry, "protocolVersion")) {
    throw new Obstacle(`an entry of ${ADDITIONAL} does not have the form that SDK 0.x asks for`);
  }
  rewrite.change(rewrite.propertyOf(transport), { key: "protocolBinding" });
  rewrite.add(rewrite.literalOf(entry, ADDITIONAL), "protocolVersion", rewrite.quote(VERSION));
  addDemandedKeys(entry, { kind: "interface", what: ADDITIONAL }, rewrite);
}

/** Migrates the additional interfaces. Where the first repeats the main endpoint, as v0.3 advises, it stands for it. */
function migrateAdditional(root: ObjectValue, additional: Member, rewrite: Rewrite): { startsWithMain: boolean } {
  const identityIn = (object: ObjectValue, bindingKey: string) =>
    [
      identityOf(memberNamed(object, "url")?.value),
      identityOf(memberNamed(object, bindingKey)?.value) ?? `"${DEFAULT_BINDING}"`,
    ].join();
  const list = knownList(additional.value, ADDITIONAL);
  const entries = list.elements.map(({ value }) => knownObject(value, `an entry of ${ADDITIONAL}`));
  const repeatsMain = entries.map((entry) => identityIn(entry, "transport") === identityIn(root, "preferredTransport"));
  const startsWithMain = repeatsMain[0] === true;

  entries.forEach((entry, index) => {
    const node = rewrite.module.wrapped(rewrite.literalOf(entry, ADDITIONAL));
    const isOwnElement = rewrite.module.parentOf(node) === rewrite.module.literalAt(list.place);
    const isBare = entry.members.length === 2 && rewrite.code.commentsIn(spanOf(node)).length === 0;
    const isRepeat = repeatsMain[index] && !startsWithMain && rewrite.family.cards.length === 1;
    if (isRepeat && isOwnElement && isBare) rewrite.remove(node);
    else migrateInterface(entry, rewrite);
  });
  return { startsWithMain };
}

/** Moves `url`, `preferredTransport`, `additionalInterfaces` and `protocolVersion` into `supportedInterfaces`. */
export function migrateEndpoints({ root, node }: FoundCard, rewrite: Rewrite): void {
  const [urlMember, preferred, additional, version] = [
    "url",
    "preferredTransport",
    "additionalInterfaces",
    "protocolVersion",
  ].map((key) => memberNamed(root, key));
  if (!urlMember?.value) throw new Obstacle(`it has no "url"`);
  const { module, code, style } = rewrite;
  const url = rewrite.propertyOf(urlMember);
  const owner = module.parentOf(url);
  const isBesideUrl = (member: Member | undefined) => !member || module.parentOf(rewrite.propertyOf(member)) === owner;
  if (!isBesideUrl(additional) || (owner !== node && !isBesideUrl(preferred))) {
    throw new Obstacle(`its endpoint fields are written in different objects`);
  }

  const binding = bindingCode(preferred, url, rewrite);
  const fields = [
    rewrite.codeOf(url),
    rewrite.entry("protocolBinding", binding),
    rewrite.entry("protocolVersion", rewrite.quote(VERSION)),
    rewrite.entry("tenant", rewrite.quote("")),
  ];
  const hasEntries = additional?.value !== undefined && knownList(additional.value, ADDITIONAL).elements.length > 0;
  for (const member of [preferred, version, hasEntries ? undefined : additional])
    if (member) rewrite.remove(rewrite.propertyOf(member));
  if (!hasEntries) {
    const indent = indentAt(code.text, spanOf(url)[0]);
    const main = block("{}", fields, indent === undefined ? undefined : indent + style.indentUnit, rewrite);
    rewrite.replace(url, rewrite.entry("supportedInterfaces", block("[]", [main], indent, rewrite)));
    return;
  }

  const property = rewrite.propertyOf(additional);
  const key = "supportedInterfaces";
  const list = unwrap(property.value);
  const first = list.type === "ArrayExpression" ? list.elements[0] : undefined;
  rewrite.remove(url);
  if (migrateAdditional(root, additional, rewrite).startsWithMain) rewrite.change(property, { key });
  else if (!first) rewrite.change(property, { key, around: (inner) => `[${rewrite.braces(...fields)}, ...${inner}]` });
  else {
    const indent = indentAt(code.text, spanOf(first)[0]);
    const main = block("{}", fields, indent, rewrite);
    rewrite.change(property, { key });
    rewrite.insert(spanOf(list)[0] + 1, indent === undefined ? `${main}, ` : `${style.lineEnd}${indent}${main},`);
  }
}
