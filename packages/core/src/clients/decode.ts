import type { Located } from "../json/located.ts";
import { describeType, isEmpty } from "../json/value.ts";
import type { FieldType, Kind } from "../spec/fields.ts";
import { REQUIRED_IN_V03 } from "../spec/old-fields.ts";
import { SCHEME_TYPES } from "../spec/scheme-types.ts";
import { fieldsOf, kindOf } from "../spec/vocabulary.ts";
import type { QuirkId } from "./quirks.ts";
import type { ClientReader } from "./client-reader.ts";
import {
  checkKeyLocation,
  checkNewRequirements,
  checkOAuth,
  checkOldRequirements,
  checkOverwrite,
  checkSpelling,
  checkRequirement,
  checkWrappers,
} from "./security.ts";

const UNKNOWN_TO_V03 = ["supportedInterfaces", "securityRequirements"];

/** The flags that v0.3 has and v1.0 does not. */
const V03_FLAGS: Partial<Record<Kind, string>> = {
  card: "supportsAuthenticatedExtendedCard",
  capabilities: "stateTransitionHistory",
};

const looksBoolean = ({ value }: Located): boolean =>
  typeof value !== "object" && /^(?:[01tfyn]|true|false|yes|no|on|off)$/i.test(String(value));

/** The fields whose absence is a quirk of its own. */
const OWN_QUIRKS: Partial<Record<string, QuirkId>> = { capabilities: "missingCapabilities", location: "noKeyLocation" };

const subjectFor = ({ key, name, parent }: Located): string =>
  typeof key === "number" && parent ? `An entry of "${parent.name}"` : `"${name}"`;

/** Python's parser iterates over any value in search of field names, so it reads `"provider": "Acme"` as `{}`. */
function isReadAsEmpty(node: Located, kind: Kind): boolean {
  // Its v0.3 conversion handles these two first, and throws unless they are objects.
  if (kind === "skill" || kind === "scheme") return false;
  const isNoField = (element: Located) => element.isString() && !Object.hasOwn(fieldsOf(kind), element.value);
  return node.isString() || (node.isList() && node.elements.every(isNoField));
}

/** Walks a card by the field table, as one client's parser does, and records the quirks that it finds. */
export class Decoder {
  constructor(private readonly reader: ClientReader) {}

  /** Decodes a field's value, for which null means unset. */
  field(node: Located | undefined, type: FieldType): void {
    if (node && node.value !== null) this.#value(node, type);
  }

