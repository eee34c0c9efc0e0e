// What later code does to a list or a record. A change in straight-line code is applied, and any other is a doubt.
import { blockOf, entriesOf, keyOf, withoutCasts } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import type { Names } from "../modules/names.ts";
import type { Mutation } from "../uses/uses.ts";
import { ListDraft, RecordDraft } from "./containers.ts";
import {
  asChanged,
  isInstance,
  unknownAt,
  type Evaluate,
  type Evaluated,
  type EvaluatedList,
  type EvaluatedRecord,
} from "./evaluated.ts";

const MAX_ALIASES = 20;

/** The one expression that made what another stands for, where names and keys alone tell. */
function originOf(expression: Node, names: Names, depth = 0): Node | undefined {
  const node = withoutCasts(expression);
  if (depth > MAX_ALIASES) return undefined;
  if (node.kind === "name") {
    const [only, other] = node.variable?.definitions.filter((each) => each.kind !== "bind" || each.value) ?? [];
    return only?.kind === "bind" && only.value && !other ? originOf(only.value, names, depth + 1) : undefined;
  }
  if (node.kind !== "member") return node;
  const owner = originOf(node.object, names, depth + 1);
  const entries = owner?.kind === "record" || owner?.kind === "call" ? entriesOf(owner) : [];
  const entry = entries.findLast((each) => keyOf(each) === keyOf(node));
  return entry && originOf(entry.value, names, depth + 1);
}

/** A value's changes. Those that surely run once, after it is made, come first and in order. */
function sortChanges({ node, uses }: EvaluatedList | EvaluatedRecord, names: Names) {
  const isCertain = (change: Mutation) =>
    change.node.file === node.file &&
    change.node.range[0] > node.range[0] &&
    blockOf(change.node) === blockOf(node) &&
    originOf(change.target, names) === node;
  return uses.changes
    .filter(({ isOnCopy }) => !isOnCopy)
    .map((change) => ({ ...change, isCertain: isCertain(change) }))
    .sort((a, b) => Number(b.isCertain) - Number(a.isCertain) || a.node.range[0] - b.node.range[0]);
}

export function withListChanges(list: EvaluatedList, names: Names, evaluate: Evaluate): Evaluated {
  const changes = sortChanges(list, names).filter(({ how }) => how !== "fill");
  if (changes.some(({ how }) => how !== "append" && how !== "extend")) return asChanged(list);

  // A constructor may copy the list, so an item counts only if it is added before anything else uses the list.
  const targets = new Set(changes.map(({ target }) => target));
  const isUsedBefore = ({ target }: Mutation) =>
    target.kind === "name" &&
    target.variable?.references.some((use) => use.range[0] < target.range[0] && !targets.has(use));
  const draft = new ListDraft(evaluate);
  draft.extend(list);
  for (const change of changes) {
    const { how, value, node } = change;
    if (!change.isCertain || !value || isUsedBefore(change)) draft.mayAdd(() => evaluate(value ?? node));
    else if (how === "append") draft.add(value);
    else draft.extend(evaluate(value));
  }
  const mayBeFilled = draft.items.length === 0 && (list.uses.escape !== undefined || list.uses.isPartial);
  return { ...list, ...draft.content, isOpen: draft.isOpen || mayBeFilled };
}

export function withRecordChanges(record: EvaluatedRecord, names: Names, evaluate: Evaluate): EvaluatedRecord {
  const changes = sortChanges(record, names);
  if (changes.length === 0) return record;
  const draft = new RecordDraft(evaluate);
  for (const entry of record.entries) draft.set(entry);

  const set = (written: string, keyNode: Node, valueNode: Node | undefined, isCertain: boolean) => {
    const key = record.type ? draft.spellingOf(written) : written;
    const old = draft.get(key);
    if (valueNode && isCertain) draft.set({ key, keyNode, value: evaluate(valueNode) });
    else if (old)
      draft.set({ ...old, value: valueNode ? asChanged(old.value, () => evaluate(valueNode)) : asChanged(old.value) });
    else if (valueNode)
      draft.set({ key, keyNode, value: { ...unknownAt(valueNode), alternatives: () => [evaluate(valueNode)] } });
  };

  for (const { how, key, keyNode, value, node, isCertain } of changes) {
    if (how === "fill") {
      if (key !== undefined && isInstance(record) && !draft.get(draft.spellingOf(key)))
        draft.set({ key, keyNode: node, value: unknownAt(node) });
    } else if (how === "set" || how === "remove") {
      const name = keyNode && evaluate(keyNode);
      if (keyNode && name?.kind === "scalar")
        set(String(name.value), keyNode, how === "set" ? value : undefined, isCertain);
      else draft.doubtAll();
    } else if (how === "merge" && value?.kind === "entry") set(keyOf(value) ?? "", value.key, value.value, isCertain);
    else if (how === "merge" && value) {
      const source = evaluate(value.kind === "spread" ? value.value : value);
      if (source.kind !== "record" || source.isOpen) draft.doubtAll();
      for (const { key, keyNode, value } of source.kind === "record" ? source.entries : []) {
        if (isCertain) draft.set({ key, keyNode, value });
        else draft.maySet({ key, keyNode, value });
      }
    } else if (how !== "append" && how !== "extend") draft.doubtAll();
  }
  return { ...record, entries: draft.content.entries, isOpen: record.isOpen || draft.isOpen };
}
