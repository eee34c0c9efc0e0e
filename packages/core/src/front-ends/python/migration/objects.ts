import type { FieldType, Kind } from "../../../spec/fields.ts";
import { fold } from "../../../text/words.ts";
import { fieldNamed } from "../sdk/arguments.ts";
import { CLASS_NAMES, FIELDS_OF_CLASS, OLD_MTLS_CLASS, sdkClassOf, snakeCase } from "../sdk/classes.ts";
import { oldSchemeTypeOf, fallsToMutualTls, unwrapOldScheme } from "../sdk/old-schemes.ts";
import { insertAt, renameKey, wrapIn } from "../syntax/edits.ts";
import { childIn, type SyntaxNode } from "../syntax/nodes.ts";
import {
  entryFor,
  isNone,
  mayHaveMoreKeys,
  valueNodeOf,
  type Evaluated,
  type KeyedItem,
  type PythonObject,
} from "../values/evaluated.ts";
import { SCHEME_TYPES } from "../../../spec/scheme-types.ts";
import { partOf, type MigrationDraft } from "./draft.ts";

/** The fields of 0.x that 1.x has under another name. */
const RENAMED: Record<string, string> = {
  in: "location",
  transport: "protocolBinding",
  security: "securityRequirements",
};
/** The fields of 0.x that say nothing in 1.x. */
const DROPPED = new Set(["type", "stateTransitionHistory"]);

const unknownForm = (what: string) => `${what} is not written out, so its form is unknown`;

/** Moves the objects of a card to the keywords and classes of 1.x. */
export class ObjectMigration {
  /** The kinds of object that the card holds, and that the reader could not follow. */
  readonly unseen = new Set<Kind>();

  constructor(private readonly draft: MigrationDraft) {}

  /** The caller deals with the `handled` entries, and the `removed` ones go. */
  object(object: PythonObject, kind: Kind, handled: (KeyedItem | undefined)[] = [], removed: KeyedItem[] = []): void {
    const { draft } = this;
    const fields = FIELDS_OF_CLASS["1.x"](kind);
    const taken = new Set<string>();
    const gone = [...removed];
    draft.visited.add(object.node);
    if (object.hasUnknownKeys || object.positional.length > 0)
      draft.block(unknownForm(`an argument of ${CLASS_NAMES[kind]}`));

    for (const entry of object.entries.filter((each) => !handled.includes(each) && !removed.includes(each))) {
      const old = fieldNamed(FIELDS_OF_CLASS["0.x"](kind), entry.key) ?? "";
      const field = RENAMED[old] ?? fieldNamed(fields, entry.key) ?? "";
      const type = fields.get(field);
      const value = partOf(object, entry.value);
      if (DROPPED.has(old) || (!type && isNone(value))) gone.push(entry);
      else if (!type) draft.block(`1.x has no "${entry.key}" in ${CLASS_NAMES[kind]}`);
      else if (taken.has(field)) draft.block(`"${snakeCase(field)}" is given twice`);
      else {
        taken.add(field);
        draft.rename(object, entry, snakeCase(field));
        if (old === "security") this.#requirements(value);
        else this.value(value, type, entry.key);
      }
    }
    const changedLater = Object.keys(RENAMED).find((field) => object.later.sets(field));
    if (changedLater !== undefined) draft.block(`"${changedLater}" is set after the call`);
    if (kind === "flows" && object.entries.filter(({ value }) => !isNone(value)).length > 1) {
      draft.block("1.x holds one OAuth flow in a scheme, and would drop the others");
    }
    draft.remove(
      object,
      `"${gone[0]?.key ?? ""}"`,
      gone.map(({ node }) => node),
    );
  }

  value(value: Evaluated, type: FieldType, key: string): void {
    const { draft } = this;
    const kind = typeof type === "string" ? undefined : "object" in type ? type.object : undefined;
    draft.visited.add(value.node);
    if (value.kind === "scalar" || typeof type === "string") draft.replaceEnums(value);
    else if ("list" in type) {
      for (const item of value.kind === "list" ? value.items : [])
        this.value(partOf(value, item.value), type.list, key);
      if (value.kind !== "list" || value.isOpen) this.#unseen(value, type.list, key);
    } else if ("map" in type) {
      if (value.kind !== "object" || value.class || mayHaveMoreKeys(value)) this.#unseen(value, type.map, key);
      for (const entry of value.kind === "object" ? value.entries : []) {
        if (fold(key) === "securityschemes") this.#scheme(value, entry);
        else this.value(partOf(value, entry.value), type.map, key);
      }
    } else if (kind && this.isPlainOrOfSdk(value, kind)) this.object(value, kind);
    else this.#unseen(value, type, key);
  }

