// The model reads any casing and either layout. These readers also accept the wrong types that `--fix` corrects.
import type { Located } from "../json/located.ts";
import { isObject, type Json } from "../json/value.ts";
import { isBlank } from "../model/entity.ts";
import type { Side } from "./context.ts";

/** A number counts as the file spells it, since 1.10 is the version "1.10". */
export function textOf(node: Located | undefined, { document }: Side): string | undefined {
  if (typeof node?.value === "number") return document.tree.sourceOf(document.tree.valueOf(node));
  return node?.isString() && !isBlank(node) ? node.value : undefined;
}

export function isOn(node: Located | undefined): boolean {
  return node?.isString() ? node.value.toLowerCase() === "true" : node?.value === true;
}

/** A lone value counts as a list of one. */
export function entriesOf(node: Located | undefined): Located[] {
  if (!node || node.value === null || isBlank(node)) return [];
  return node.isList() ? node.elements : [node];
}

function sortKeys(_key: string, value: Json): Json {
  return isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

/** Equal for values that differ only in the order of their keys. */
export const fingerprint = (value: Json | undefined): string => JSON.stringify(value ?? null, sortKeys);

/** Equal for lists with the same entries in any order. An empty value is an unset one. */
export function fingerprintAsSet(field: Located | undefined): string {
  const entries = entriesOf(field).map(({ value }) => fingerprint(value));
  return [...new Set(entries)].sort().join();
}

/** Equal for URLs that differ only in the case of the host, a default port or an empty path. */
export function normalUrl(url: string): string {
  return /^https?:\/\//i.test(url) ? (URL.parse(url)?.href ?? url) : url;
}
