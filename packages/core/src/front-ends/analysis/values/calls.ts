// The values of calls and records.
import { headOf, keyOf, lastNameOf, withoutCasts } from "../../tree/navigate.ts";
import type { CallNode, ClassNode, Node, RecordNode } from "../../tree/nodes.ts";
import { parameterFor, type LibraryCall } from "../modules/calls.ts";
import { withListChanges, withRecordChanges } from "./changes.ts";
import { ListDraft, RecordDraft } from "./containers.ts";
import {
  isInstance,
  unknownAt,
  valueNodeOf,
  type Evaluated,
  type EvaluatedRecord,
  type RecordType,
} from "./evaluated.ts";
import type { Frame } from "./frame.ts";
import { joinItems, madeOf, transformString } from "./strings.ts";

export const finishList = (draft: ListDraft, node: Node, { flow, evaluate }: Frame): Evaluated =>
  withListChanges({ ...draft.content, node, uses: flow.usesOf(node) }, flow.names, evaluate);

function finishRecord(draft: RecordDraft, node: Node, type: RecordType | undefined, frame: Frame): EvaluatedRecord {
  const { flow, evaluate } = frame;
  return withRecordChanges({ ...draft.content, node, type, uses: flow.usesOf(node) }, flow.names, evaluate);
}

/** The type that an expression names. None for one that cannot be told, and for a type such as `map[string]any`. */
export function typeNamedBy(node: Node | undefined, { flow: { names } }: Pick<Frame, "flow">): RecordType | undefined {
  const own = names.classNamedBy(node);
  if (own) return { name: own.name, class: own, path: names.lineageOf(own).externalBase };
  const path = names.pathOf(node);
  const name = path === undefined ? lastNameOf(node) : path.slice(path.lastIndexOf(".") + 1);
  return name === undefined ? undefined : { name, path };
}

/** Names the positional arguments of a class without a constructor, and adds the defaults of its fields. */
function addFields(draft: RecordDraft, owner: ClassNode, { flow, top }: Frame): void {
  const { classes, externalBase } = flow.names.lineageOf(owner);
  const fields = classes.flatMap((each) => each.fields).filter(({ value }) => value?.kind !== "function");
  const isOrderKnown = classes.length === 1 && externalBase === undefined;
  for (const [index, item] of isOrderKnown ? draft.positional.splice(0, fields.length).entries() : []) {
    draft.set({ ...item, key: fields[index]?.name ?? "", keyNode: item.node ?? item.value.node });
  }
  for (const field of fields) {
    const { name: key, value, role } = field;
    if (!value || draft.get(draft.spellingOf(key))) continue;
    const fallback = () => top().evaluate(value);
    const isSure = role !== "setting" && !draft.isOpen && draft.positional.length === 0;
    draft.set({
      key,
      keyNode: field,
      value: isSure ? fallback() : { ...unknownAt(field), fallback },
      isInherited: true,
    });
  }
}

export function callValue(node: CallNode | RecordNode, frame: Frame): Evaluated {
  const callee = frame.flow.calleeOf(node);
  const draft = new RecordDraft(frame.evaluate);
  if (callee.kind === "data") {
    for (const item of node.items) draft.add(item);
    if (callee.instanceOf) addFields(draft, callee.instanceOf, frame);
    return finishRecord(draft, node, typeNamedBy(headOf(node), frame), frame);
  }
  if (node.kind === "record") return unknownAt(node);
  if (callee.kind === "unseen") return unknownAt(node, brokenCallee(node, frame));
  if (callee.kind === "library") return libraryValue(node, callee, frame);
  if (!callee.instanceOf) return frame.resultOf(callee.node, node, node);

  for (const item of node.items) {
    const parameter = item.kind === "entry" ? undefined : parameterFor(callee.node, node, item);
    if (parameter?.takes !== "one") draft.add(item);
    else draft.set({ key: parameter.variable.name, keyNode: item, value: frame.evaluate(item) });
  }
  const type = typeNamedBy(node.callee, frame);
  return finishRecord(draft, node, type && { ...type, hasConstructor: true }, frame);
}

function brokenCallee(node: CallNode, { flow }: Frame): Evaluated | undefined {
  const definition = flow.names.definitionOf(node.callee);
  return definition?.kind === "broken" ? { kind: "unknown", node, syntaxError: definition.syntaxError } : undefined;
}

