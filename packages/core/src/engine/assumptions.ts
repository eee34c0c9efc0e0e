// Decides which problems and fixes still hold in a card that has unknown values.
import type { Unknowns } from "../contract/front-end.ts";
import type { Assumptions, Problem, Rule } from "../contract/rule.ts";
import { copiesIn, type Edit } from "../edit/edits.ts";
import type { Located } from "../json/located.ts";
import type { Card } from "../model/card.ts";
import { fold } from "../text/words.ts";

function patternsOf(assumptions: Assumptions | undefined, card: Card, problem: Problem): string[] {
  if (typeof assumptions === "function") return assumptions(card, problem);
  return (Array.isArray(assumptions) ? assumptions : assumptions?.[problem.messageId]) ?? [];
}

const entriesOf = (node: Located): Located[] => (node.isList() ? node.elements : node.members);

export type UnknownValues = Pick<Unknowns, "all" | "expressionAt" | "isOpen">;

/** What is certain about one card that has unknown values. */
export class Certainty {
  /** The pointers of the unknown and open values, and of all that holds one. */
  readonly #inDoubt = new Set<string>();
  readonly #answers = new Map<string, boolean>();

  constructor(
    private readonly card: Card,
    private readonly unknowns: UnknownValues,
  ) {
    for (const doubtful of unknowns.all) {
      for (let node: Located | undefined = doubtful; node; node = node.parent) this.#inDoubt.add(node.pointer);
    }
  }

  /** Whether the values that a pattern names are known. See `Assumptions`. */
  knows(pattern: string, at: Located = this.card.root.node): boolean {
    if (!pattern.startsWith("/")) return this.#follow(at, pattern.split("/"));
    const answer = this.#answers.get(pattern) ?? this.#follow(this.card.root.node, pattern.split("/").slice(1));
    this.#answers.set(pattern, answer);
    return answer;
  }

  holds(rule: Rule, problem: Problem): boolean {
    const { at = this.card.root.node, mark, place } = problem;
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
      !this.#inDoubt.has(node.pointer) ||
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

  #follow(node: Located, [step, ...rest]: string[]): boolean {
    if (step === ".") return this.#follow(node, rest);
    if (step === "..") return this.#follow(node.parent ?? node, rest);
    if (step === "**") return !this.#inDoubt.has(node.pointer);
    if (this.unknowns.expressionAt(node) !== undefined) return false;
    const isClosed = !this.unknowns.isOpen(node);
    if (step === undefined) return isClosed;
    if (step === "*") return isClosed && entriesOf(node).every((entry) => this.#follow(entry, rest));
    const spellings = node.members.filter(({ name }) => fold(name) === fold(step));
    return (isClosed || node.member(step) !== undefined) && spellings.every((member) => this.#follow(member, rest));
  }
}