  isPlainOrOfSdk(value: Evaluated, kind: Kind): value is PythonObject {
    if (value.kind !== "object") return false;
    if (value.class && !sdkClassOf(value)) this.draft.block(`1.x does not take the class ${value.class.name}`);
    else if (value.class && value.node.type !== "call") this.draft.block("the classes of 1.x have no model_validate");
    else if (value.class && value.class.name !== CLASS_NAMES[kind])
      this.draft.block(`${value.class.name} stands for ${CLASS_NAMES[kind]}`);
    return true;
  }

  /** Skills and the like keep their form in 1.x, so they may be made anywhere. Security and interfaces do not. */
  #unseen(value: Evaluated, type: FieldType, key: string): void {
    if (value.kind === "unknown") this.draft.replaceEnums(value);
    if (typeof type === "string" || !("object" in type)) return;
    const keepsItsForm = ["skill", "capabilities", "provider", "extension", "signature"].includes(type.object);
    if (keepsItsForm) this.unseen.add(type.object);
    else this.draft.block(unknownForm(`"${key}"`));
  }

  /** `[{"token": ["read"]}]` becomes `[SecurityRequirement(schemes={"token": StringList(list=["read"])})]`. */
  #requirements(list: Evaluated): void {
    const { draft } = this;
    const what = `"security"`;
    draft.visited.add(list.node);
    if (!isNone(list) && (list.kind !== "list" || list.isOpen)) draft.block(unknownForm(what));
    for (const item of list.kind === "list" ? list.items : []) {
      const requirement = partOf(list, item.value);
      draft.visited.add(requirement.node);
      if (requirement.kind !== "object" || requirement.class || mayHaveMoreKeys(requirement)) {
        draft.block(unknownForm(what));
        continue;
      }
      this.#wrap(list, item.node, what, "requirement", "schemes");
      for (const entry of requirement.entries) {
        const scopes = partOf(requirement, entry.value);
        if (scopes.kind === "scalar" || scopes.kind === "object")
          draft.block(`the scopes of "${entry.key}" are not a list`);
        this.#wrap(requirement, entry.node, what, "scopeList", "list");
      }
    }
  }

  #scheme(schemes: Evaluated, entry: KeyedItem): void {
    const { draft } = this;
    const what = `the scheme "${entry.key}"`;
    const outer = partOf(schemes, entry.value);
    const inner = unwrapOldScheme(outer);
    const scheme = inner ? partOf(outer, inner) : outer;
    const isWrapper = outer.kind === "object" && sdkClassOf(outer) === CLASS_NAMES.scheme;
    draft.visited.add(outer.node);
    if (isWrapper && SCHEME_TYPES.some(({ wrapper }) => entryFor(outer, wrapper))) {
      this.object(outer, "scheme");
      return;
    }
    const type = scheme.kind === "object" && !fallsToMutualTls(scheme) ? oldSchemeTypeOf(scheme) : undefined;
    if (scheme.kind !== "object" || !type || (scheme.class && scheme.node.type !== "call")) {
      draft.block(`${what} is not written out as one of the SDK's schemes`);
      return;
    }

    const keyword = snakeCase(type.wrapper);
    const callee = childIn(scheme.node, "function");
    if (!isWrapper) this.#wrap(schemes, entry.node, what, "scheme", keyword);
    else if (inner) this.#nameArgument(outer, what, keyword);
    else if (callee) {
      // `SecurityScheme(type="http", …)` holds the fields itself.
      const opening = `(${keyword}=${draft.classAt(callee, CLASS_NAMES[type.kind])}`;
      draft.change(outer, what, [insertAt(callee.range[1], opening), insertAt(outer.node.range[1], ")")]);
    }
    if (callee && sdkClassOf(scheme) === OLD_MTLS_CLASS) {
      draft.drop(callee, what);
      draft.change(scheme, what, [{ range: callee.range, text: draft.classAt(callee, CLASS_NAMES.mtlsScheme) }]);
    }
    this.object(scheme, type.kind);
  }

  /** `SecurityScheme(x)` and `SecurityScheme(root=x)` get the keyword of their kind of scheme. */
  #nameArgument(wrapper: PythonObject, what: string, keyword: string): void {
    const [argument, other] = [...wrapper.positional, ...wrapper.entries].map(({ node }) => node);
    const key = argument?.type === "keyword_argument" ? argument.children[0] : undefined;
    const edit = key ? renameKey(key, keyword) : argument && insertAt(argument.range[0], `${keyword}=`);
    if (edit && !other) this.draft.change(wrapper, what, [edit]);
    else this.draft.block(unknownForm(what));
  }

  #wrap(owner: Evaluated, entry: SyntaxNode | undefined, what: string, kind: Kind, keyword: string): void {
    const { draft } = this;
    const node = entry && valueNodeOf(entry);
    if (!node) draft.block(`${what} is put together from several parts`);
    else if (node.file !== draft.card.node.file) draft.change(owner, what, []);
    else draft.change(owner, what, wrapIn(node, `${draft.classAt(node, CLASS_NAMES[kind])}(${keyword}=`, ")"));
  }
}