/** The entry of a list or a record. None where the container alone does not decide it. */
export function entryValue(owner: Evaluated, key: Evaluated | undefined, node: Node): Evaluated | undefined {
  if (key?.kind !== "scalar") return undefined;
  if (owner.kind === "list")
    return typeof key.value === "number" && !owner.isOpen ? owner.items.at(key.value)?.value : undefined;
  if (owner.kind !== "record" || owner.type?.hasConstructor) return undefined;
  const value = owner.entries.find((entry) => entry.key === String(key.value))?.value;
  const isBlank = !value || (value.kind === "scalar" && !value.value);
  if (isBlank && (owner.uses.escape ?? owner.uses.isPartial)) return unknownAt(node);
  return value ?? (owner.isOpen || isInstance(owner) ? undefined : { kind: "scalar", node, value: undefined });
}

function libraryValue(node: CallNode, callee: LibraryCall, frame: Frame): Evaluated {
  const { evaluate } = frame;
  const { effect } = callee.row;
  const [first, second] = callee.operands.map(valueNodeOf);
  const subject = () => (callee.subject ? evaluate(callee.subject) : unknownAt(node));
  if (typeof effect === "function") {
    const operands = callee.operands.map(evaluate);
    const texts = operands.flatMap((each) =>
      each.kind === "scalar" && typeof each.value === "string" ? each.value : [],
    );
    return texts.length < operands.length
      ? madeOf([subject()], node)
      : transformString(subject(), (text) => effect(text, ...texts), node);
  }
  if (effect === "joins") return joinItems([subject(), ...(first ? [evaluate(first)] : [])], node);
  if (effect === "formats") return madeOf([subject(), ...callee.operands.map(valueNodeOf).map(evaluate)], node);
  if (effect === "returns" && first?.kind !== "function") return subject();
  // In `getenv(key="A", default="b")`, the name is an operand too.
  const fallback = callee.subject ? first : second;
  if (effect === "configures") return { ...unknownAt(node), fallback: fallback && (() => evaluate(fallback)) };
  if (effect === "copies" || effect === "parses" || effect === "merges") return copyValue(node, callee, frame);
  if (effect !== "gets") return unknownAt(node);
  const found = entryValue(subject(), first && evaluate(first), node);
  if (found?.kind === "scalar" && found.value === undefined && second) return evaluate(second);
  return found ?? { ...unknownAt(node), fallback: second && (() => evaluate(second)) };
}

function copyValue(node: CallNode, { row, subject, operands }: LibraryCall, frame: Frame): Evaluated {
  const { evaluate } = frame;
  const source = subject && evaluate(subject);
  const isConverted = source && source.kind !== "unknown" && source.kind !== (row.makes ?? source.kind);
  if (isConverted) return unknownAt(node);
  if (!source && row.makes === "list") return finishList(new ListDraft(evaluate), node, frame);
  if (source?.kind === "list") {
    const draft = new ListDraft(evaluate);
    for (const list of [source, ...operands.filter(({ kind }) => kind !== "entry").map(evaluate)]) draft.extend(list);
    return finishList(draft, node, frame);
  }
  const draft = new RecordDraft(evaluate);
  if (source) draft.merge(source);
  let type = source?.kind === "record" ? source.type : undefined;
  if (source?.kind === "record") draft.positional.push(...source.positional);
  if (row.effect === "parses") {
    const [instance] = operands.filter(({ kind }) => kind !== "entry").map(evaluate);
    const callee = withoutCasts(node.callee);
    type =
      instance?.kind === "record"
        ? instance.type
        : typeNamedBy(callee.kind === "member" ? callee.object : undefined, frame);
  } else {
    for (const operand of operands) {
      if (operand.kind === "entry" && row.keyword?.test(keyOf(operand) ?? "")) mergeOwn(draft, evaluate(operand.value));
      else if (operand.kind !== "entry" && operand.kind !== "spread") mergeOwn(draft, evaluate(operand));
      else if (row.function && !row.keyword) draft.add(operand);
    }
  }
  const isUnknown = source?.kind !== "record" && draft.content.entries.length === 0;
  return isUnknown && source
    ? { ...unknownAt(node, source), alternatives: () => [source] }
    : finishRecord(draft, node, type, frame);
}

/** The changes that a copy makes are its own entries, under the spelling that its source has. */
function mergeOwn(draft: RecordDraft, changes: Evaluated): void {
  if (changes.kind !== "record" || changes.isOpen) draft.doubtAll();
  for (const entry of changes.kind === "record" ? changes.entries : [])
    draft.set({ ...entry, key: draft.spellingOf(entry.key) });
}
