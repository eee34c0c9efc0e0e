// The code that works with the pydantic models of a card, and would not work with its protobuf messages.
import type { Kind } from "../../../spec/fields.ts";
import type { Program } from "../../analysis/program.ts";
import type { Flow } from "../../analysis/uses/flow.ts";
import type { Mutation } from "../../analysis/uses/uses.ts";
import { entryFor, type EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import { enclosing, isKind } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { mayBeNothing } from "../../analysis/values/parts.ts";
import { fieldAt, RefusedUses } from "../sdk/refused-uses.ts";

/** A field that is not set reads as None from a model, and as "", False or an empty message from a message. */
function readOfUnsetField(instance: EvaluatedRecord, kind: Kind, flow: Flow): Node | undefined {
  return flow.usesOf(instance.node).reads.find(({ key = "", node }) => {
    const [field, given] = [fieldAt(kind, key), entryFor(instance, key)];
    if (!field || field.presence === "required" || (given && !mayBeNothing(given.value))) return false;
    const isMessage = typeof field.type === "object" && "object" in field.type;
    const isLogged = flow
      .usesOf(node)
      .handedTo("logs")
      .some((log) => log.node === node.parent);
    // An empty message is true, and every other empty value is as false as None.
    return !isLogged && node.parent?.kind !== "member" && (isMessage || !isKind(node.parent, "block", "choice"));
  })?.node;
}

const shareScope = (a: Node, b: Node): boolean =>
  a.file === b.file && enclosing(a, "function") === enclosing(b, "function");

/** A message copies its arguments, so a change of one reaches the card only if it surely comes first. */
function comesFirst({ node, target }: Mutation, argument: Node, card: Node): boolean {
  if (shareScope(node, card)) return node.range[0] < card.range[0];
  const references = target.kind === "name" ? target.variable?.references : undefined;
  const isPassedOnBefore = references?.some(
    ({ range, parent }) => range[0] < node.range[0] && parent?.kind !== "member",
  );
  return shareScope(node, argument) && isPassedOnBefore === false;
}

export function findBrokenUse(card: EvaluatedRecord, instances: Map<EvaluatedRecord, Kind>, program: Program) {
  const flow = program.flowWithTests();
  const refused = new RefusedUses(flow, (node) => mayBeNothing(program.evaluate(node)));
  refused.search(flow.usesOf(card.node), { object: "card" });
  const throughCard = new Set(refused.changes);
  for (const [instance, kind] of instances) {
    const uses = flow.usesOf(instance.node);
    refused.search(uses, { object: kind });
    const lateChange = uses.changes.find(
      (change) => !throughCard.has(change.node) && !comesFirst(change, instance.node, card.node),
    );
    const broken = refused.found[0]?.node ?? readOfUnsetField(instance, kind, flow) ?? lateChange?.node;
    if (broken) return broken;
  }
  return undefined;
}
