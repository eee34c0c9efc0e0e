import type { Module } from "../../tree/module.ts";
import { descendantsOf, keyOf } from "../../tree/navigate.ts";
import type { CallNode, FieldNode, Node, RecordNode } from "../../tree/nodes.ts";
import type { LibraryCall } from "../modules/calls.ts";
import type { Program } from "../program.ts";
import { entryFor, unknownAt, valueNodeOf, type Evaluated, type EvaluatedRecord } from "../values/evaluated.ts";
import { FEWEST_FIELDS } from "./look-alikes.ts";
import { servedIn } from "./served-expressions.ts";

const MAX_DEPTH = 6;
const ERROR_KEYS = ["error", "errors", "detail", "message", "status"];

export interface ServedValues {
  /** Each with the expression that serves it. */
  records: Map<EvaluatedRecord, Node>;
  /** The expressions that serve a card of which nothing can be read. */
  unread: Node[];
}

const isErrorBody = (record: EvaluatedRecord): boolean =>
  record.entries.length === 0 || (!entryFor(record, "name") && ERROR_KEYS.some((key) => entryFor(record, key)));

const isReadable = ({ isOpen, entries }: EvaluatedRecord): boolean => !isOpen || entries.length >= FEWEST_FIELDS;

/** What a file serves as the card. A parameter without callers is left to the code that will call it. */
export function servedValuesIn(module: Module, program: Program): ServedValues {
  const served: ServedValues = { records: new Map(), unread: [] };
  for (const { node, site, isCertain } of servedIn(module, program)) {
    const values = possibleValuesOf(node, program);
    const records = values.filter((value) => value.kind === "record").filter((record) => !isErrorBody(record));
    for (const record of records) served.records.set(record, site);
    const isUnread = values.some(
      (value) => value.kind === "unknown" && !value.syntaxError && !namesJsonFile(value.node, program),
    );
    if (records.length === 0 && isCertain && isUnread && !namesJsonFile(node, program)) served.unread.push(site);
  }
  return served;
}

/** Looks through choices, providers, options, copies and calls that pass a card on. */
function possibleValuesOf(node: Node, program: Program, depth = 0): Evaluated[] {
  if (depth >= MAX_DEPTH) return [];
  const definition = program.names.definitionOf(node);
  if (definition?.kind !== "code" || definition.node.kind !== "function")
    return expand(program.evaluate(node), program, depth);
  const results = program.graph.moduleOf(definition.node).returnsOf(definition.node);
  return results.flatMap(({ value }) => possibleValuesOf(value, program, depth + 1));
}

/** The body of `response.json(card)` and of `JSONResponse(content=card)`, and else the call's own subject. */
function subjectOf({ items }: CallNode | RecordNode, { row, subject }: LibraryCall): Node | undefined {
  const body = items.find((item) => item.kind !== "entry" || /^(?:content|data|body)$/.test(keyOf(item) ?? ""));
  return row.effect === "sends" && body ? valueNodeOf(body) : subject;
}

/** `handler.getAgentCard()` and `server.card` give the card that was found where the server is made. */
function isMemberOfServer(node: Node, { evaluate, flow }: Program): boolean {
  const member = node.kind === "call" ? node.callee : node;
  const made = member.kind === "member" ? evaluate(member.object).node : undefined;
  const maker = made?.kind === "call" ? flow.calleeOf(made) : undefined;
  return maker?.kind === "library" && maker.row.effect === "serves";
}

/** What the subclasses return for a call of a method that has no body. */
function resultsOfOverrides(call: CallNode, { names, flow, graph }: Program): Node[] {
  const { callee } = call;
  const owner = callee.kind === "member" ? names.classOf(callee.object) : undefined;
  const isCalled = ({ name }: FieldNode) => callee.kind === "member" && name === keyOf(callee);
  const [declared] = owner ? names.fieldsOf(owner, isCalled) : [];
  if (declared?.parent?.kind !== "class" || declared.value) return [];
  return flow
    .usesOf(declared.parent)
    .subclasses.flatMap(({ fields }) => fields.filter(isCalled))
    .flatMap(({ value }) => (value?.kind === "function" ? graph.moduleOf(value).returnsOf(value) : []))
    .map(({ value }) => value);
}

function expand(value: Evaluated, program: Program, depth: number): Evaluated[] {
  const expandAll = (values: readonly Evaluated[]) =>
    depth < MAX_DEPTH ? values.flatMap((each) => expand(each, program, depth + 1)) : [];
  if (value.kind === "scalar") return [];
  // A handler may return the body and then the status.
  if (value.kind === "list") return expandAll(value.items.slice(0, 1).map((item) => item.value));
  if (value.kind === "record") {
    const provider = value.entries.find(({ key }) => /card_?provider$|^agent_?card$/i.test(key))?.node;
    if (provider) return possibleValuesOf(valueNodeOf(provider), program, depth + 1);
    if (isReadable(value)) return [value];
    // A registry of cards by name.
    const stored = value.uses.changes.flatMap((change) =>
      change.key === undefined && change.value ? change.value : [],
    );
    if (stored.length > 0) return expandAll(stored.map(program.evaluate));
  }
  const alternatives = value.kind === "unknown" ? value.alternatives?.() : undefined;
  if (alternatives?.length) return expandAll(alternatives);

  const { node } = value;
  if (isMemberOfServer(node, program)) return [];
  // A method that serialises its own instance.
  const owner = node.kind === "name" ? node.variable?.selfOf : undefined;
  if (owner) return expandAll(program.flow.usesOf(owner).calls.map(program.evaluate));
  if (node.kind !== "call" && node.kind !== "record") return [];
  const overridden = node.kind === "call" ? resultsOfOverrides(node, program) : [];
  if (overridden.length > 0) return expandAll(overridden.map(program.evaluate));
  const callee = program.flow.calleeOf(node);
  const effect = callee.kind === "library" ? callee.row.effect : undefined;
  if (effect === "serves") return [];
  const subject = callee.kind === "library" ? subjectOf(node, callee) : undefined;
  const sources = subject ? [subject] : node.items.flatMap((item) => (item.kind === "spread" ? item.value : []));
  const origins = expandAll(sources.map(program.evaluate));
  // `database.find(key)` only looks like the method of a list, and decoded text is a card that cannot be read.
  const isLookUp = effect === "picks" || effect === "gets" || effect === "decodes";
  if (sources.length > 0 && (origins.length > 0 || !isLookUp)) return origins;
  const passed = expandAll(node.items.map((item) => program.evaluate(valueNodeOf(item))));
  const cards = passed.filter((each) => each.kind === "record" && entryFor(each, "name"));
  return cards.length > 0 ? cards : [unknownAt(node, value)];
}

/** Whether the code of an expression, or of the names and functions that it uses, has a path such as `"card.json"`. */
function namesJsonFile(start: Node, { names }: Program): boolean {
  const roots = new Set([start]);
  for (const root of roots) {
    for (const node of descendantsOf([root])) {
      if (node.kind === "literal" && /^(?!.*(?:\/\/|^\/\.well-known)).*\.json$/.test(String(node.value))) return true;
      const definitions =
        node.kind === "name" || node.kind === "member" ? (names.variableOf(node)?.definitions ?? []) : [];
      for (const definition of roots.size < 50 ? definitions : []) roots.add(definition);
    }
  }
  return false;
}
