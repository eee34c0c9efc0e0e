import type { Entity } from "../../model/entity.ts";
import type { Kind } from "../../spec/fields.ts";

const NOUNS: Partial<Record<Kind, string>> = {
  additionalInterface: "interface",
  capabilities: "capabilities object",
  flows: "flows object",
  scopeList: "scope list",
};

/** What a message calls an object. */
export function nounFor({ kind }: Entity): string {
  return NOUNS[kind] ?? (kind.endsWith("Scheme") ? "scheme" : kind.endsWith("Flow") ? "flow" : kind);
}
