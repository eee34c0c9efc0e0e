import { isSearchedByContent } from "../../../config/content-paths.ts";
import { fieldFor } from "../../fields.ts";
import type { Module } from "../../tree/module.ts";
import { codeAt, entriesOf, headOf, holderNameOf, isKind, keyOf, lastNameOf } from "../../tree/navigate.ts";
import type { CallNode, Node, RecordNode } from "../../tree/nodes.ts";
import type { CardRecipe } from "../library.ts";
import type { Program } from "../program.ts";
import { typeNamedBy } from "../values/calls.ts";
import { valueNodeOf, type EvaluatedRecord } from "../values/evaluated.ts";
import { candidateOf, wireKeyOf, type Candidate } from "./candidate.ts";
import { FEWEST_FIELDS, isCard } from "./look-alikes.ts";

export interface FoundCard extends Candidate {
  /** Where the linted file writes or serves it. That is not the record's own node where another file completes it. */
  site: Node;
  /** The variable or function that holds it. */
  name: string | undefined;
  /** Set where a framework builds it, and `site` is the call. */
  recipe?: CardRecipe;
}

/** A copy may be copied again. */
const MAX_COPIES = 4;

/** A quick test, which spares the evaluator every other call and record of a file. */
function isWorthEvaluating(node: CallNode | RecordNode, program: Program): boolean {
  const keys = entriesOf(node).map((entry) => keyOf(entry) ?? "");
  const type = node.kind === "record" && keys.length >= FEWEST_FIELDS ? typeNamedBy(node.type, program) : undefined;
  const fields = keys.filter((key) => fieldFor(wireKeyOf({ key }, type), "card") !== undefined);
  if (fields.length >= FEWEST_FIELDS || /card$/i.test(lastNameOf(headOf(node)) ?? "")) return true;
  if (node.items.some(({ kind }) => kind === "spread")) return fields.length > 0 || /card/i.test(codeAt(node));
  const changes = node.items.map(valueNodeOf).flatMap((item) => (item.kind === "record" ? entriesOf(item) : []));
  const mayCopy = /card/i.test(codeAt(node)) || changes.some((entry) => fieldFor(keyOf(entry) ?? "", "card"));
  if (node.kind === "record" || !mayCopy) return false;
  const callee = program.flow.calleeOf(node);
  return callee.kind === "library" && (callee.row.effect === "copies" || callee.row.effect === "parses");
}

/** `dict(card)` is no further card, and neither is a copy of an instance that only gets a value at run time. */
function isMereCopy({ source, entries, type }: EvaluatedRecord): boolean {
  if (!source || (type && type.name !== source.type?.name)) return false;
  const added = entries.filter(({ isInherited }) => !isInherited);
  if (source.type) return added.every(({ value }) => value.kind === "unknown" && !value.pieces);
  return added.length === 0 && entries.length === source.entries.length;
}

/** The record that a site makes. A call of a helper makes one only by keywords that the helper passes on. */
function recordAt(site: Node, program: Program): EvaluatedRecord | undefined {
  if (!isKind(site, "call", "record") || !isWorthEvaluating(site, program)) return undefined;
  const value = program.evaluate(site);
  if (value.kind !== "record") return undefined;
  return value.source?.node === site || (value.node === site && !isMereCopy(value)) ? value : undefined;
}

/** A record without a class that is only there to be copied is a part, and is judged as the cards that it becomes. */
function cardsMadeOf(record: EvaluatedRecord, program: Program, depth = 0): Candidate[] {
  const candidate = candidateOf(record, program);
  const mayBePart = !candidate.isOfSdk && !record.type && depth < MAX_COPIES;
  const made = (mayBePart ? record.uses.copies : []).flatMap((node) => {
    const copy = program.evaluate(node);
    return copy.kind === "record" && !isMereCopy(copy) ? cardsMadeOf(copy, program, depth + 1) : [];
  });
  const withCopy = new Set(made.flatMap((card) => card.record.uses.handovers.map(({ node }) => node)));
  const isServedItself = candidate.isServed && record.uses.handovers.some(({ node }) => !withCopy.has(node));
  if (made.length > 0 && !isServedItself) return made;
  return isCard(candidate) ? [candidate] : [];
}

/** Whether a search lists a card under another file, which writes most of it as a part. */
function isListedElsewhere({ node, source }: EvaluatedRecord, program: Program): boolean {
  const path = source?.node.file.path;
  if (!source || source.node.file === node.file || path === undefined || !isSearchedByContent(path)) return false;
  if (path.endsWith(".json")) return true;
  const part = source.uses.isPartial ? undefined : recordAt(source.node, program);
  return part !== undefined && cardsMadeOf(part, program).some(({ record }) => record.node === node);
}

/** The cards that a file writes out. `served` are the records that it serves, wherever they are made. */
export function findCards(
  module: Module,
  program: Program,
  served: Map<EvaluatedRecord, Node>,
  isDiscovered: boolean,
): FoundCard[] {
  const isHere = (node: Node) => node.file === module.file;
  const found = new Map<Node, FoundCard>();
  const add = (card: Candidate, identity: Node, otherwise: Node) => {
    const site = isHere(identity) ? identity : otherwise;
    if (!found.has(identity)) found.set(identity, { ...card, site, name: holderNameOf(site) });
  };

  for (const site of module.nodes) {
    const written = recordAt(site, program);
    if (!written || (isDiscovered && isListedElsewhere(written, program))) continue;
    for (const card of cardsMadeOf(written, program))
      add(card, card.record === written ? site : card.record.node, site);
  }
  for (const [copy, site] of served) {
    const record = isMereCopy(copy) && copy.source ? copy.source : copy;
    const candidate = candidateOf(record, program);
    const isListed = [...found.values()].some((card) => card.record.node === record.node);
    const hasOwnFile =
      !isHere(record.node) &&
      (record.node.file.path?.endsWith(".json") === true || isCard({ ...candidate, isServed: false }));
    const isElsewhere = hasOwnFile || (isDiscovered && isListedElsewhere(record, program));
    if (!isListed && !isElsewhere && isCard({ ...candidate, isServed: true }))
      add({ ...candidate, isServed: true }, record.node, site);
  }
  return [...found.values()];
}
