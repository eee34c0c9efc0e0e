import { listed } from "../../text/words.ts";
import type { Alternative, RequiredCredential } from "./alternatives.ts";

/** Thousands of messages may describe one long list, so each reads only its start. */
const MOST_DESCRIBED = 5;

function describeSome<T>(items: readonly T[], describe: (item: T) => string): string[] {
  const described = new Set(items.slice(0, MOST_DESCRIBED).map(describe));
  return items.length > MOST_DESCRIBED ? [...described, `${items.length - MOST_DESCRIBED} more`] : [...described];
}

function describeRequired({ required: { name, scopes } }: RequiredCredential): string {
  if (scopes.length === 0) return `"${name}"`;
  const described = describeSome(scopes, ({ value }) => `"${value}"`);
  return `"${name}" with ${described.length === 1 ? "scope" : "scopes"} ${listed(described)}`;
}

/** `"login" with scope "read" plus "key"` */
export const describeAlternative = ({ credentials }: Alternative): string =>
  describeSome(credentials, describeRequired).join(" plus ");

export const describeChoice = (alternatives: readonly Alternative[]): string =>
  listed(describeSome(alternatives, describeAlternative), "or");
