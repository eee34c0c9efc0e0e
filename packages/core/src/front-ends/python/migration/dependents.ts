// The code that works with the pydantic models of a card, and would not work with its protobuf messages.
import type { Kind } from "../../../spec/fields.ts";
import type { Program } from "../../analysis/program.ts";
import type { Uses } from "../../analysis/uses/uses.ts";
import { entryFor, type EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import type { Node } from "../../tree/nodes.ts";
import { mayBeNone } from "../sdk/parts.ts";
import { fieldAt, RefusedUses } from "../sdk/refused-uses.ts";

/** A field that is not set reads as None from a model, and as "", False or an empty message from a message. */
function testOfUnsetField(instance: EvaluatedRecord, kind: Kind, { reads }: Uses): Node | undefined {
  return reads.find(({ key = "", node: { parent } }) => {
    const [type, given] = [fieldAt(kind, key)?.type, entryFor(instance, key)];
    const isMessage = typeof type === "object" && "object" in type;
    const isTested = parent?.kind === "opaque" && parent.use === "tests";
    return (isTested || (isMessage && parent?.kind !== "member")) && (!given || mayBeNone(given.value));
  })?.node;
}

/** A message copies its arguments, so a later change of one no longer reaches the card. */
function lateChangeOfArgument(card: Node, { changes }: Uses): Node | undefined {
  return changes.find(
    ({ target, node }) => target.kind === "name" && (node.file !== card.file || node.range[0] > card.range[0]),
  )?.node;
}

export function findBrokenUse(card: EvaluatedRecord, instances: Map<EvaluatedRecord, Kind>, program: Program) {
  const flow = program.flowWithTests();
  const refused = new RefusedUses(flow, (node) => mayBeNone(program.evaluate(node)));
  for (const [instance, kind] of instances) {
    const uses = flow.usesOf(instance.node);
    refused.search(uses, { object: kind });
    const broken =
      refused.found[0]?.node ??
      testOfUnsetField(instance, kind, uses) ??
      (instance === card ? undefined : lateChangeOfArgument(card.node, uses));
    if (broken) return broken;
  }
  return undefined;
}
