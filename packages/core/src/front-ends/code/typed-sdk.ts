// Turns an instance of a statically typed SDK into the JSON that the SDK serves. The compiler has checked names and
// types, so a table says only what the specification's field table does not: constructors, defaults and odd names.
import type { Observation } from "../../contract/front-end.ts";
import type { Place } from "../../contract/place.ts";
import type { Json } from "../../json/value.ts";
import { UNIONS, type FieldType, type Kind } from "../../spec/fields.ts";
import { SCHEME_TYPES } from "../../spec/scheme-types.ts";
import { fieldsOf } from "../../spec/vocabulary.ts";
import { isEmpty, isNothing, unknownAt, type Evaluated, type EvaluatedRecord } from "../analysis/values/evaluated.ts";
import { fieldFor, fieldTypesOf } from "../fields.ts";
import type { CodeCard } from "./language.ts";
import { supplied, suppliedMember, wrapped } from "./supplied.ts";
import type { Member, ObjectValue, Value } from "./values.ts";
import { asList, headPlaceOf, type WireBuilder } from "./wire.ts";

/** A class, or a function that makes an instance. Fields go by their wire names, unless said otherwise. */
export interface SdkClass {
  kind: Kind;
  /** From the typed name to the wire name, where the two differ in more than case: `{ Org: "organization" }`. */
  renamed?: Record<string, string>;
  /** Of its constructor, with spaces between them: `"url protocolBinding"`. */
  parameters?: string;
  /** What an omitted field is served as. Leave out what the SDK does to every card, since no edit can change that. */
  defaults?: Record<string, Json>;
  /** The fields in which null or a blank gives the default too. */
  fillsBlanks?: readonly string[];
  /** Finds what compiles, and then fails or misleads. */
  inspect?(object: ObjectValue, record: EvaluatedRecord): Observation[];
}

/** One generation of an SDK. */
export interface TypedSdk {
  /** As messages name it. */
  name: string;
  layout: "0.3" | "1.0";
  /** By name. A record without a type is of the first class that has the kind which its place calls for. */
  classes: Record<string, SdkClass>;
  /** A wire name as the author types it. */
  spell(field: string): string;
  /** Set where a field without a default is left out if it is false, blank or empty. */
  omitsEmpty?: boolean;
}

/** `[{ "oauth": ["read"] }]` */
const OLD_SECURITY: FieldType = { list: { map: { list: "string" } } };

/** `new("GRPC")` in the place of a string makes an object that is served as that string. */
function unboxed(value: Evaluated): Evaluated {
  const isBox = value.kind === "record" && !value.type && value.entries.length === 0;
  return isBox ? (value.positional[0]?.value ?? unknownAt(value.node)) : value;
}

class Serialiser {
  readonly observations: Observation[] = [];

  constructor(
    private readonly sdk: TypedSdk,
    private readonly wire: WireBuilder,
  ) {}

