import { validate } from "../spec/generated/validate-card.js";
import type { Located } from "../json/located.ts";
import { isEmpty, type JsonObject } from "../json/value.ts";
import type { FieldType, Kind } from "../spec/fields.ts";
import { kindOf, VENDOR_KEY, type KnownField } from "../spec/vocabulary.ts";
import { majorMinor } from "../spec/versions.ts";
import { groupBy } from "../util/group-by.ts";
import { isUri } from "./address.ts";
import { oncePerCard, type Card } from "./card.ts";
import { Entity, entityAt, isBlank } from "./entity.ts";
import { findMisplacedFlow } from "./misplaced-flow.ts";
import { expectedFieldsOf, fieldMeantBy, findMisnamedKey, newNamesIn } from "./misnamed-keys.ts";
import { requiredFieldsOf } from "./required.ts";
import { definitionsOf, type SchemeDefinition, type Scheme } from "./schemes.ts";
import { findNeighbourField, isMeantAs, type FieldSlot, type StrayKey } from "./stray-keys.ts";

/** How a card departs from the field table. Each defect is in exactly one list, and each list has one rule. */
export interface Shape {
  /** `member` is the null or blank field, and `stray` a misnamed or misplaced key that was meant as it. */
  missing: { entity: Entity; name: string; member?: Located; stray?: StrayKey }[];
  emptyLists: { node: Located; name: string }[];
  /** `name` is the field that holds the value, directly or as an entry. */
  wrongTypes: { node: Located; name: string; expected: FieldType; isEntry: boolean }[];
  nulls: Located[];
  respelled: { entity: Entity; member: Located; name: string }[];
  unknown: StrayKey[];
}

function hasType(node: Located, type: FieldType): boolean {
  if (type === "string" || type === "url") return node.isString();
  if (type === "boolean") return node.isBoolean();
  return typeof type === "object" && "list" in type ? node.isList() : node.isObject();
}

/** `protocol-version` owns such a field, whatever its key's casing. */
const isUnreadableVersion = (member: Located, name: string): boolean =>
  name === "protocolVersion" && member.isString() && !isBlank(member) && majorMinor(member.value) === undefined;

const NONE: ReadonlySet<string> = new Set();

class ShapeReader {
  readonly shape: Shape = { missing: [], emptyLists: [], wrongTypes: [], nulls: [], respelled: [], unknown: [] };

  /** By an OAuth scheme's body, the keys of a flow that lie in it. `valid-security-scheme` owns those, and the absent `flows`. */
  readonly #misplacedFlows = new Map<unknown, string[]>();

  constructor(private readonly card: Card) {}

