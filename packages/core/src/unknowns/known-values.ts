import type { Unknowns } from "../contract/front-end.ts";
import type { Located } from "../json/located.ts";
import { fold } from "../text/words.ts";

export type UnknownValues = Pick<Unknowns, "all" | "expressionAt" | "isOpen">;

export const entriesOf = (node: Located): Located[] => (node.isList() ? node.elements : node.members);

/** Says which values of a card in code are known. Patterns are written as a rule's `Assumptions` are. */
export class KnownValues {
  /** The pointers of the unknown and open values, and of all that holds one. */
  readonly #inDoubt = new Set<string>();
  readonly #answers = new Map<string, boolean>();

  constructor(
    protected readonly root: Located,
    protected readonly unknowns: UnknownValues,
  ) {
    for (const doubtful of unknowns.all) {
      for (let node: Located | undefined = doubtful; node; node = node.parent) this.#inDoubt.add(node.pointer);
    }
  }

  /** A pattern that does not start with `/` counts from `at`. */
  knows(pattern: string, at: Located = this.root): boolean {
    if (!pattern.startsWith("/")) return this.#follow(at, pattern.split("/"));
    const answer = this.#answers.get(pattern) ?? this.#follow(this.root, pattern.split("/").slice(1));
    this.#answers.set(pattern, answer);
    return answer;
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
