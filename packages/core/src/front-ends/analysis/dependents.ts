// Finds the code that a fix would break. Serving or logging a whole card relies on none of its values.
import type { Dependent } from "../../contract/front-end.ts";
import { fold } from "../../text/words.ts";
import { lazily } from "../../util/lazily.ts";
import { entriesOf, keyOf } from "../tree/navigate.ts";
import type { Node } from "../tree/nodes.ts";
import type { Program } from "./program.ts";
import { ANY, RESULT, type Uses } from "./uses/uses.ts";
import type { Evaluated, EvaluatedRecord } from "./values/evaluated.ts";

/** The entries that a copy sets: `url` in `{ ...card, url }` and in `card.model_copy(update={"url": url})`. */
export function overridesIn(copy: Node): { key: string; node: Node }[] {
  if (copy.kind !== "record" && copy.kind !== "call") return [];
  const changes = copy.kind === "call" ? copy.items.map((item) => (item.kind === "entry" ? item.value : item)) : [];
  const entries = [copy, ...changes].flatMap((each) =>
    each === copy || each.kind === "record" ? entriesOf(each) : [],
  );
  return entries.map((node) => ({ key: keyOf(node) ?? "", node }));
}

export class Dependents {
  /** `cards` are those of the linted file. */
  constructor(
    private readonly program: Program,
    private readonly cards: readonly EvaluatedRecord[],
  ) {}

  usesOf({ node }: Evaluated): Uses {
    return this.program.flowWithTests().usesOf(node);
  }

  /** Of a new scalar, or of an item that is added to a list or taken out. */
  ofValue(value: Evaluated): Dependent | undefined {
    if (value.kind === "scalar" && value.twin) return value.twin;
    const uses = this.usesOf(value);
    const removal = uses.changes.find(({ how }) => how === "remove" || how === "set");
    return (uses.reads[0] ?? removal)?.node ?? this.ofHandovers(value) ?? this.#readerPastInstalledCode(uses);
  }

  /** Installed code, such as a queue, may give the card back anywhere. Then any read of the value's key may be of it. */
  #readerPastInstalledCode(uses: Uses): Node | undefined {
    const [handover] = uses.handedTo("installed");
    const key = handover?.path.findLast((step) => step !== ANY && step !== RESULT);
    return key === undefined ? undefined : this.program.flowWithTests().importers.readerOfKey(key);
  }

  /** Of a key that is added, or else removed, renamed or given another shape. The fix itself edits what is `rewritten`. */
  ofKey(record: Evaluated, key: string, isAdded = false, rewritten?: ReadonlySet<Node>): Dependent | undefined {
    const { reads, setters } = this.#keyedUses(record, key);
    const keyed = [...reads, ...setters].filter(({ node }) => !rewritten?.has(node));
    const use = keyed.find((each) => (each.key === undefined ? !isAdded : fold(each.key) === fold(key)));
    return use?.node ?? (isAdded ? undefined : this.usesOf(record).escape?.node) ?? this.ofHandovers(record);
  }

  /** Of a key whose value is written a second time. Code that sets the first would leave the second behind. */
  ofRepeatedKey(record: Evaluated, key: string): Dependent | undefined {
    return this.#keyedUses(record, key).setters.find((each) => fold(each.key ?? key) === fold(key))?.node;
  }

  #keyedUses(record: Evaluated, key: string) {
    // The trace of a part leads through the records that copy it.
    const part = record.kind === "record" ? record.entries.find((entry) => entry.key === key)?.node?.parent : undefined;
    const { reads, changes, copies } = this.program.flowWithTests().usesOf(part ?? record.node);
    const overrides = copies.flatMap((copy) => [...overridesIn(copy), ...this.#mergedInto(copy, record)]);
    return { reads, setters: [...changes, ...overrides] };
  }

  /** The entries that a copy takes from another record: `url` in `card | {"url": url}`. */
  #mergedInto(copy: Node, record: Evaluated): { key: string; node: Node }[] {
    const merged = this.program.evaluate(copy);
    if (merged.kind !== "record" || record.kind !== "record") return [];
    const own = new Set(record.entries.map(({ node }) => node));
    return merged.entries.flatMap(({ key, node }) => (node && !own.has(node) ? { key, node } : []));
  }

  /** Where a value leaves the program otherwise than as a part of a card, or goes to code that cannot be told. */
  ofHandovers(value: Evaluated): Dependent | undefined {
    const { handovers, isPartial } = this.usesOf(value);
    const other = handovers.find(
      ({ to, node }) => to === "unresolved" || (to !== "serves" && !this.#withCard().has(node)),
    );
    return other?.node ?? (isPartial ? "unsearched" : undefined);
  }

  /** The calls that get a whole card. */
  readonly #withCard = lazily(
    () => new Set(this.cards.flatMap((card) => this.usesOf(card).handovers.map(({ node }) => node))),
  );
}
