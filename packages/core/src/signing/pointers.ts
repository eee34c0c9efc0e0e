import type { Located } from "../json/located.ts";
import { listed } from "../text/words.ts";

const MAX_NAMED = 4;

/** Names values in a sentence. A card can have thousands, so only the pointers that are shown are built. */
export function pointersTo(nodes: readonly Located[]): string {
  if (nodes.length === 0) return "nothing";
  const named = nodes.slice(0, MAX_NAMED).map(({ pointer }) => `"${pointer}"`);
  return listed(nodes.length > MAX_NAMED ? [...named, `${nodes.length - MAX_NAMED} more`] : named);
}