  read(): void {
    for (const definition of this.card.schemes.flatMap(definitionsOf)) {
      const flow = findMisplacedFlow(definition);
      if (flow)
        this.#misplacedFlows.set(
          flow.holder.value,
          flow.members.map(({ name }) => name),
        );
    }
    this.#entity(this.card.root);
    for (const scheme of this.card.schemes) this.#scheme(scheme);
    for (const { owner, current, old } of this.card.securities) {
      const isHiddenFromOldClients = current?.requirements.length && (!old || isEmpty(old.node.value));
      if (isHiddenFromOldClients && this.card.target === "0.3") {
        this.shape.missing.push({ entity: owner, name: "security", member: old?.node });
      }
      for (const { entity, wrapper, unwrapped } of current?.requirements ?? []) {
        if (wrapper) this.#entity(entity, new Set(unwrapped.map(({ name }) => name)));
      }
    }
  }

  /** Reads a value alone, as if it stood in a field. */
  readValue(node: Located, name: string, type: FieldType): void {
    const flows = kindOf(type) === "flows" ? entityAt(node, "flows") : undefined;
    if (flows) this.#entity(flows);
    else this.#value(node, name, type);
  }

  /** The keys in `skipped` are checked elsewhere. */
  #entity(entity: Entity, skipped = NONE): void {
    const flowKeys = this.#misplacedFlows.get(entity.node.value);
    const required = flowKeys ? [] : requiredFieldsOf(this.card, entity);
    const absent = expectedFieldsOf(this.card, entity, required).filter((name) => !entity.member(name));
    const renamed = newNamesIn(entity);

    for (const member of entity.node.members) {
      if (skipped.has(member.name) || flowKeys?.includes(member.name) || VENDOR_KEY.test(member.name)) continue;
      const field = entity.vocabulary.fieldFor(member.name);
      if (field) {
        this.#field(entity, member, field, required.includes(field.name));
        continue;
      }
      const name = fieldMeantBy(member, entity.kind, absent);
      const meant = name === undefined ? findNeighbourField(this.card, entity, member) : { owner: entity, name };
      this.shape.unknown.push({ entity, member, meant });
    }
    for (const name of required.filter((each) => absent.includes(each))) {
      const member = renamed.get(name);
      this.shape.missing.push({ entity, name, stray: member && { entity, member, meant: { owner: entity, name } } });
    }
  }

  #field(entity: Entity, member: Located, { name, type, isOld }: KnownField, isRequired: boolean): void {
    const isFirstSpelling = entity.nameOf(member) !== undefined;
    const isUnset = member.value === null && !isRequired;
    const isMigratedAway = isOld && isFirstSpelling && this.card.target === "1.0";
    const hasOtherOwner = isMigratedAway || isUnset || (isFirstSpelling && isUnreadableVersion(member, name));
    if (member.name !== name && !hasOtherOwner) this.shape.respelled.push({ entity, member, name });

    // `interface-url` owns a blank address.
    const isAddress = name === "url" && type === "string";
    if (isUnset) this.shape.nulls.push(member);
    else if (!isFirstSpelling || !type) return;
    else if (member.value === null || (isRequired && !isAddress && isBlank(member))) {
      this.shape.missing.push({ entity, name, member });
    } else if (isRequired && typeof type === "object" && "list" in type && member.isList() && !member.value.length) {
      if (name === "supportedInterfaces") this.shape.missing.push({ entity, name, member });
      else this.shape.emptyLists.push({ node: member, name });
    } else this.#value(member, name, type);
  }

  #value(node: Located, name: string, type: FieldType, isEntry = false): void {
    const kind = kindOf(type);
    // `valid-security-requirement` owns bare scopes, and stray keys beside `list`.
    if (kind === "scopeList" && node.isList()) return;
    if (!hasType(node, type)) this.shape.wrongTypes.push({ node, name, expected: type, isEntry });
    else if (typeof type === "string") return;
    else if ("list" in type) for (const element of node.elements) this.#value(element, name, type.list, true);
    else if ("map" in type) for (const entry of node.members) this.#value(entry, name, type.map, true);
    else if (node.isObject()) this.#object(node, type.object);
  }

  #object(node: Located<JsonObject>, kind: Kind): void {
    // These are read from the model, which has chosen the branch of each union.
    if (kind === "scheme" || kind === "requirement" || kind === "flows") return;
    const entity = new Entity(node, kind);
    const strays =
      kind === "scopeList" ? Object.keys(node.value).filter((key) => !entity.vocabulary.fieldFor(key)) : [];
    this.#entity(entity, new Set(strays));
  }

  #scheme({ entity, wrapped, typeField, flat }: Scheme): void {
    if (typeField && typeField.name !== "type" && this.card.target !== "1.0") {
      this.shape.respelled.push({ entity, member: typeField, name: "type" });
    }
    const wrapperKeys = wrapped.map(({ member }) => member.name);
    if (flat?.body && (wrapped.length === 0 || this.card.target === "0.3")) {
      this.#entity(flat.body, new Set([flat.member.name, ...wrapperKeys]));
      this.#flows(flat);
    } else if (wrapped.length > 0) {
      const flatKeys = Object.keys(entity.node.value).filter((key) => flat?.body?.vocabulary.fieldFor(key));
      const unusual = wrapped.filter(({ form }) => form !== "wrapped");
      const unusualKeys = unusual.map(({ member }) => member.name);
      this.#entity(entity, new Set([...flatKeys, ...unusualKeys, ...(typeField ? [typeField.name] : [])]));
      for (const { body } of unusual) if (body) this.#entity(body);
      for (const definition of wrapped) this.#flows(definition);
      if (flat?.body && this.card.target === "dual") this.#oldHalf(flat.body);
      if (!typeField && this.card.target === "0.3") this.shape.missing.push({ entity, name: "type" });
    }
  }

  /** `dual-card-consistent` owns what the v0.3 half of a scheme lacks. */
  #oldHalf(body: Entity): void {
    for (const member of body.node.members) {
      const field = body.vocabulary.fieldFor(member.name);
      if (field && (member.value !== null || !(field.isRequired || field.isOld)))
        this.#field(body, member, field, false);
    }
  }

  #flows({ body, flows }: SchemeDefinition): void {
    // `valid-security-scheme` owns a `flows` without any flow.
    const entity = flows.length > 0 ? body?.child("flows", "flows") : undefined;
    const cases = flows.filter(({ isCase }) => isCase);
    if (entity) this.#entity(entity, new Set(cases.map(({ member }) => member.name)));
    for (const flow of cases) if (flow.body) this.#entity(flow.body);
  }
}

