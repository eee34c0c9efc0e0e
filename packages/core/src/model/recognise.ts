import type { Located } from "../json/located.ts";
import { entityAt, type Entity } from "./entity.ts";

const OWN_KEYS = ["supportedInterfaces", "defaultInputModes", "defaultOutputModes", "preferredTransport"];
const OWN_FLAGS = ["streaming", "pushNotifications", "extendedAgentCard", "stateTransitionHistory"];

/** Reads a value as an agent card if it has something that only A2A uses. */
export function recogniseCard(node: Located | undefined): Entity<"card"> | undefined {
  const root = entityAt(node, "card");
  if (!root || OWN_KEYS.some((key) => root.member(key))) return root;
  const capabilities = root.child("capabilities", "capabilities");
  const hasOwnFlag = OWN_FLAGS.some((flag) => capabilities?.member(flag));
  return hasOwnFlag || (root.member("url") && root.children("skills", "skill").length > 0) ? root : undefined;
}
