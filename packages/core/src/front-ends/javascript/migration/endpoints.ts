// Moves `url`, `preferredTransport`, `additionalInterfaces` and `protocolVersion` into `supportedInterfaces`.
import { DEFAULT_BINDING } from "../../../spec/bindings.ts";
import type { EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import { mayBeNothing } from "../../analysis/values/parts.ts";
import { Obstacle } from "../../code/obstacle.ts";
import { codeAt, isKind, withoutCasts } from "../../tree/navigate.ts";
import type { ScriptMigration } from "./migration.ts";
import { knownItems, knownRecord, type Property } from "./parts.ts";
import type { Rewrite } from "./rewrite.ts";

const [OLD_LIST, NEW_LIST] = ["additionalInterfaces", "supportedInterfaces"];
/** A server on SDK 1.x speaks the first, whatever the old card declared, and the second through its compatibility layer. */
const [VERSION, OLD_VERSION] = ["1.0", "0.3"];

interface WrittenEndpoint {
  url: Property;
  binding: Property | undefined;
}

function identityOf({ url, binding }: WrittenEndpoint): string {
  const textOf = ({ value, node }: Property) => (value?.kind === "scalar" ? value.value : codeAt(node.value));
  return JSON.stringify([textOf(url), binding?.value ? textOf(binding) : DEFAULT_BINDING]);
}

function bindingCode({ url, binding }: WrittenEndpoint, rewrite: Rewrite): string {
  const fallback = rewrite.quote(DEFAULT_BINDING);
  if (!binding?.value) return fallback;
  const { node, value } = binding;
  if (node.parent !== url.node.parent) {
    if (value.kind !== "scalar") throw new Obstacle("scriptSplitPart", binding.key);
    return rewrite.quote(String(value.value));
  }
  const code = rewrite.codeOf(node.value);
  // A compiler refuses `??` after what can never be undefined.
  if (!mayBeNothing(value)) return code;
  return `${isKind(withoutCasts(node.value), "name", "member", "call") ? code : `(${code})`} ?? ${fallback}`;
}

function writerOf(endpoint: WrittenEndpoint, version: string, rewrite: Rewrite) {
  const fields = [
    rewrite.withSuppressions(endpoint.url.node, rewrite.codeOf(endpoint.url.node)),
    rewrite.withSuppressions(endpoint.binding?.node, `protocolBinding: ${bindingCode(endpoint, rewrite)}`),
    () => `protocolVersion: ${rewrite.quote(version)}`,
    () => `tenant: ${rewrite.quote("")}`,
  ];
  return (indent: string | undefined) => rewrite.block("{}", fields, indent);
}

function readInterface(record: EvaluatedRecord, migration: ScriptMigration) {
  const [url, binding] = [migration.property(record, "url"), migration.take(record, "transport")];
  const isMixed = record.entries.some(({ key }) => key === "protocolBinding" || key === "protocolVersion");
  if (!url?.value || !binding?.value || isMixed) throw new Obstacle("scriptOddPart", OLD_LIST);
  return { record, url, binding };
}

/** Turns the list of additional interfaces into that of all. If it starts with the main one, as v0.3 advises, that stays. */
function migrateList(list: Property, main: WrittenEndpoint, isDual: boolean, migration: ScriptMigration): void {
  const { rewrite } = migration;
  const written = withoutCasts(list.node.value);
  const entries = knownItems(list.value, OLD_LIST).map((item) => readInterface(knownRecord(item, OLD_LIST), migration));
  const mainIndex = entries.findIndex((entry) => identityOf(entry) === identityOf(main));
  const repeat = mainIndex > 0 ? entries[mainIndex]?.record : undefined;
  const isDropped = (record: EvaluatedRecord) =>
    record === repeat &&
    record.node.parent === written &&
    record.entries.length === 2 &&
    rewrite.code.commentsIn(record.node.range).length === 0;

  for (const entry of entries) {
    const { record, binding } = entry;
    if (isDropped(record)) {
      rewrite.remove(record.node);
      continue;
    }
    rewrite.change(binding.node, { key: "protocolBinding" });
    rewrite.add(migration.editable(record.node, OLD_LIST), `protocolVersion: ${rewrite.quote(VERSION)}`);
    migration.complete(record, "interface", OLD_LIST);
    if (isDual) rewrite.add(migration.editable(list.value?.node, OLD_LIST), writerOf(entry, OLD_VERSION, rewrite));
  }

  const versions = mainIndex === 0 ? [] : isDual ? [VERSION, OLD_VERSION] : [VERSION];
  const first = written.kind === "list" ? written.items[0] : undefined;
  const indent = first && rewrite.indentOf(first);
  const lineStart = indent === undefined ? "" : rewrite.code.lineEnd + indent;
  const head = versions
    .map((version) => `${lineStart}${writerOf(main, version, rewrite)(indent)},${lineStart === "" ? " " : ""}`)
    .join("");
  const afterBracket = written.range[0] + 1;
  if (first) rewrite.edit([afterBracket, afterBracket], head);
  const around = first || head === "" ? undefined : (inner: string) => `[${head}...${inner}]`;
  rewrite.change(list.node, { key: NEW_LIST, around });
}

/** `isDual` lists each interface for the clients of v0.3 too. */
export function migrateEndpoints(card: EvaluatedRecord, isDual: boolean, migration: ScriptMigration): void {
  const { rewrite } = migration;
  const keys = ["url", "preferredTransport", OLD_LIST, "protocolVersion"];
  const [url, binding, list, version] = keys.map((key) => migration.take(card, key));
  if (!url?.value) throw new Obstacle("scriptOddPart", "url");
  // A part that has the URL may serve other cards too, with another binding.
  const besideUrl = url.node.parent === card.node ? [list] : [list, binding];
  const apart = besideUrl.find((property) => property && property.node.parent !== url.node.parent);
  if (apart) throw new Obstacle("scriptSplitPart", apart.key);

  const main = { url, binding };
  const hasEntries = list?.value !== undefined && knownItems(list.value, OLD_LIST).length > 0;
  for (const gone of [binding, version, hasEntries ? url : list]) if (gone) rewrite.remove(gone.node);
  if (hasEntries) {
    migrateList(list, main, isDual, migration);
    return;
  }
  const writers = (isDual ? [VERSION, OLD_VERSION] : [VERSION]).map((each) => writerOf(main, each, rewrite));
  rewrite.replace(url.node, `${NEW_LIST}: ${rewrite.block("[]", writers, rewrite.indentOf(url.node))}`);
}
