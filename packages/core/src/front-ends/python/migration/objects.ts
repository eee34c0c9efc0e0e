// Moves the objects of a card to the keywords and classes of 1.x.
import type { FieldType, Kind } from "../../../spec/fields.ts";
import {
  asWritten,
  entryFor,
  isNothing,
  valueNodeOf,
  type Entry,
  type Evaluated,
  type EvaluatedRecord,
  type Item,
} from "../../analysis/values/evaluated.ts";
import { Obstacle } from "../../code/obstacle.ts";
import { codeAt } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { CLASS_NAMES, fieldNamed, FIELDS_OF_CLASS, keywordFor, OLD_MTLS_CLASS, sdkClassOf } from "../sdk/classes.ts";
import { fallsToMutualTls, oldSchemeTypeOf, unwrapOldScheme } from "../sdk/old-schemes.ts";
import { optionsOf } from "../../analysis/values/parts.ts";
import { isAssigned, replacedKeyword } from "../sdk/arguments.ts";
import { insertAt, wrap, type MigrationDraft } from "./draft.ts";

/** The fields of 0.x that 1.x has under another name. */
const RENAMED: Record<string, string> = {
  in: "location",
  transport: "protocolBinding",
  security: "securityRequirements",
};
/** The fields of 0.x that say nothing in 1.x. */
const DROPPED = ["type", "stateTransitionHistory"];
/** These keep their form in 1.x, so they may be made anywhere. Security and interfaces do not. */
const KEEP_THEIR_FORM: Kind[] = ["skill", "capabilities", "provider", "extension", "signature"];

/** What the caller has decided about an object's entries. */
interface EntryPlan {
  handled?: Entry[];
  removed?: Entry[];
  added?: string[];
}

export class ObjectMigration {
  /** The instances of the SDK's classes that were migrated. */
  readonly instances = new Map<EvaluatedRecord, Kind>();
  readonly #visited = new Set<Node>();

  constructor(private readonly draft: MigrationDraft) {}

