import { listed } from "../../text/words.ts";
import type { Alternative, Demand } from "./alternatives.ts";

/** Thousands of messages may describe one long list, so each reads only its start. */
const MOST_DESCRIBED = 5;

function describeSome<T>(items: readonly T[], describe: (item: T) => string): string[] {
  const described = new Set(items.slice(0, MOST_DESCRIBED).map(describe));
  return items.length > MOST_DESCRIBED ? [...described, `${items.length - MOST_DESCRIBED} more`] : [...described];
}

function describeDemand({ required: { name, scopes } }: Demand): string {
  if (scopes.length === 0) return `"${name}"`;
  const described = describeSome(scopes, ({ value }) => `"${value}"`);
  return `"${name}" with ${described.length === 1 ? "scope" : "scopes"} ${listed(described)}`;
}

/** `"login" with scope "read" plus "key"` */
export const describeAlternative = ({ demands }: Alternative): string =>
  describeSome(demands, describeDemand).join(" plus ");

export const describeChoice = (alternatives: readonly Alternative[]): string =>
  listed(describeSome(alternatives, describeAlternative), "or");
