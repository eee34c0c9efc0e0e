// Puts lists and records together from what is written between their brackets.
import { fold } from "../../../text/words.ts";
import type { Node } from "../../tree/nodes.ts";
import {
  asChanged,
  isNothing,
  type Entry,
  type Evaluate,
  type Evaluated,
  type EvaluatedList,
  type EvaluatedRecord,
  type Item,
} from "./evaluated.ts";

/** A list that doubles in each line would soon fill the memory. */
const MAX_ITEMS = 20_000;

export class ListDraft {
  readonly items: Item[] = [];
  readonly possible: (() => Evaluated)[] = [];
  isOpen = false;

  constructor(private readonly evaluate: Evaluate) {}

  add(node: Node): void {
    if (node.kind === "spread") this.extend(this.evaluate(node.value));
    else this.items.push({ value: this.evaluate(node), node });
  }

  extend(source: Evaluated): void {
    const list = source.kind === "list" && this.items.length + source.items.length <= MAX_ITEMS ? source : undefined;
    for (const item of list?.items ?? []) this.items.push(item);
    if (list?.isOpen ?? true) this.mayAdd(() => source);
  }

  mayAdd(value: () => Evaluated): void {
    this.possible.push(value);
    this.isOpen = true;
  }

  get content(): Pick<EvaluatedList, "kind" | "items" | "isOpen" | "possible"> {
    return { kind: "list", items: this.items, isOpen: this.isOpen, possible: this.possible };
  }
}

export class RecordDraft {
  readonly positional: Item[] = [];
  isOpen = false;
  readonly #entries = new Map<string, Entry>();
  #source: EvaluatedRecord | undefined;

  constructor(private readonly evaluate: Evaluate) {}

  add(node: Node): void {
    if (node.kind === "spread" && node.of === "entries") this.merge(this.evaluate(node.value));
    else if (node.kind === "spread") this.isOpen = true;
    else if (node.kind !== "entry") this.positional.push({ value: this.evaluate(node), node });
    else {
      const key = this.evaluate(node.key);
      if (key.kind !== "scalar") this.doubtAll();
      else this.set({ key: String(key.value), keyNode: node.key, value: this.evaluate(node.value), node });
    }
  }

  get(key: string): Entry | undefined {
    return this.#entries.get(key);
  }

  /** The key under which a class has an attribute: `default_input_modes` for the keyword `defaultInputModes`. */
  spellingOf(key: string): string {
    return this.#entries.has(key) ? key : ([...this.#entries.keys()].find((other) => fold(other) === fold(key)) ?? key);
  }

  set(entry: Entry): void {
    this.#entries.set(entry.key, entry);
  }

  /** The entry may be replaced, or be added. */
  maySet(entry: Entry): void {
    const old = this.get(entry.key);
    this.set(
      old ? { ...old, value: asChanged(old.value, () => entry.value) } : { ...entry, value: asChanged(entry.value) },
    );
  }

  doubtAll(): void {
    for (const entry of this.#entries.values()) this.set({ ...entry, value: asChanged(entry.value) });
    this.isOpen = true;
  }

  /** Takes in another record's entries. Of a choice, as in `...(beta && { version })`, only its keys are in doubt. */
  merge(source: Evaluated, isCertain = true): void {
    const options = source.kind === "unknown" && source.node.kind === "choice" ? source.alternatives?.() : undefined;
    if (options) {
      for (const option of options) this.merge(option, false);
      return;
    }
    if (isNothing(source)) return;
    if (source.kind !== "record" || source.isOpen) this.doubtAll();
    if (isCertain && source.kind === "record" && source.entries.length > (this.#source?.entries.length ?? 0))
      this.#source = source;
    for (const entry of source.kind === "record" ? source.entries : []) {
      if (isCertain) this.set({ ...entry, isInherited: true });
      else if (this.get(entry.key)) this.maySet(entry);
      else this.isOpen = true;
    }
  }

  get content(): Pick<EvaluatedRecord, "kind" | "entries" | "positional" | "isOpen" | "source"> {
    return {
      kind: "record",
      entries: [...this.#entries.values()],
      positional: this.positional,
      isOpen: this.isOpen,
      source: this.#source,
    };
  }
}
