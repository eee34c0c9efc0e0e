import { enclosing, keyOf, withoutCasts } from "../../tree/navigate.ts";
import type { CallNode, ClassNode, MemberNode, Node, RecordNode, Variable } from "../../tree/nodes.ts";
import type { Callee } from "../modules/calls.ts";
import type { Importers } from "../modules/importers.ts";
import type { Names } from "../modules/names.ts";
import { fold } from "../../../text/words.ts";
import { ANY, MAYBE, RESULT, Uses, type Mutation, type Handover, type Path } from "./uses.ts";

export const MAX_STEPS = 50_000;
/** A card takes a few hundred. */
const MIN_STEPS = 1000;
/** A scope of a requirement of a skill lies seven steps deep in a card, which a method of a class may return. */
const MAX_PATH_LENGTH = 12;
/** Code that wraps a value again and again, as a recursive function does, has endless paths to it. */
const MAX_PATHS_AT_A_NODE = 12;

export interface Resolvers {
  names: Names;
  importers: Importers;
  calleeOf: (node: CallNode | RecordNode) => Callee;
  /** Each trace that runs out halves it: a structure that the whole program shares would exhaust the next one too. */
  stepLimit: number;
}

/** An expression that holds the traced value at a path. */
export interface Holder {
  node: Node;
  path: Path;
  /** Set past a copy of the value, whose changes leave the value alone. */
  isCopy: boolean;
}

/** The step that a key stands for. An index, or a key that is not written out, may be any. */
export const stepFor = (key: string | undefined): string =>
  key === undefined || /^-?\d+$/.test(key) ? ANY : fold(key);

/** One value while it is followed forwards: the holders that are still to visit, and what was found so far. */
export class Trace {
  readonly uses = new Uses();
  readonly #queue: Holder[] = [];
  readonly #seen = new Map<Node | Variable, Set<string>>();
  #isCopy = false;

  constructor(
    readonly origin: Node,
    readonly resolvers: Resolvers,
  ) {}

  /** Visits the holders in order of distance, while `visit` adds more. */
  run(visit: (node: Node, path: Path) => void): Uses {
    const files = new Set([this.origin.file]);
    let textLeft = this.resolvers.importers.maxText;
    for (const [index, { node, path, isCopy }] of this.#queue.entries()) {
      if (!files.has(node.file)) textLeft -= node.file.text.length;
      files.add(node.file);
      const isExhausted = index >= this.resolvers.stepLimit;
      if (isExhausted) this.resolvers.stepLimit = Math.max(MIN_STEPS, index / 2);
      if (isExhausted || textLeft < 0) {
        this.uses.isPartial = true;
        break;
      }
      this.#isCopy = isCopy;
      visit(node, path);
    }
    return this.uses;
  }

  get holders(): readonly Holder[] {
    return this.#queue;
  }

  hold(node: Node, path: Path): void {
    if (this.#isNew(node, path)) this.#queue.push({ node, path, isCopy: this.#isCopy });
  }

  /** `into` gets the entries of a holder. If that is the value itself, all that follows from here is a copy. */
  copy(into: Node, path: Path): void {
    if (path.length === 0) {
      if (!this.#isCopy) this.uses.copies.push(into);
      this.#isCopy = true;
    }
    this.hold(into, path);
  }

  assign(variable: Variable, path: Path): void {
    if (!this.#isNew(variable, path)) return;
    const { nodes, namespaces, isPartial } = this.resolvers.importers.referencesTo(variable);
    this.uses.isPartial ||= isPartial;
    for (const node of nodes) this.hold(node, path);
    for (const { node, name } of namespaces) this.hold(node, [stepFor(name), ...path]);
  }

  /** The methods of a class and of its bases see the value. */
  assignToSelf(owner: ClassNode, path: Path): void {
    for (const { self } of this.resolvers.names.lineageOf(owner).classes) this.assign(self, path);
  }

  /** The methods, the class itself and each of its instances see the value. */
  storeInClass(owner: ClassNode, path: Path): void {
    this.assignToSelf(owner, path);
    this.hold(owner, path);
    this.hold(owner, [RESULT, ...path]);
    const extended = owner.isExtension ? this.resolvers.names.classNamedBy(owner.bases[0]) : undefined;
    if (extended) this.storeInClass(extended, path);
  }

  /** The value was put into what an expression stands for, so the names that lead there now hold it. */
  storeIn(expression: Node, path: Path): void {
    const node = withoutCasts(expression);
    const variable = this.resolvers.names.variableOf(node);
    if (variable?.selfOf) this.storeInClass(variable.selfOf, path);
    else if (variable && this.#isNew(node, ["into", ...path])) {
      this.assign(variable, path);
      for (const definition of variable.definitions) {
        if (definition.kind === "parameter") this.handOver("installed", enclosing(node, "write", "call") ?? node, path);
        else if (definition.value && /^(?:name|member)$/.test(definition.value.kind))
          this.storeIn(definition.value, path);
      }
    } else if (node.kind === "member" && !variable) this.storeIn(node.object, [stepFor(keyOf(node)), ...path]);
  }

  storeAt(target: MemberNode, path: Path): void {
    const { names, importers } = this.resolvers;
    const variable = names.variableOf(target);
    if (variable) this.assign(variable, path);
    else this.storeIn(target.object, [stepFor(keyOf(target)), ...path]);
    // A framework hands `app.state.card` back as `request.app.state.card`.
    const isForeign = !variable && (names.definitionOf(target.object)?.kind ?? "external") === "external";
    for (const node of isForeign ? importers.membersLike(target) : []) this.hold(node, path);
  }

  declare(type: Node | undefined, path: Path): void {
    if (type && !this.#isCopy && !path.includes(MAYBE)) this.uses.types.push({ type, path });
  }

  change(change: Omit<Mutation, "isOnCopy">): void {
    this.uses.changes.push({ ...change, isOnCopy: this.#isCopy });
  }

  /** Reading a list reads its items too, but not what lies deeper. */
  read(node: Node, path: Path, key?: string): void {
    if (path.length <= 1 && !path.includes(MAYBE)) this.uses.reads.push({ node, key });
  }

  handOver(to: Handover["to"], node: Node, path: Path): void {
    if (!path.includes(MAYBE)) this.uses.handovers.push({ to, node, path });
  }

  #isNew(holder: Node | Variable, path: Path): boolean {
    const seen = this.#seen.get(holder) ?? new Set();
    this.#seen.set(holder, seen);
    if (path.length > MAX_PATH_LENGTH || seen.size >= MAX_PATHS_AT_A_NODE) return false;
    return seen.size < seen.add(`${String(this.#isCopy)} ${path.join()}`).size;
  }
}
