import type { Located } from "../json/located.ts";
import { DEFAULT_BINDING, normalBinding } from "../spec/bindings.ts";
import { majorMinor } from "../spec/versions.ts";
import { isBlank, type Entity } from "./entity.ts";

/** One way to call the agent, in the v1.0 layout or the v0.3 one. */
export interface AgentInterface {
  /** The object that declares it; none for the top-level `url`. */
  entity: Entity<"interface" | "additionalInterface"> | undefined;
  /** Where to point at the interface as a whole. */
  node: Located;
  /** May be blank. */
  url: Located<string> | undefined;
  declaredBinding: Located<string> | undefined;
  declaredVersion: Located<string> | undefined;
  /** The binding that is meant: spelled right, and with the v0.3 default. */
  binding: string | undefined;
  /** The declared version as Major.Minor, if it can be read as one. */
  version: string | undefined;
  tenant: string;
}

/** The `protocolVersion` that a card or an interface states itself, of any type. A blank one states nothing. */
export function ownVersionOf(entity: Entity<"card"> | AgentInterface["entity"]): Located | undefined {
  const field = entity?.member("protocolVersion");
  return !field || field.value === null || isBlank(field) ? undefined : field;
}

/**
 * The field that gives an interface its version: its own, or else the top-level one, as in
 * `{ "protocolVersion": "0.3.0", "additionalInterfaces": [{ "url": "…", "transport": "GRPC" }] }`.
 */
export const versionFieldOf = (root: Entity<"card">, entity: AgentInterface["entity"]): Located | undefined =>
  ownVersionOf(entity) ?? ownVersionOf(root);

function stringAt(field: Located | undefined): Located<string> | undefined {
  return field?.isString() ? field : undefined;
}

function readListed(
  entity: Entity<"interface" | "additionalInterface">,
  versionField: Located | undefined,
): AgentInterface {
  const declaredBinding = entity.text("protocolBinding") ?? entity.text("transport");
  const declaredVersion = stringAt(versionField);
  return {
    entity,
    node: entity.node,
    url: stringAt(entity.field("url")),
    declaredBinding,
    declaredVersion,
    binding: declaredBinding && normalBinding(declaredBinding.value),
    version: declaredVersion && majorMinor(declaredVersion.value),
    tenant: entity.text("tenant")?.value ?? "",
  };
}

/** The entries of `supportedInterfaces`. v1.0 clients read no top-level version, so each has only its own. */
export function readInterfaces(root: Entity<"card">): AgentInterface[] {
  return root.children("supportedInterfaces", "interface").map((entity) => readListed(entity, ownVersionOf(entity)));
}

/** The top-level `url`, then the entries of `additionalInterfaces`. */
export function readOldInterfaces(root: Entity<"card">): AgentInterface[] {
  const additional = root
    .children("additionalInterfaces", "additionalInterface")
    .map((entity) => readListed(entity, versionFieldOf(root, entity)));
  const url = stringAt(root.field("url"));
  if (!url) return additional;

  const declaredBinding = root.text("preferredTransport");
  const declaredVersion = root.text("protocolVersion");
  const main: AgentInterface = {
    entity: undefined,
    node: url,
    url,
    declaredBinding,
    declaredVersion,
    binding: normalBinding(declaredBinding?.value ?? DEFAULT_BINDING),
    version: declaredVersion && majorMinor(declaredVersion.value),
    tenant: "",
  };
  return [main, ...additional];
}

export const isBeforeV1 = ({ version }: AgentInterface): boolean => version?.startsWith("0.") === true;
export const isV1 = ({ version }: AgentInterface): boolean => version?.startsWith("1.") === true;