  object(object: Evaluated, kind: Kind, key: string, { handled = [], removed = [], added }: EntryPlan = {}): void {
    if (object.kind !== "record" || object.isOpen || object.positional.length > 0) {
      throw new Obstacle("migrationUnwritten", key);
    }
    if (!this.#isNew(object)) return;
    if (object.type) {
      if (!this.#isConstructed(object)) throw new Obstacle("migrationClass", key);
      this.instances.set(object, kind);
    }
    const taken = new Set<string>();
    const others = this.argumentsOf(object).filter(
      ({ key }) => ![...handled, ...removed].some((each) => each.key === key),
    );
    const gone = [...removed, ...others.filter((entry) => !this.#keeps(object, entry, kind, taken))];
    if (kind === "flows" && others.filter(({ value }) => !isNothing(value)).length > 1) {
      throw new Obstacle("migrationFlows", key);
    }
    for (const entry of gone) this.#losesKey(object, entry);
    this.draft.changeEntries(
      object.node,
      gone[0]?.key ?? key,
      gone.map(({ node }) => node),
      added,
    );
  }

  /** The entries of an instance as its constructor gets them, whatever is assigned later. */
  argumentsOf(object: EvaluatedRecord): Entry[] {
    return object.entries.flatMap((entry) => {
      if (!object.type || !isAssigned(entry)) return entry;
      const node = replacedKeyword(object, entry);
      return node
        ? { key: entry.key, keyNode: node.key, node, value: this.draft.file.program.evaluate(node.value) }
        : [];
    });
  }

  /** Migrates an entry, unless it is to be removed. */
  #keeps(object: EvaluatedRecord, entry: Entry, kind: Kind, taken: Set<string>): boolean {
    const fields = FIELDS_OF_CLASS["1.x"](kind);
    const old = fieldNamed(FIELDS_OF_CLASS["0.x"](kind), entry.key) ?? "";
    const field = RENAMED[old] ?? fieldNamed(fields, entry.key) ?? "";
    const type = fields.get(field);
    if (DROPPED.includes(old) || (!type && isNothing(entry.value))) return false;
    if (!type || taken.has(field)) throw new Obstacle("migrationField", entry.key);
    taken.add(field);

    if (old in RENAMED || (!object.type && entry.key !== keywordFor(field))) this.#losesKey(object, entry);
    this.rename(entry, keywordFor(field));
    const value = asWritten(entry.value);
    if (old === "security") this.#eachBranch(value, this.#requirements.bind(this));
    else this.#value(value, type, entry.key);
    return true;
  }

  #losesKey(object: EvaluatedRecord, { key }: Entry): void {
    this.draft.dependent ??= this.draft.file.wire.dependents.ofKey(object, key);
  }

  rename({ key, keyNode, node }: Entry, name: string): void {
    // Code that assigns to a key holds the fix back.
    if (key === name || !node) return;
    const { range } = this.draft.editable(keyNode.kind === "literal" ? keyNode : undefined, key);
    this.draft.edits.push({ range, text: codeAt(keyNode).replace(key, name) });
  }

  #value(written: Evaluated, type: FieldType, key: string): void {
    this.#eachBranch(written, (value) => {
      if (type === "boolean") this.draft.refuseText(value, key);
      if (value.kind === "scalar" || typeof type === "string") this.draft.replaceEnums(value, key);
      else if ("object" in type) {
        if (value.kind === "record") this.object(value, type.object, key);
        else this.#unseen(value, type, key);
      } else {
        const itemType = "list" in type ? type.list : type.map;
        const isSchemes = typeof itemType === "object" && "object" in itemType && itemType.object === "scheme";
        for (const item of value.kind === "list" ? value.items : []) this.#value(asWritten(item.value), itemType, key);
        if (value.kind === "record" && isSchemes) for (const entry of value.entries) this.#scheme(value, entry);
        if (value.kind === "unknown" || value.isOpen) this.#unseen(value, itemType, key);
      }
    });
  }

  /** Both sides of `[…] if secure else None`. */
  #eachBranch(value: Evaluated, migrate: (branch: Evaluated) => void): void {
    const branches = value.kind === "unknown" && value.node.kind === "choice" ? value.alternatives?.() : undefined;
    if (branches) for (const branch of branches) this.#eachBranch(asWritten(branch), migrate);
    else migrate(value);
  }

  /** A skill that is appended, or made in a loop, may be any that is made in the files on its way. */
  #unseen(value: Evaluated, type: FieldType, key: string): void {
    const kind = typeof type === "object" && "object" in type ? type.object : undefined;
    if (!kind) return;
    if (!KEEP_THEIR_FORM.includes(kind)) throw new Obstacle("migrationUnwritten", key);
    const { program, module } = this.draft.file;
    const options = optionsOf(value);
    const written = options.flatMap((option) =>
      option.kind === "list" ? option.items.map((item) => item.value) : option,
    );
    const changes = "uses" in value ? value.uses.changes : [];
    const modules = new Set([module, ...[...options, ...changes].map(({ node }) => program.graph.moduleOf(node))]);
    const instances = [...modules]
      .flatMap((each) => each.nodesOf("call"))
      .filter(({ callee }) => program.names.pathOf(callee)?.split(".").includes(CLASS_NAMES[kind]));
    for (const made of written) if (made.kind === "record") this.object(made, kind, key);
    for (const call of instances) this.object(program.evaluate(call), kind, key);
  }

  /** `[{"token": ["read"]}]` becomes `[SecurityRequirement(schemes={"token": StringList(list=["read"])})]`. */
  #requirements(list: Evaluated): void {
    if (isNothing(list) || !this.#isNew(list)) return;
    if (list.kind !== "list" || list.isOpen) throw new Obstacle("migrationUnwritten", "security");
    for (const item of list.items) {
      const { value } = item;
      if (value.kind !== "record" || value.type || value.isOpen) throw new Obstacle("migrationUnwritten", "security");
      this.#wrap(list, item, "security", "requirement", "schemes");
      for (const entry of this.#isNew(value) ? value.entries : [])
        this.#wrap(value, entry, "security", "scopeList", "list");
    }
  }

  #scheme(schemes: EvaluatedRecord, entry: Entry): void {
    const { draft } = this;
    const { key, value: outer } = entry;
    const scheme = unwrapOldScheme(outer) ?? outer;
    const type = scheme.kind === "record" && !fallsToMutualTls(scheme) ? oldSchemeTypeOf(scheme) : undefined;
    if (outer.kind !== "record" || scheme.kind !== "record" || !type) throw new Obstacle("migrationScheme", key);

    const keyword = keywordFor(type.wrapper);
    const callee = scheme.node.kind === "call" ? scheme.node.callee : undefined;
    const [argument] = outer.positional;
    const root = entryFor(outer, "root");
    if (sdkClassOf(outer) !== CLASS_NAMES.scheme) this.#wrap(schemes, entry, key, "scheme", keyword);
    else if (!this.#isConstructed(outer)) throw new Obstacle("migrationClass", key);
    else if (root) this.rename(root, keyword);
    else if (argument) draft.edits.push(insertAt(draft.editable(argument.node, key).range[0], `${keyword}=`));
    else if (callee) {
      // `SecurityScheme(type="http", …)` holds the fields itself.
      const opening = `(${keyword}=${draft.classAt(draft.editable(callee, key), CLASS_NAMES[type.kind])}`;
      draft.edits.push(insertAt(callee.range[1], opening), insertAt(outer.node.range[1], ")"));
    }
    if (callee && sdkClassOf(scheme) === OLD_MTLS_CLASS) {
      draft.drop(draft.editable(callee, key), key);
      draft.edits.push({ range: callee.range, text: draft.classAt(callee, CLASS_NAMES.mtlsScheme) });
    }
    if (outer !== scheme) this.instances.set(outer, "scheme");
    this.object(scheme, type.kind, key);
  }

  #wrap(owner: Evaluated, item: Item, key: string, kind: Kind, keyword: string): void {
    const { draft } = this;
    const node = valueNodeOf(draft.editable(item.node, key));
    draft.reshape(owner);
    draft.edits.push(...wrap(node, `${draft.classAt(node, CLASS_NAMES[kind])}(${keyword}=`, ")"));
  }

  /** Whether it is a plain call of the SDK's own class. A message has no subclass and no `model_validate`. */
  #isConstructed(object: EvaluatedRecord): boolean {
    const callee = object.node.kind === "call" ? this.draft.file.program.flow.calleeOf(object.node) : undefined;
    return callee?.kind === "data" && !callee.instanceOf && sdkClassOf(object) !== undefined;
  }

  #isNew({ node }: Evaluated): boolean {
    return this.#visited.size < this.#visited.add(node).size;
  }
}
