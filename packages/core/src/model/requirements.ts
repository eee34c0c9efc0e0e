import type { Located } from "../json/located.ts";
import type { CardLayout } from "../spec/versions.ts";
import { Entity, entityAt } from "./entity.ts";

/** One scheme that a requirement names, with its scopes. */
export interface RequiredScheme {
  name: string;
  node: Located;
  /** The list of scopes, whether written as `"login": ["read"]` or as `"login": { "list": ["read"] }`. */
  list: Located | undefined;
  scopes: Located<string>[];
  /** Whether `securitySchemes` has this name. */
  isDeclared: boolean;
  /** False where the value is neither a list of strings nor an object with only that under `list`. */
  isReadable: boolean;
}

/** One alternative. All of its schemes must be met; with none, it allows anonymous calls. */
export interface Requirement {
  entity: Entity<"requirement">;
  /** The v1.0 `schemes` member. */
  wrapper: Located | undefined;
  /** The schemes that stand outside `schemes`, as all do in v0.3: `{ "login": [] }`. */
  unwrapped: RequiredScheme[];
  requiredSchemes: RequiredScheme[];
  isReadable: boolean;
}

export interface RequirementList {
  node: Located;
  requirements: Requirement[];
  /** Whether it is a list of nothing but readable requirements. */
  isReadable: boolean;
}

/** What the card or one skill asks of callers. */
export interface Security {
  owner: Entity<"card" | "skill">;
  /** `securityRequirements` */
  current: RequirementList | undefined;
  /** `security` */
  old: RequirementList | undefined;
}

function readRequiredScheme(node: Located, declared: Located | undefined): RequiredScheme {
  const wrapper = entityAt(node, "scopeList");
  const list = wrapper ? wrapper.field("list") : node;
  const scopes = list?.elements.filter((element) => element.isString()) ?? [];
  const holdsOnlyScopes = !list || (list.isList() && list.value.length === scopes.length);
  const isReadable = holdsOnlyScopes && node.members.every((member) => wrapper?.nameOf(member));
  return { name: node.name, node, list, scopes, isDeclared: declared?.member(node.name) !== undefined, isReadable };
}

function readRequirement(entity: Entity<"requirement">, declared: Located | undefined): Requirement {
  const schemes = entity.member("schemes");
  const isSchemeNamedSchemes = schemes?.isList() && declared?.member(schemes.name);
  const wrapper = isSchemeNamedSchemes ? undefined : schemes;
  const others = entity.node.members.filter(({ name }) => !wrapper || !entity.vocabulary.fieldFor(name));
  const read = (member: Located) => readRequiredScheme(member, declared);
  // Beside `schemes`, a key that names no scheme is the user's own: `{ "schemes": {…}, "x-roles": ["admin"] }`.
  const unwrapped = others.map(read).filter(({ isDeclared }) => !wrapper || isDeclared);
  const requiredSchemes = [...(wrapper?.members.map(read) ?? []), ...unwrapped];
  const isWrapperReadable = !wrapper || (wrapper.isObject() && !entity.isRespelled("schemes"));
  const namesEachOnce = unwrapped.every(({ name }) => !wrapper?.member(name));
  const isReadable = isWrapperReadable && namesEachOnce && requiredSchemes.every((required) => required.isReadable);
  return { entity, wrapper, unwrapped, requiredSchemes, isReadable };
}

function readList(node: Located | undefined, declared: Located | undefined): RequirementList | undefined {
  if (!node) return undefined;
  const objects = node.elements.filter((element) => element.isObject());
  const requirements = objects.map((object) => readRequirement(new Entity(object, "requirement"), declared));
  const isWhole = node.isList() && node.value.length === requirements.length;
  return { node, requirements, isReadable: isWhole && requirements.every(({ isReadable }) => isReadable) };
}

/** `declared` is the card's `securitySchemes`. */
export function readSecurity(owner: Entity<"card" | "skill">, declared: Located | undefined): Security {
  return {
    owner,
    current: readList(owner.field("securityRequirements"), declared),
    old: readList(owner.field("security"), declared),
  };
}

/** The list that applies to the clients of a layout: that layout's own, or the other where its own is unset or empty. */
export function effectiveList({ current, old }: Security, layout: CardLayout = "1.0"): RequirementList | undefined {
  const [own, other] = layout === "1.0" ? [current, old] : [old, current];
  return own && (own.requirements.length > 0 || !other?.requirements.length) ? own : other;
}

export const effectiveRequirements = (security: Security): Requirement[] => effectiveList(security)?.requirements ?? [];
