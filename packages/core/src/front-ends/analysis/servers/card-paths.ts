// Whether a card is served only under the name that it had up to v0.2.
import type { Wiring } from "../../../contract/wiring.ts";
import { describeSdk, type ProjectSdk } from "../../../sdk/project-sdk.ts";
import { placeOf } from "../../tree/build.ts";
import type { Module } from "../../tree/module.ts";
import { lastNameOf } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { cardRoutesIn, type CardRoute } from "../cards/routes.ts";
import type { Program } from "../program.ts";
import type { Mount } from "./mounts.ts";
import { textOf, valueIn } from "./slots.ts";

const OLD_NAME = /(?:^|\/)agent\.json\/?$/;
const NEW_NAME = /^[^ :]*agent-card\.json\/?$/;
/** The SDKs' constants for the path. */
const CONSTANT = /^AGENT_CARD_\w*PATH$/;
const OLD_ROUTE_FILE = /(?<=\.well-known\/)agent(?=\.json)/;

type OldRoute = Wiring["oldCardRoute"];

/** Whether an expression may be the new path, in a route that is not understood. A URL in a message is none. */
function mayBeNewPath(node: Node, { evaluate }: Program): boolean {
  if (CONSTANT.test(lastNameOf(node) ?? "")) return !OLD_NAME.test(textOf(evaluate(node)) ?? "");
  if (node.kind !== "literal" || !NEW_NAME.test(String(node.value))) return false;
  const siblings = node.parent?.kind === "template" ? node.parent.parts : [];
  return !siblings.some((part) => part.kind === "literal" && /[ :]/.test(String(part.value)));
}

function ofOwnRoute({ path, handler }: CardRoute, { graph }: Program): OldRoute {
  if (path) return OLD_NAME.test(path.text) ? { place: placeOf(path.node) } : undefined;
  const file = handler.file.path ?? "";
  const beside = file.replace(OLD_ROUTE_FILE, "agent-card");
  return beside === file || graph.files.has(beside) ? undefined : { place: { ...placeOf(handler), range: [0, 0] } };
}

function ofSdkRoute({ node, route, path }: Mount, sdk: ProjectSdk | undefined, { evaluate }: Program): OldRoute {
  const given = node.kind === "call" && route.path ? valueIn(node, route.path, evaluate) : undefined;
  if (route.path && !given) return sdk?.isBefore("0.3.0") ? { place: placeOf(node), sdk: describeSdk(sdk) } : undefined;
  return OLD_NAME.test(path.at(-1) ?? "") ? { place: placeOf(given?.node ?? node) } : undefined;
}

/** `own` are the project's routes that serve the card, and `modules` the files of its server. */
export function oldCardRouteOf(
  { own, mounts, modules }: { own: CardRoute[]; mounts: Mount[]; modules: Module[] },
  sdk: ProjectSdk | undefined,
  program: Program,
): OldRoute {
  const routes = [
    ...own.map((route) => ofOwnRoute(route, program)),
    ...mounts.filter(({ route }) => route.serves === "card").map((mount) => ofSdkRoute(mount, sdk, program)),
  ];
  if (routes.length === 0 || routes.includes(undefined)) return undefined;
  const mayServeNew = (module: Module) =>
    cardRoutesIn(module, program).some((route) => !ofOwnRoute(route, program)) ||
    module.nodes.some((node) => mayBeNewPath(node, program));
  return modules.some(mayServeNew) ? undefined : routes[0];
}
