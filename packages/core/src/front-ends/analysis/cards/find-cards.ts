import { isSearchedByContent } from "../../../config/content-paths.ts";
import { fieldFor } from "../../fields.ts";
import type { Module } from "../../tree/module.ts";
import { codeAt, entriesOf, headOf, holderNameOf, isInside, keyOf, lastNameOf } from "../../tree/navigate.ts";
import type { CallNode, Node, RecordNode } from "../../tree/nodes.ts";
import type { Program } from "../program.ts";
import { typeNamedBy } from "../values/calls.ts";
import type { EvaluatedRecord } from "../values/evaluated.ts";
import { candidateOf, wireKeyOf, type Candidate } from "./candidate.ts";
import { FEWEST_FIELDS, isCard } from "./look-alikes.ts";

export interface FoundCard extends Candidate {
  /** Where the linted file writes it. That is not the record's own node where other code completes the card. */
  site: Node;
  /** The variable or function that holds it. */
  name: string | undefined;
}

/** A copy may be copied again. */
const MAX_COPIES = 4;

/** A quick test, which spares the evaluator every other call and record of a file. */
function isWorthEvaluating(node: CallNode | RecordNode, program: Program): boolean {
  const keys = entriesOf(node).map((entry) => keyOf(entry) ?? "");
  const type = node.kind === "record" && keys.length >= FEWEST_FIELDS ? typeNamedBy(node.type, program) : undefined;
  const fields = keys.filter((key) => fieldFor(wireKeyOf({ key }, type), "card") !== undefined);
  const head = headOf(node);
  if (fields.length >= FEWEST_FIELDS || /card$/i.test(lastNameOf(head) ?? "")) return true;
  if (node.items.some(({ kind }) => kind === "spread")) return fields.length > 0 || /card/i.test(codeAt(node));
  if (node.kind === "record" || !/card/i.test(codeAt(node))) return false;
  const callee = program.flow.calleeOf(node);
  return callee.kind === "library" && (callee.row.effect === "copies" || callee.row.effect === "parses");
}

/** The record that a site makes. A call of a helper makes one only if it writes the keys, as `make(**fields)` has it. */
function recordAt(site: Node, program: Program): EvaluatedRecord | undefined {
  const value = program.evaluate(site);
  if (value.kind !== "record") return undefined;
  const written = value.entries.filter(({ keyNode }) => isInside(keyNode, site));
  return value.node === site || (written.length >= FEWEST_FIELDS && written.every(({ node }) => node?.parent === site))
    ? value
    : undefined;
}

/** A record without a class that is only there to be copied is judged as the cards that it becomes. */
function cardsMadeOf(candidate: Candidate, program: Program, depth = 0): Candidate[] {
  const { record, isOfSdk, isServed } = candidate;
  const isPart = !isOfSdk && !record.type && depth < MAX_COPIES;
  const copies = (isPart ? record.uses.copies : []).flatMap((node) => {
    const copy = program.evaluate(node);
    return copy.kind === "record" && !isMereCopy(copy, record)
      ? cardsMadeOf(candidateOf(copy, program), program, depth + 1)
      : [];
  });
  const isServedAsItIs =
    isServed && record.uses.handovers.some(({ node }) => !copies.some((copy) => reaches(copy, node)));
  return copies.length > 0 && !isServedAsItIs ? copies : isCard(candidate) ? [candidate] : [];
}

const reaches = ({ record }: Candidate, receiver: Node): boolean =>
  record.uses.handovers.some(({ node }) => node === receiver);

/** `dict(card)` and `card.model_dump()` are no further card. */
const isMereCopy = (copy: EvaluatedRecord, source?: EvaluatedRecord): boolean =>
  copy.entries.length > 0 &&
  copy.entries.every(({ isInherited }) => isInherited) &&
  (source ? copy.type === source.type && copy.entries.length === source.entries.length : copy.type === undefined);

/** Whether a search lists the card under another file, which writes most of it as a part. */
function isListedElsewhere({ record }: Candidate, module: Module, program: Program): boolean {
  const [first] = record.entries.filter(
    ({ isInherited, keyNode }) => isInherited && keyNode.file !== module.file && keyNode.kind !== "field",
  );
  const part = first?.node?.parent;
  const path = part?.file.path;
  if (!part || path === undefined || !isSearchedByContent(path) || program.graph.files.repository?.isRemote)
    return false;
  const source = recordAt(part, program);
  if (!source || (part.kind !== "call" && part.kind !== "record") || !isWorthEvaluating(part, program)) return false;
  const isJson = path.endsWith(".json");
  return isJson || cardsMadeOf(candidateOf(source, program), program).some((card) => card.record.node === record.node);
}

/** The cards that a file writes, in order of position. `served` are the records that it serves, wherever they are made. */
export function findCards(
  module: Module,
  program: Program,
  served: Map<EvaluatedRecord, Node>,
  isDiscovered: boolean,
): FoundCard[] {
  const found = new Map<EvaluatedRecord, FoundCard>();
  const add = (card: Candidate, site: Node) => {
    const own =
      card.record.node.file === module.file && !isInside(card.record.entries[0]?.keyNode ?? site, site)
        ? card.record.node
        : site;
    const key = [...found.keys()].find((other) => isSameCard(other, card.record)) ?? card.record;
    if (!found.has(key) || site === card.record.node) found.set(key, { ...card, site: own, name: holderNameOf(own) });
  };

  for (const site of module.nodes) {
    const record =
      (site.kind === "call" || site.kind === "record") && isWorthEvaluating(site, program)
        ? recordAt(site, program)
        : undefined;
    if (!record || copiesWholeCard(record, program)) continue;
    for (const card of cardsMadeOf(candidateOf(record, program), program)) {
      const isCompletedHere = card.record.node.file === module.file && card.record !== record;
      if (!(isDiscovered && card.record === record && isListedElsewhere(card, module, program)))
        add(card, isCompletedHere ? card.record.node : site);
    }
  }
  for (const [record, site] of served) {
    const card = { ...candidateOf(record, program), isServed: true };
    const isKnown = [...found.keys()].some((other) => other.node === record.node) || copiesWholeCard(record, program);
    const isOwnCardElsewhere =
      record.node.file !== module.file && (isCard({ ...card, isServed: false }) || card.isOfSdk);
    if (!isKnown && !isOwnCardElsewhere && isCard(card))
      add(card, record.node.file === module.file ? record.node : site);
  }
  return [...found.values()].sort((a, b) => a.site.range[0] - b.site.range[0]);
}

/** One expression gives a record for each frame that it is evaluated in. */
const isSameCard = (a: EvaluatedRecord, b: EvaluatedRecord): boolean =>
  a.node === b.node && a.entries[0]?.keyNode === b.entries[0]?.keyNode;

/** Whether a record adds neither an entry nor a class to the card that it copies. */
function copiesWholeCard(record: EvaluatedRecord, program: Program): boolean {
  const origin = record.entries[0]?.node?.parent;
  const source = origin && origin !== record.node ? program.evaluate(origin) : undefined;
  return (
    source?.kind === "record" &&
    source.type?.path === record.type?.path &&
    isMereCopy({ ...record, type: source.type }, source)
  );
}
