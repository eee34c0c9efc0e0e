import type { Located } from "../json/located.ts";
import { fold } from "../text/words.ts";

/** A skill has an id or at least a name, an extension a URI, and an interface a binding. */
const LABELS = ["id", "uri", "protocolbinding", "transport", "name"];

/** What tells an object from the others in its list, in any order: `tides` for `{ "id": "tides", "tags": [] }`. */
export function entryLabelOf({ members }: Located): string | undefined {
  for (const label of LABELS) {
    const value = members.find(({ name }) => fold(name) === label)?.value;
    if (typeof value === "string") return label === "id" ? value : value.toLowerCase();
  }
  return undefined;
}