  #value(node: Located, type: FieldType): void {
    if (type === "data") {
      if (!node.isObject())
        this.#mistyped(node.name === "header" ? "wrongContainer" : "wrongParams", node, "an object");
    } else if (typeof type === "string") {
      const expected = type === "boolean" ? type : "string";
      const isCoerced = type === "boolean" && this.reader.parser.coercesBooleans && looksBoolean(node);
      if (typeof node.value !== expected && !isCoerced) this.#mistyped("wrongScalar", node, `a ${expected}`);
    } else if ("list" in type) {
      if (!node.isList()) this.#mistyped("wrongContainer", node, "a list");
      for (const element of node.elements) this.#entry(element, type.list);
    } else if ("map" in type) {
      if (!node.isObject()) this.#mistyped("wrongContainer", node, "an object");
      for (const member of node.members) this.#entry(member, type.map);
    } else if (node.isObject()) this.#object(node, type.object);
    else if (type.object === "scopeList" && node.isList()) this.#bareScopes(node);
    else this.#mistyped(isReadAsEmpty(node, type.object) ? "textForObject" : "wrongContainer", node, "an object");
  }

  #entry(node: Located, type: FieldType): void {
    if (node.value === null) this.#nullEntry(node, type);
    else this.#value(node, type);
  }

  #nullEntry(node: Located, type: FieldType): void {
    const fact = `${subjectFor(node)} is null`;
    const kind = kindOf(type);
    if (kind === "interface") this.reader.record("nullInterface", node, fact);
    else this.reader.record(type === "string" || kind === "scopeList" ? "nullText" : "nullObject", node, fact);
    if (kind === "scheme") this.reader.record("emptyScheme", node, fact);
  }

  #mistyped(quirk: QuirkId, node: Located, expected: string): void {
    this.reader.record(quirk, node, `${subjectFor(node)} is ${describeType(node.value)} where ${expected} belongs`);
  }

  #bareScopes(node: Located): void {
    const hasNothingToLose = isEmpty(node.value) && this.reader.parser.reactions.bareScopes === "loses";
    if (!hasNothingToLose) this.reader.record("bareScopes", node, `The scopes of "${node.name}" are a bare list`);
    this.#value(node, { list: "string" });
  }

  #object(node: Located, kind: Kind): void {
    const { reader } = this;
    if (kind === "scopeList") {
      reader.record("scopeObject", node, `The scopes of "${node.name}" are written as the specification says`);
    }
    if (kind === "card" && reader.parser.converts?.extendedCardFlag) this.#extendedCardFlag(node);
    const oldFlag = reader.parser.decodesV03Types && V03_FLAGS[kind];
    if (oldFlag) this.field(reader.member(node, oldFlag), "boolean");
    if (kind === "requirement") checkRequirement(reader, node);
    if (kind === "oauth2Scheme") checkOAuth(reader, node);
    if (kind === "apiKeyScheme") checkKeyLocation(reader, reader.member(node, "location"));
    if (kind === "card" || kind === "skill") this.#owner(node, kind);
    else if (kind === "scheme" && reader.parser.decodesV03Types) this.#v03Scheme(node);
    else if (kind === "scheme") this.#scheme(node);
    else this.#fields(node, kind);
  }

  /** The conversion writes the old flag into `capabilities`, which must then be an object. */
  #extendedCardFlag(card: Located): void {
    const capabilities = card.member("capabilities");
    if (card.member("supportsAuthenticatedExtendedCard")?.value && capabilities && !capabilities.isObject()) {
      this.#mistyped("wrongContainer", capabilities, "an object");
    }
  }

  /** `replaced` is a field that a conversion from v0.3 writes. */
  #fields(node: Located, kind: Kind, replaced?: string): void {
    for (const [name, { type, presence }] of Object.entries(fieldsOf(kind))) {
      if (name === replaced || (this.reader.parser.layout === "0.3" && UNKNOWN_TO_V03.includes(name))) continue;
      const member = this.reader.member(node, name);
      const isRequired = presence === "required" || REQUIRED_IN_V03[kind]?.includes(name);
      if (!member && isRequired) this.#missing(node, kind, name);
      if (member?.value === null && isRequired) {
        this.reader.record(name === "skills" ? "nullSkills" : "nullRequired", member, `"${name}" is null`);
      }
      this.field(member, type);
    }
  }

  #missing(node: Located, kind: Kind, name: string): void {
    // `noInterface` reports this one.
    if (name === "supportedInterfaces") return;
    const other = this.reader.misspelled(node, kind, name);
    const fact = other ? `"${name}" is spelled "${other.name}"` : `"${name}" is missing`;
    this.reader.record(OWN_QUIRKS[name] ?? "missingField", other ?? node, fact);
  }

  /** The card or a skill, each of which may have a v0.3 `security`. */
  #owner(node: Located, kind: "card" | "skill"): void {
    const conversion = this.reader.parser.converts?.security;
    const old = node.member("security");
    const isOverwritten = conversion === "overwritesCard" && kind === "card";
    const isFilledIn = conversion === "whereMissing" && !node.member("securityRequirements");
    const isConverted = old !== undefined && (isOverwritten || isFilledIn);
    checkSpelling(this.reader, node, kind);
    if (isOverwritten) checkOverwrite(this.reader, node);
    if (this.reader.parser.decodesV03Types) this.#v03Requirements(this.reader.field(node, "security"));
    if (this.reader.parser.layout === "0.3") checkNewRequirements(this.reader, node);
    else if (isConverted) this.#oldRequirements(old);
    else checkOldRequirements(this.reader, node, kind);
    this.#fields(node, kind, isConverted ? "securityRequirements" : undefined);
  }

  #oldRequirements(list: Located): void {
    if (!list.isList() && !isEmpty(list.value)) this.#mistyped("wrongContainer", list, "a list");
    for (const requirement of list.elements) {
      if (!requirement.isObject()) this.#entry(requirement, { map: "string" });
      for (const scopes of requirement.members) this.field(scopes, { list: "string" });
    }
  }

  /** `[{ "oauth": ["read"] }]` */
  #v03Requirements(list: Located | undefined): void {
    this.field(list, { list: { map: { list: "string" } } });
  }

  /** A v0.3 client goes by `type` alone, and never looks inside a v1.0 wrapper. */
  #v03Scheme(node: Located): void {
    const { reader } = this;
    const type = reader.member(node, "type");
    const flat = SCHEME_TYPES.find(({ name }) => name === type?.value);
    if (!type) checkWrappers(reader, node, false);
    else if (!flat) reader.record("oddSchemeType", type, `Scheme "${node.name}" has a type that v0.3 does not know`);
    else if (flat.name !== "apiKey") this.#object(node, flat.kind);
    else {
      const location = reader.member(node, "in");
      if (!location) reader.record("noKeyLocation", node, `"in" is missing`);
      checkKeyLocation(reader, location);
      this.field(location, "string");
      this.#fields(node, flat.kind, "location");
    }
  }

  #scheme(node: Located): void {
    const converts = this.reader.parser.converts?.schemes;
    const type = node.member("type");
    const flat = SCHEME_TYPES.find(({ name }) => name === type?.value);
    if (converts && (type?.isList() || type?.isObject())) this.field(type, "string");
    if (!flat || !converts) {
      checkWrappers(this.reader, node, flat !== undefined);
      this.#fields(node, "scheme");
    } else if (flat.name === "apiKey" && node.member("in")) {
      checkKeyLocation(this.reader, node.member("in"));
      this.field(node.member("in"), "string");
      this.#fields(node, flat.kind, "location");
    } else this.#object(node, flat.kind);
  }
}
