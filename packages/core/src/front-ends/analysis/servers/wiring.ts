// Works out how a card is served, by its language's table:
//
//   card -> request handler -> routes -> app -> listener     forwards, in `server.ts`
//   app -> all else that it mounts                           downwards, in `mounts.ts`
import type { PlaceInRepository } from "../../../contract/repository.ts";
import type { Wiring } from "../../../contract/wiring.ts";
import { findProjectSdk } from "../../../sdk/project-sdk.ts";
import type { Target } from "../../../spec/versions.ts";
import { enclosing, withoutCasts } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { routesServing, type CardRoute } from "../cards/routes.ts";
import type { Program } from "../program.ts";
import type { Evaluated } from "../values/evaluated.ts";
import { oldCardRouteOf } from "./card-paths.ts";
import { containerNumbersFor } from "./containers.ts";
import { ListenerReader } from "./listeners.ts";
import { mountsOf } from "./mounts.ts";
import { isIn, type ServerParts } from "./parts.ts";
import { routingOf, unsuppliedIn } from "./routing.ts";
import { listenersIn, serverOf } from "./server.ts";

export interface WiredCard {
  /** The expression that makes the card. */
  node: Node;
  /** The URLs of its interfaces. */
  urls: readonly Evaluated[];
  repository: PlaceInRepository | undefined;
  /** The layout that its class serves, which tells the SDK's generation where the project does not. */
  layout: Target | undefined;
}

/** `app` for `app.get(path, handler)`, and the route itself for `Route(path, handler)`. */
function partOf({ path }: CardRoute, parts: ServerParts): Node | undefined {
  const call = path && enclosing(path.node, "call");
  const known = call && parts.callAt(call);
  if (known) return parts.resultOf(known);
  const callee = call && withoutCasts(call.callee);
  return callee?.kind === "member" ? parts.originOf(callee.object) : undefined;
}

export function wiringOf({ node, urls, repository, layout }: WiredCard, program: Program): Wiring | undefined {
  const { serverParts: parts, graph, flow } = program;
  if (!parts) return undefined;
  const { handovers } = flow.usesOf(node);
  const own = handovers.flatMap((handover) => routesServing(handover, program));
  const isServed = handovers.some(({ to }) => to === "serves");
  const given = (isServed ? parts.usesOf(node).uses : []).filter((use) => isIn(use, use.row.card));
  const ownApps = own.flatMap((route) => partOf(route, parts) ?? []);
  // One call of a framework makes both the card and its app.
  if (parts.callAt(node)?.row.isApp) ownApps.push(node);
  const server = serverOf(
    given.filter(({ isCopy }) => !isCopy),
    ownApps,
    parts,
  );
  // A copy has a server of its own, which may answer for this card too.
  server.escapes ||= given.some(({ isCopy }) => isCopy);

  const apps = [...server.roots].map(([root, calls]) => ({ calls, mounts: mountsOf(root, parts) }));
  const mounts = apps.flatMap((app) => app.mounts);
  const sdk = server.calls.size > 0 ? findProjectSdk(repository, parts.table.sdk) : undefined;
  const isV1 = sdk?.generation === undefined ? layout === "1.0" : sdk.generation === "1.x";
  const holes = urls.flatMap((url) => (url.kind === "unknown" ? (url.pieces ?? []) : []));
  const places = [node, ...server.calls.keys(), ...server.roots.keys(), ...own.map(({ handler }) => handler)];
  const modules = [...new Set([...places, ...holes.map((hole) => hole.node)].map((each) => graph.moduleOf(each)))];

  // An app that only serves the card may stand beside another that takes the calls.
  const takesCalls = apps.filter((app) => !server.escapes && app.mounts.some(({ route }) => route.serves !== "card"));
  const taking = new Set(takesCalls.flatMap(({ calls }) => calls.map(({ call }) => call)));
  const all = [...apps.flatMap(({ calls }) => calls), ...modules.flatMap((module) => listenersIn(module, parts))];
  const reader = new ListenerReader(urls, parts, program);
  const listeners = [...new Map(all.map((known) => [known.call, known])).values()].map((known) =>
    reader.read(known, taking.has(known.call)),
  );
  const fileWithPort = listeners.find(({ role, port }) => role === "server" && typeof port === "string")?.place.file
    .path;

  return {
    listeners: [...listeners, ...reader.startedByContainer(node)],
    containerPorts: fileWithPort === undefined ? [] : containerNumbersFor(fileWithPort, program),
    routing: routingOf(server, mounts, parts, isV1),
    unsupplied: unsuppliedIn(server, parts),
    oldCardRoute: oldCardRouteOf({ own, mounts, modules }, sdk, program),
  };
}
