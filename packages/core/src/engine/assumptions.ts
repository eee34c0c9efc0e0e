// Decides which problems and fixes still hold in a card that has unknown values.
import type { Unknowns } from "../contract/front-end.ts";
import type { Assumptions, Problem, Rule } from "../contract/rule.ts";
import { copiesIn, type Edit } from "../edit/edits.ts";
import type { Located } from "../json/located.ts";
import type { Card } from "../model/card.ts";
import { entriesOf, KnownValues } from "../unknowns/known-values.ts";

function patternsOf(assumptions: Assumptions | undefined, card: Card, problem: Problem): string[] {
  if (typeof assumptions === "function") return assumptions(card, problem);
  return (Array.isArray(assumptions) ? assumptions : assumptions?.[problem.messageId]) ?? [];
}

/** What is certain about one card that has unknown values. */
export class Certainty extends KnownValues {
  constructor(
    private readonly card: Card,
    unknowns: Unknowns,
  ) {
    super(card.root.node, unknowns);
  }

  holds(rule: Rule, problem: Problem): boolean {
    const { at = this.root, mark, place } = problem;
    // A problem with a key holds whatever its value. A missing field is marked at its object's key too, and needs the object.
    const isKeyOnly = mark === "key" && typeof at.key === "string" && !at.isObject();
    const isWritten = place !== undefined || isKeyOnly || this.knows(".", at);
    return isWritten && !this.#mayBeShadowed(at) && this.#knowsAll(rule.assumes, problem);
  }

  allowsFix(rule: Rule, problem: Problem, fix: readonly Edit[]): boolean {
    return this.#knowsAll(rule.fixAssumes, problem) && this.allowsEdits(fix);
  }

  /** Edits may move an unknown value. They may not drop or replace one, nor change an open list or object. */
  allowsEdits(edits: readonly Edit[]): boolean {
    const copies = edits.flatMap((edit) => ("value" in edit ? copiesIn(edit.value) : []));
    const carried = new Set(copies.map(({ pointer }) => pointer));
    const losesNothing = (node: Located): boolean =>
      this.knows("**", node) ||
      carried.has(node.pointer) ||
      (this.knows(".", node) && entriesOf(node).every(losesNothing));
    return edits.every((edit) => {
      if (edit.op === "splice") return true;
      if (edit.op === "insert") return this.knows(".", edit.into);
      if (edit.op === "set") return losesNothing(edit.at);
      return this.knows("..", edit.at) && (edit.op === "rename" || losesNothing(edit.at));
    });
  }

  #knowsAll(assumptions: Assumptions | undefined, problem: Problem): boolean {
    return patternsOf(assumptions, this.card, problem).every((pattern) => this.knows(pattern, problem.at));
  }

  /** `protocol_binding` is read only where `protocolBinding` is absent, and an open object may still get that key. */
  #mayBeShadowed({ trail }: Located): boolean {
    return trail.some(({ name, parent }) => /_|^[A-Z]/.test(name) && parent && this.unknowns.isOpen(parent));
  }
}
