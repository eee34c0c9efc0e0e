import type { Module } from "../../tree/module.ts";
import { descendantsOf, enclosing } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import type { Program } from "../program.ts";
import { entryFor, valueNodeOf, type Evaluated, type EvaluatedRecord } from "../values/evaluated.ts";
import { servedIn } from "./routes.ts";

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

/** What a file serves as the card. */
export function servedValuesIn(module: Module, program: Program): ServedValues {
  const served: ServedValues = { records: new Map(), unread: [] };
  for (const { node, isBySdk } of servedIn(module, program)) {
    const values = possibleValuesOf(node, program);
    const records = values.filter((value) => value.kind === "record").filter((record) => !isErrorBody(record));
    for (const record of records) served.records.set(record, node);
    // A handler's other answers are errors and redirects.
    const isMainAnswer = isBySdk || enclosing(node, "block", "function")?.kind !== "block";
    if (records.length === 0 && isMainAnswer && values.some((value) => isLoadedUnseen(value, program)))
      served.unread.push(node);
  }
  return served;
}

/** Looks through choices, providers, options and calls that pass a card on. */
function possibleValuesOf(node: Node, program: Program, depth = 0): Evaluated[] {
  const definition = program.names.definitionOf(node);
  if (definition?.kind !== "code" || definition.node.kind !== "function")
    return expand(program.evaluate(node), program, depth);
  const results = depth < MAX_DEPTH ? program.graph.moduleOf(definition.node).returnsOf(definition.node) : [];
  return results.flatMap(({ value }) => possibleValuesOf(value, program, depth + 1));
}

function expand(value: Evaluated, program: Program, depth: number): Evaluated[] {
  if (depth >= MAX_DEPTH) return [];
  if (value.kind === "list") return value.items[0] ? expand(value.items[0].value, program, depth + 1) : [];
  if (value.kind === "record") {
    const provider = value.entries.find(({ key }) => /card_?provider$|^agent_?card$/i.test(key))?.node;
    return provider ? possibleValuesOf(valueNodeOf(provider), program, depth + 1) : [value];
  }
  if (value.kind === "scalar") return [];
  const alternatives = value.alternatives?.() ?? [];
  if (alternatives.length > 0) return alternatives.flatMap((each) => expand(each, program, depth + 1));
  const { node } = value;
  const callee = node.kind === "call" ? program.flow.calleeOf(node) : undefined;
  if (callee?.kind === "library" && callee.row.effect === "serves") return [];
  if (node.kind !== "call" || callee?.kind === "function") return [value];
  const subject = callee?.kind === "library" && callee.subject?.parent !== node ? callee.subject : undefined;
  const passed = [...(subject ? [subject] : []), ...node.items.map(valueNodeOf)].flatMap((item) =>
    expand(program.evaluate(item), program, depth + 1),
  );
  const cards = passed.filter((each) => each.kind === "record" && entryFor(each, "name"));
  return cards.length > 0 ? cards : callee?.kind === "library" && callee.row.effect === "sends" ? passed : [value];
}

/** Whether a call makes it, from anything but a JSON file. A parameter is its callers' business. */
function isLoadedUnseen(value: Evaluated, program: Program): boolean {
  if (value.kind === "record") return value.isOpen && !namesJsonFile(value.node, program);
  return (
    value.kind === "unknown" && !value.syntaxError && value.node.kind === "call" && !namesJsonFile(value.node, program)
  );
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
