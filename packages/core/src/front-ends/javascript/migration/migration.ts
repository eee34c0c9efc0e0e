import type { Dependent } from "../../../contract/front-end.ts";
import type { TextFile } from "../../../contract/place.ts";
import { FIELDS, type Field, type Kind } from "../../../spec/fields.ts";
import { Dependents } from "../../analysis/dependents.ts";
import type { Program } from "../../analysis/program.ts";
import { asWritten, type EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import { optionsOf } from "../../analysis/values/parts.ts";
import { Obstacle } from "../../code/obstacle.ts";
import { codeAt, descendantsOf, entriesOf, isKind, keyOf } from "../../tree/navigate.ts";
import type { EntryNode, ListNode, Node, RecordNode } from "../../tree/nodes.ts";
import { gettersOf } from "../sdk/serving.ts";
import { demandedKeysOf } from "../sdk/shapes.ts";
import type { Property } from "./parts.ts";
import type { Rewrite } from "./rewrite.ts";

const LOOSE_TYPE = /^(?:const|any|unknown)$/;
/** As in `AgentCard["security"]` and `Omit<AgentCard, "url">`. */
const NAMES_OLD_FIELD = /["'](?:security|additionalInterfaces|url)["']/;

/** The casts and annotations on an expression and on those around it, up to its variable, its function or `limit`. */
export function typesOn(node: Node, isLimit?: (outer: Node) => boolean): Node[] {
  const types: Node[] = [];
  for (let outer: Node | undefined = node; outer && !isLimit?.(outer); outer = outer.parent) {
    if (isKind(outer, "cast", "bind", "field", "function") && outer.type) types.push(outer.type);
    if (isKind(outer, "bind", "field", "function")) break;
  }
  return types;
}

/** The migration of one file's cards while it is planned: what it may edit, and which code relies on that. */
export class ScriptMigration {
  /** The lists and objects that it edits. */
  readonly edited = new Set<Node>();
  readonly #taken = new Set<Node>();
  readonly #changedKeys: { record: EvaluatedRecord; key: string; isAdded?: boolean }[] = [];
  readonly #dependents: Dependents;

  constructor(
    readonly rewrite: Rewrite,
    readonly cards: readonly EvaluatedRecord[],
    private readonly file: TextFile,
    private readonly program: Program,
  ) {
    this.#dependents = new Dependents(
      program,
      cards.flatMap((card) => this.#withAliases(card)),
    );
  }

  /** A card comes back from the SDK where code asks a handler for it. */
  #withAliases(record: EvaluatedRecord): EvaluatedRecord[] {
    return [record, ...gettersOf(record.node, this.program).map((node) => ({ ...record, node, entries: [] }))];
  }

  /** Notes that what lies under a key gets another shape. */
  changes(record: EvaluatedRecord, key: string, isAdded?: boolean): void {
    this.#changedKeys.push({ record, key, isAdded });
  }

  /** An entry that stays where it is. Code that replaces it later would bring the old form back. */
  property(record: EvaluatedRecord, key: string): Property | undefined {
    const entry = record.entries.find((each) => each.key === key);
    const isChangedLater = entry && (!entry.node || asWritten(entry.value) !== entry.value);
    if (isChangedLater && !this.#dependents.ofKey(record, key)) throw new Obstacle("scriptUnknownPart", key);
    if (isChangedLater) this.changes(record, key);
    return this.#written(record, key);
  }

  /** An entry that is about to be moved, renamed or reshaped. Code that uses its key counts even where there is none. */
  take(record: EvaluatedRecord, key: string): Property | undefined {
    const property = this.property(record, key);
    this.changes(record, key);
    if (!property) return undefined;
    this.editable(property.node.parent, key);
    this.#taken.add(property.node);
    return property;
  }

  #written({ entries, node: owner }: EvaluatedRecord, key: string): Property | undefined {
    const entry = entries.find((each) => each.key === key);
    const own = owner.kind === "record" ? entriesOf(owner).findLast((each) => keyOf(each) === key) : undefined;
    const node = entry?.node ?? own;
    if (node?.kind !== "entry") return undefined;
    const value = asWritten(entry?.node ? entry.value : this.program.evaluate(node.value));
    return { key, node, value: value.kind === "scalar" && value.value === undefined ? undefined : value };
  }

  /** The list or object that holds a part of a card. It throws if that must stay as it is. */
  editable(node: Node | undefined, key: string): ListNode | RecordNode {
    if (!isKind(node, "list", "record")) throw new Obstacle("scriptUnknownPart", key);
    if (node.file !== this.file) throw new Obstacle("scriptImportedPart", key);
    const types = typesOn(node, (outer) => this.cards.some((card) => card.node === outer));
    if (!types.every((type) => this.#followsSdk(type))) throw new Obstacle("scriptTypedPart", key);
    this.edited.add(node);
    return node;
  }

  /** Whether a type fits in 1.x too, as `AgentSkill[]` does. */
  #followsSdk(type: Node): boolean {
    const { names, graph } = this.program;
    const isOfSdk = descendantsOf([type]).some((part) => graph.dialect.sdk.has(names.pathOf(part) ?? ""));
    return LOOSE_TYPE.test(codeAt(type)) || (isOfSdk && !NAMES_OLD_FIELD.test(codeAt(type)));
  }

  /** The records that are spread into one. */
  #basesOf({ node }: EvaluatedRecord): EvaluatedRecord[] {
    const spreads = node.kind === "record" ? node.items.filter((item) => item.kind === "spread") : [];
    return spreads
      .flatMap(({ value }) => optionsOf(this.program.evaluate(value)))
      .filter((base) => base.kind === "record");
  }

  /** Adds, empty, the optional fields that the compiler demands. `given` are those that other edits supply. */
  complete(record: EvaluatedRecord, kind: Kind, name: string, given: readonly string[] = []): void {
    const isCopyOfCard = this.#basesOf(record).some((base) => this.cards.some(({ node }) => node === base.node));
    for (const [key, field] of Object.entries<Field>(FIELDS[kind])) {
      if (!demandedKeysOf(kind).includes(key) || field.presence === "required" || given.includes(key)) continue;
      const written = this.#written(record, key);
      if (written?.value ?? (!written && isCopyOfCard)) continue;
      const container = this.editable(written?.node.parent ?? record.node, name);
      const empty = this.#emptyValueOf(field, container);
      if (empty !== "undefined") this.changes(record, key, true);
      if (written) this.rewrite.edit(written.node.range, `${key}: ${empty}`);
      else this.rewrite.add(container, `${key}: ${empty}`);
    }
  }

  /** What 1.x takes for a field that is not set. */
  #emptyValueOf({ type }: Field, container: Node): string {
    if (type === "string" || type === "url") return this.rewrite.quote("");
    if (type === "boolean") return "false";
    if (type === "data" || "object" in type) return "undefined";
    if ("map" in type) return "{}";
    // Under `as const`, a bare `[]` would be read-only.
    return typesOn(container).map(codeAt).includes("const") ? "[] as never[]" : "[]";
  }

  /** An entry that overrides one of a spread must not go alone, or the overridden one would come back. */
  checkOverrides(): void {
    for (const { record, key } of this.#changedKeys) {
      const isTaken = (node: EntryNode | undefined) => !node || this.#taken.has(node);
      const [own, ...overridden] = [record, ...this.#basesOf(record)].map((each) => this.#written(each, key)?.node);
      if (own && isTaken(own) && !overridden.every(isTaken)) throw new Obstacle("scriptSplitPart", key);
    }
  }

  /** The first code that relies on what is changed, and is not itself rewritten. */
  get dependent(): Dependent | undefined {
    for (const { record, key, isAdded } of this.#changedKeys) {
      for (const each of this.#withAliases(record)) {
        const dependent = this.#dependents.ofKey(each, key, isAdded, this.#taken);
        if (dependent) return dependent;
      }
    }
    return undefined;
  }
}
