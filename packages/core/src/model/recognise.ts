import type { Located } from "../json/located.ts";
import { coreBinding } from "../spec/bindings.ts";
import { entityAt, type Entity } from "./entity.ts";

const OWN_KEYS = ["defaultInputModes", "defaultOutputModes"];
const OWN_FLAGS = ["streaming", "pushNotifications", "extendedAgentCard", "stateTransitionHistory"];

const OWN_INTERFACE_KEYS = ["protocolBinding", "protocolVersion", "transport"];

/** Other products use this key too, as in `"supported_interfaces": ["telegram"]`. In their spelling, it takes more than a URL. */
function hasInterfaceList(root: Entity<"card">): boolean {
  const list = root.member("supportedInterfaces");
  if (!list) return false;
  const entries = list.isObject() ? [list, ...list.members] : list.elements;
  const hasKey = (name: string) => entries.some((entry) => entityAt(entry, "interface")?.member(name));
  if (OWN_INTERFACE_KEYS.some(hasKey)) return true;
  return list.name === "supportedInterfaces" && (entries.length === 0 || hasKey("url"));
}

/** MCP manifests use this key too, as in `"preferred_transport": "stdio"`. */
function hasPreferredBinding(root: Entity<"card">): boolean {
  const transport = root.member("preferredTransport");
  if (!transport) return false;
  return (
    transport.name === "preferredTransport" || (transport.isString() && coreBinding(transport.value) !== undefined)
  );
}

/** Reads a value as an agent card if it has something that only A2A uses. */
export function recogniseCard(node: Located | undefined): Entity<"card"> | undefined {
  const root = entityAt(node, "card");
  if (!root || OWN_KEYS.some((key) => root.member(key))) return root;
  if (hasInterfaceList(root) || hasPreferredBinding(root)) return root;
  const capabilities = root.child("capabilities", "capabilities");
  const hasOwnFlag = OWN_FLAGS.some((flag) => capabilities?.member(flag));
  return hasOwnFlag || (root.member("url") && root.children("skills", "skill").length > 0) ? root : undefined;
}
