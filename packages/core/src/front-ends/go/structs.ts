// A project's own structs and maps, as `encoding/json` writes them.
import type { Place } from "../../contract/place.ts";
import type { Field, Kind } from "../../spec/fields.ts";
import { fieldsOf } from "../../spec/vocabulary.ts";
import type { FoundCard } from "../analysis/cards/find-cards.ts";
import { isEmpty, type Evaluated, type EvaluatedRecord } from "../analysis/values/evaluated.ts";
import type { CodeCard, ReadingContext } from "../code/language.ts";
import { mapObjects } from "../code/map-objects.ts";
import { asOwnType, readUntypedCard, withOwnLayout } from "../code/own-type.ts";
import { supplied } from "../code/supplied.ts";
import type { Member, ObjectValue, Value } from "../code/values.ts";
import { asList, headPlaceOf } from "../code/wire.ts";
import { fieldFor } from "../fields.ts";
import { placeOf } from "../tree/build.ts";
import type { ClassNode, FieldNode, Node } from "../tree/nodes.ts";
import { OWN_PACKAGE } from "./imports.ts";

const ZERO_VALUES = new Map([
  ["string", ""],
  ["any", null],
]);

const dataFieldsOf = ({ fields }: ClassNode): FieldNode[] =>
  fields.filter(({ value, wire }) => value === undefined && wire?.name !== null);

class JsonEncoder {
  /** Until a card is seen to leave the program, other code may complete it. */
  constructor(
    private readonly context: ReadingContext,
    private readonly isSent: boolean,
  ) {}

  value(value: Evaluated): Value {
    const { wire } = this.context;
    const struct = value.kind === "record" ? value.type?.class : undefined;
    if (value.kind === "record" && struct) {
      return this.followsTags(struct) ? wire.bounded(value, () => this.struct(value, struct)) : wire.unknown(value);
    }
    if (value.kind === "record" && !value.type && value.positional.length === 0)
      return wire.bounded(value, () => wire.dict(value, (entry) => this.value(entry.value)));
    const list = value.kind === "record" && value.positional.length === 0 ? undefined : asList(value);
    return list ? wire.list(list, (item) => this.value(item)) : wire.plain(value);
  }

  /** False where a method of any file of its package may write the JSON instead. */
  followsTags({ name, file }: Pick<ClassNode, "name" | "file">): boolean {
    const { graph } = this.context.program;
    const texts = [file.text, ...(graph.resolve(OWN_PACKAGE, file) ?? []).map((path) => graph.textAt(path))];
    const methods = ["JSON", "Text"].map((format) => `${name}) Marshal${format}(`);
    return !texts.some((text) => methods.some((method) => text?.includes(method)));
  }

  /** The keys are those of the struct's tags, which no edit of the literal changes. So a fix can only replace a value. */
  struct(record: EvaluatedRecord, struct: ClassNode): ObjectValue {
    const { wire } = this.context;
    const isOpen = record.isOpen || struct.bases.length > 0;
    const members = dataFieldsOf(struct).flatMap((field): Member[] => {
      const key = field.wire?.name ?? field.name;
      const entry = record.entries.find((each) => each.key === field.name);
      // A misspelled key is mended in the tag.
      const keyNode = /[_-]|^[A-Z]/.test(key) ? field : entry?.keyNode;
      const keyPlace = keyNode && placeOf(keyNode);
      if (entry ? field.wire?.omits && isEmpty(entry.value) : this.#omitsZero(field)) return [];
      if (entry && this.#writesItself(field.type)) return [{ key, keyPlace, value: wire.unknown(entry.value) }];
      if (entry) return [{ key, keyPlace, value: this.value(entry.value) }];
      const place = headPlaceOf(record);
      const isZero = this.isSent && !record.isOpen;
      return [{ key, keyPlace, value: isZero ? this.#zero(field.type, place) : { kind: "unknown", place } }];
    });
    return { ...wire.object(record, members), isOpen, isTyped: true, brackets: undefined };
  }

  /** `omitempty` keeps a struct, even one in which nothing is set. */
  #omitsZero({ type, wire }: FieldNode): boolean {
    if (wire?.omits !== "empty") return wire?.omits === "zero";
    return type?.kind === "cast" || !this.context.program.names.classNamedBy(type);
  }

  /** Whether a field is of a type, or a list of one, that has a method to write its JSON. */
  #writesItself(type: Node | undefined): boolean {
    if (type?.kind === "cast") return this.#writesItself(type.value);
    if (type?.kind === "list") return this.#writesItself(type.items[0]);
    const variable = type && this.context.program.names.variableOf(type);
    return variable?.definitions.some(({ file }) => !this.followsTags({ name: variable.name, file })) ?? false;
  }

  #zero(type: Node | undefined, place: Place): Value {
    if (type?.kind === "cast") return supplied(null, place);
    if (this.#writesItself(type)) return { kind: "unknown", place };
    const definition = type && this.context.program.names.definitionOf(type);
    const node = definition?.kind === "code" ? definition.node : undefined;
    if (node?.kind === "list") return supplied(null, place);
    if (definition?.kind === "external" && definition.path === "bool") return supplied(false, place);
    const zero = definition?.kind === "external" ? ZERO_VALUES.get(definition.path) : undefined;
    if (zero !== undefined) return supplied(zero, place);
    const isBare = node?.kind === "class" && dataFieldsOf(node).every((field) => this.#omitsZero(field));
    return isBare ? supplied({}, place) : { kind: "unknown", place };
  }
}

/** A struct that lacks required fields, and is not seen to be sent, may be a part of what is served. */
function openIfIncomplete(object: ObjectValue, kind: Kind): ObjectValue {
  const keys = object.members.map(({ key }) => fieldFor(key, kind));
  if (keys.includes("url")) keys.push("supportedInterfaces");
  const lacks = ([name, field]: [string, Field | undefined]) => field?.presence === "required" && !keys.includes(name);
  return Object.entries(fieldsOf(kind)).some(lacks) ? { ...object, isOpen: true } : object;
}

/** A card that is not of the SDK's struct. */
export function readOwnCard(card: FoundCard, context: ReadingContext): CodeCard {
  const { record, isServed } = card;
  const isSent = isServed || record.uses.handedTo("sends").length > 0;
  const encoder = new JsonEncoder(context, isSent);
  const struct = record.type?.class;
  if (!record.type && !card.type) return { root: context.wire.dict(record, ({ value }) => encoder.value(value)) };
  if (!struct) return readUntypedCard(card, context.wire);
  // A struct without tags is most often converted before it is served.
  const isTagged = struct.fields.some(({ wire }) => wire?.name);
  if (!isTagged || !encoder.followsTags(struct)) return withOwnLayout(asOwnType(context.wire.keywords(record)));
  const root = encoder.struct(record, struct);
  return withOwnLayout(isSent ? root : mapObjects(root, openIfIncomplete));
}
