import type { Range } from "../json/range.ts";
import { meaningOf, NAME_ENDING } from "./names.ts";

// A name that suggests a secret, then a string: `password="…"`, `API_KEY: str = '…'`, `getenv("TOKEN", "…")`
// and `env.TOKEN ?? "…"`. JSON's `"password": "…"` is left to `structure.ts`.
const NAME = String.raw`(?<name>[\w-]{0,40}?${NAME_ENDING})`;
const SIGN = String.raw`(?:(?:: ?[\w[\]| ]{1,30})?[ \t]*=(?!=)|["'\]]{0,2}[ \t]*(?:=(?!=)|\|\||\?\?)|["'],|["']\)[ \t]*or|:)`;
// The name can also stand before the look-up, as in `api_key = getenv("GEMINI", "…")` and `apiKey = env.GEMINI ?? "…"`.
const LOOK_UP = String.raw`(?:[ \t]*[\w.]{1,60}(?:\(["']\w{1,60}["'](?:,|\) or)|(?:\[["']\w{1,60}["']\])? ?(?:\|\||\?\?)))?`;
const STRING = String.raw`[ \t]*(?:\w+\()?[a-z]{0,2}(?<quote>"""|'''|["'\x60])(?<value>[^\s"'\x60]{6,})\k<quote>`;
const ASSIGNMENT = new RegExp(String.raw`(?<![\w-])${NAME}${SIGN}${LOOK_UP}${STRING}`, "dgi");

/** The strings that code assigns to such a name. They may be no part of a card, so they are masked and not reported. */
export function findAssignedStrings(text: string): Range[] {
  return [...text.matchAll(ASSIGNMENT)].flatMap(({ 0: match, groups, indices }) => {
    const { name = "", value = "" } = groups ?? {};
    // In `["token", "refresh"]` the first string is no name. A variable of the environment is in capitals.
    const isListed = /^[\w-]+["'],/.test(match) && name !== name.toUpperCase();
    const isSecret = meaningOf(name) !== undefined || /[_-](?:key|token)$/i.test(name);
    const range = indices?.groups?.value;
    return range && isSecret && !isListed && !/^[A-Z_]+$/.test(value) ? [range] : [];
  });
}