  instance(record: EvaluatedRecord, sdkClass: SdkClass): ObjectValue {
    const { kind, renamed = {}, defaults = {} } = sdkClass;
    const members = new Map<string, Member>();
    const parameters = sdkClass.parameters?.split(" ") ?? [];
    const isUnderstood = record.positional.length <= parameters.length;
    for (const [index, item] of record.positional.entries()) {
      const key = isUnderstood ? parameters[index] : undefined;
      if (key === undefined) continue;
      const value = this.#field(item.value, key, sdkClass);
      members.set(key, { key, value, ranges: this.wire.rangesOf(item, record) });
    }
    for (const entry of record.entries) {
      const key = (Object.hasOwn(renamed, entry.key) ? renamed[entry.key] : fieldFor(entry.key, kind)) ?? entry.key;
      members.set(key, this.wire.member(record, entry, key, this.#field(entry.value, key, sdkClass)));
    }
    const isOpen = record.isOpen || !isUnderstood;
    for (const [key, value] of isOpen ? [] : Object.entries(defaults)) {
      if (!members.has(key)) members.set(key, suppliedMember(key, value, headPlaceOf(record)));
    }
    const spell = (field: string) =>
      Object.keys(renamed).find((key) => renamed[key] === field) ?? this.sdk.spell(field);
    const object = { ...this.wire.object(record, [...members.values()]), isOpen, isTyped: true, spell };
    this.observations.push(...(sdkClass.inspect?.(object, record) ?? []));
    return object;
  }

  /** None for a value that is not served. */
  #field(value: Evaluated, key: string, { kind, defaults = {}, fillsBlanks }: SdkClass): Value | undefined {
    const fallback = Object.hasOwn(defaults, key) ? defaults[key] : undefined;
    if (fallback === undefined) {
      if (isNothing(value) || (this.sdk.omitsEmpty && isEmpty(value))) return undefined;
    } else if (fillsBlanks?.includes(key) && isEmpty(value)) return supplied(fallback, value.node);
    return this.#value(value, key === "security" ? OLD_SECURITY : fieldTypesOf(kind).get(key));
  }

  #value(value: Evaluated, type: FieldType | undefined): Value {
    if (typeof type !== "object") return this.wire.plain(type === "data" ? value : unboxed(value));
    if ("object" in type) return this.#object(value, type.object);
    if ("map" in type) return this.#map(value, type.map);
    const list = asList(value);
    return list ? this.wire.list(list, (item) => this.#value(item, type.list)) : this.wire.plain(value);
  }

  #map(value: Evaluated, type: FieldType): Value {
    // `[]` makes an empty dictionary too.
    if (value.kind === "list") return isEmpty(value) ? supplied({}, value.node) : this.wire.unknown(value);
    if (value.kind !== "record") return this.wire.plain(value);
    return { ...this.wire.dict(value, (entry) => this.#value(entry.value, type)), isTyped: true };
  }

  #object(value: Evaluated, kind: Kind): Value {
    const sdkClass = value.kind === "record" ? this.#classOf(value, kind) : undefined;
    if (value.kind === "record" && sdkClass) {
      // v0.3 has one class for the interfaces, under the other kind.
      const object = this.instance(value, kind === "additionalInterface" ? { ...sdkClass, kind } : sdkClass);
      return UNIONS.includes(kind) ? this.#inUnion(object, sdkClass.kind, kind, headPlaceOf(value)) : object;
    }
    // An SDK may have a plain map or list where the specification has an object around one.
    if (kind === "requirement" && value.kind === "record")
      return wrapped("schemes", this.#map(value, { object: "scopeList" }));
    if (kind === "scopeList" && (asList(value) ?? isNothing(value)))
      return wrapped("list", isNothing(value) ? supplied([], value.node) : this.#value(value, { list: "string" }));
    return value.kind === "scalar" ? this.wire.plain(value) : this.wire.unknown(value);
  }

  #classOf({ type }: EvaluatedRecord, kind: Kind): SdkClass | undefined {
    const { classes } = this.sdk;
    if (!type) return Object.values(classes).find((each) => each.kind === kind);
    return !type.class && Object.hasOwn(classes, type.name) ? classes[type.name] : undefined;
  }

  /** A bare scheme or flow gets the key that says which one it is, or in v0.3 its `type`. */
  #inUnion(object: ObjectValue, kind: Kind, union: Kind, place: Place): ObjectValue {
    const schemeType = SCHEME_TYPES.find((each) => each.kind === kind);
    if (schemeType && this.sdk.layout === "0.3")
      return { ...object, members: [suppliedMember("type", schemeType.name, place), ...object.members] };
    const holds = (type: FieldType) => typeof type === "object" && "object" in type && type.object === kind;
    const [key] = Object.entries(fieldsOf(union)).find(([, field]) => holds(field.type)) ?? [];
    return key === undefined ? object : wrapped(key, object);
  }
}

/** An instance of the SDK's card class, as that SDK would serve it. */
export function readTypedCard(record: EvaluatedRecord, sdk: TypedSdk, wire: WireBuilder): CodeCard {
  const serialiser = new Serialiser(sdk, wire);
  const cardClass = Object.values(sdk.classes).find(({ kind }) => kind === "card") ?? { kind: "card" };
  const root = serialiser.instance(record, cardClass);
  return {
    root,
    layout: sdk.layout,
    oldSdk: sdk.layout === "0.3" ? sdk.name : undefined,
    observations: serialiser.observations.map((each) => ({ ...each, data: { sdk: sdk.name, ...each.data } })),
  };
}
