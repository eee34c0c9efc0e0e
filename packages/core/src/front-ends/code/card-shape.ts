import { fold } from "../../text/words.ts";

const OWN_KEYS = ["defaultinputmodes", "defaultoutputmodes", "supportedinterfaces", "preferredtransport"];

/** Whether the keys of an object without a type make it a card. A looser test takes in forms, listings and MCP settings. */
export function hasCardKeys(keys: readonly string[]): boolean {
  const folded = new Set(keys.map(fold));
  const hasSkills = folded.has("skills") && (folded.has("capabilities") || folded.has("protocolversion"));
  return folded.has("name") && (hasSkills || OWN_KEYS.some((key) => folded.has(key)));
}