/** A key such as `"endpoint": "https://…"`, in a card that has no interface. */
function findStrayAddress({ root }: Card, unknown: StrayKey[]): StrayKey | undefined {
  const member = findMisnamedKey(root, ["url"])?.member;
  return member?.isString()
    ? unknown.find((stray) => stray.entity === root && stray.member.key === member.key)
    : undefined;
}

/** A missing field and the unknown key that was meant as it are one defect, which stays in `missing`. */
function pairMissingWithUnknown(card: Card, shape: Shape): void {
  const { root, requiredSchemes } = card;
  const { missing, unknown } = shape;
  const byOwner = groupBy(unknown, ({ meant }) => meant?.owner.node.value);
  const strayFor = (owner: Entity, name: string) =>
    byOwner.get(owner.node.value)?.find((stray) => isMeantAs(stray, owner, name));

  for (const field of missing.filter(({ member }) => !member)) {
    field.stray ??= strayFor(field.entity, field.name);
    if (field.name === "supportedInterfaces") field.stray ??= findStrayAddress(card, unknown);
  }
  // The schemes are required as soon as a requirement names one.
  const schemes = requiredSchemes.length > 0 && !root.member("securitySchemes") && strayFor(root, "securitySchemes");
  if (schemes) missing.push({ entity: root, name: "securitySchemes", stray: schemes });

  const paired = new Set(missing.map(({ stray }) => stray));
  shape.unknown = unknown.filter((stray) => !paired.has(stray));
}

/** The precompiled schema clears a well-formed card at once. Only one that it refuses is walked, to say why. */
export const shapeOf = oncePerCard((card): Shape => {
  const reader = new ShapeReader(card);
  if (card.target === "0.3" || !validate(card.root.node.value)) {
    reader.read();
    pairMissingWithUnknown(card, reader.shape);
  }
  return reader.shape;
});

/** Every member that is no field of its object, whichever rule reports it. */
export function strayKeysOf(card: Card): StrayKey[] {
  const { unknown, missing } = shapeOf(card);
  return unknown.concat(missing.flatMap(({ stray }) => stray ?? []));
}

/** Whether a value would have the right type and all its required parts, if it stood in a field. */
export function fitsField(card: Card, node: Located, { owner, name }: FieldSlot): boolean {
  const field = owner.vocabulary.fieldFor(name);
  if (!field?.type) return true;
  if (isBlank(node) || (field.isRequired && node.isList() && isEmpty(node.value))) return false;
  if (field.type === "url") return node.isString() && isUri(node.value);
  const reader = new ShapeReader(card);
  reader.readValue(node, name, field.type);
  const { missing, emptyLists, wrongTypes } = reader.shape;
  return missing.length + wrongTypes.length === 0 && (emptyLists.length === 0 || card.target === "0.3");
}
