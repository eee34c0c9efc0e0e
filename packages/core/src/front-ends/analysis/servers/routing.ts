// What a card's server answers, and what it was not given.
import type { ServedBinding, Routing, SuppliedCapability, Wiring } from "../../../contract/wiring.ts";
import { placeOf } from "../../tree/build.ts";
import { pathOfMount, startOfMount, type Mount } from "./mounts.ts";
import type { ServerCall, ServerParts } from "./parts.ts";
import type { Server } from "./server.ts";
import { valueIn } from "./slots.ts";

const CAPABILITIES: SuppliedCapability[] = ["pushNotifications", "extendedAgentCard"];

/** `isV1` says that the SDK is surely of 1.x. None for a route that is no binding's, or is another card's. */
function endpointAt(mount: Mount, server: Server, parts: ServerParts, isV1: boolean): ServedBinding | undefined {
  const { serves, compat } = mount.route;
  const call = server.calls.get(mount.node)?.call;
  if (!call || serves === "card" || serves === "other") return undefined;
  const flag = compat && valueIn(call, compat, parts.evaluate);
  const isOff = !flag || (flag.kind === "scalar" && !flag.value);
  return {
    place: placeOf(call),
    binding: serves,
    path: serves === "GRPC" ? undefined : pathOfMount(mount),
    isSlashStrict: parts.table.isSlashStrict,
    lacksCompat: isV1 && isOff ? compat?.spelling : undefined,
  };
}

/** None unless every route that was made for the card is mounted in an app that is wholly in view. */
export function routingOf(server: Server, mounts: Mount[], parts: ServerParts, isV1: boolean): Routing | undefined {
  const isWhole = [...server.roots.keys()].every((root) => {
    const row = parts.callAt(root)?.row;
    return row?.isApp ?? row?.routes?.every(({ serves }) => serves === "GRPC");
  });
  const mounted = new Set(mounts.map(({ node }) => node));
  const isMounted = [...server.calls.values()].every(({ call, row }) => !row.routes || mounted.has(call));
  if (server.escapes || !isWhole || !isMounted) return undefined;

  const routing: Routing = { endpoints: [], otherPaths: [] };
  for (const mount of mounts) {
    const endpoint = endpointAt(mount, server, parts, isV1);
    if (endpoint) routing.endpoints.push(endpoint);
    else if (mount.route.serves !== "card") routing.otherPaths.push(startOfMount(mount));
  }
  return routing;
}

/** Where several calls could supply a capability, one that does is enough. */
export function unsuppliedIn(server: Server, parts: ServerParts): Wiring["unsupplied"] {
  const unsupplied: Wiring["unsupplied"] = {};
  for (const capability of CAPABILITIES) {
    const slotsOf = ({ row }: ServerCall) => row.supplies?.[capability] ?? [];
    const takers = [...server.calls.values()].filter((known) => slotsOf(known).length > 0);
    // Unseen code that gets the handler may set its members.
    const maySupply = (known: ServerCall) =>
      parts.usesOf(known.call).escapes || slotsOf(known).some((slot) => valueIn(known.call, slot, parts.evaluate));
    const [first] = takers;
    if (!first || takers.some(maySupply)) continue;
    unsupplied[capability] = { place: placeOf(first.call), argument: slotsOf(first)[0]?.name ?? "" };
  }
  return unsupplied;
}
