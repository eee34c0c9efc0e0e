// The code that answers a request for the card: a handler of the well-known path, or the SDK's own.
import { memoize } from "../../../util/memoize.ts";
import { CARD_ROUTE_FILE } from "../../card-shape.ts";
import type { Module } from "../../tree/module.ts";
import { codeAt, descendantsOf, enclosing, importBehind, isInside, isKind, keyOf } from "../../tree/navigate.ts";
import type { CallNode, Node } from "../../tree/nodes.ts";
import type { Program } from "../program.ts";
import { RESULT, type Handover } from "../uses/uses.ts";
import { valueNodeOf } from "../values/evaluated.ts";

/** A route's path or pattern. A client's URL has more before it. */
const CARD_PATH = /^(?:GET )?(?:\/[^ ]*)?\/?\.well-known\/agent(?:-card)?\.json$/;
const MAY_NAME_PATH = /well.?known|card.?(?:path|url|route)/i;

export interface CardRoute {
  /** The expression of the path. None where the file's own path is the route. */
  path?: { node: Node; text: string };
  /** A function, or the block that runs for that path. */
  handler: Node;
}

/** What runs for a path that stands in a decorator, in a call beside its handler, or in a condition. */
function handlersOf(path: Node, { names }: Program): Node[] {
  let node = path;
  while (isKind(node.parent, "list", "entry", "cast", "opaque", "choice")) node = node.parent;
  const { parent } = node;
  if (parent?.kind === "block") return parent.condition === node ? [parent] : [];
  if (parent?.kind !== "call" && parent?.kind !== "record") return [];
  if (parent.parent?.kind === "function" && parent.parent.decorators.includes(parent)) return [parent.parent];
  if (parent.parent?.kind === "block" && parent.parent.condition === parent) return [parent.parent];
  return parent.items.flatMap((item) => {
    const definition = item === node ? undefined : names.definitionOf(valueNodeOf(item));
    return definition?.kind === "code" && definition.node.kind === "function" ? definition.node : [];
  });
}

function findRoutes(module: Module, program: Program): CardRoute[] {
  const { path = "", text } = module.file;
  if (CARD_ROUTE_FILE.test(path)) {
    return module.nodesOf("function").flatMap((handler) => (enclosing(handler, "function") ? [] : { handler }));
  }
  return (MAY_NAME_PATH.test(text) ? module.nodes : []).flatMap((node) => {
    const mayBePath =
      isKind(node, "literal", "template", "name", "member") && !isKind(node.parent, "member", "template", "bind");
    const handlers = mayBePath && MAY_NAME_PATH.test(codeAt(node)) ? handlersOf(node, program) : [];
    const value = handlers.length > 0 ? program.evaluate(node) : undefined;
    const text = value?.kind === "scalar" ? String(value.value) : "";
    return CARD_PATH.test(text) ? handlers.map((handler) => ({ path: { node, text }, handler })) : [];
  });
}

const routesOf = memoize((program: Program) => memoize((module: Module) => findRoutes(module, program)), new WeakMap());

/** The routes for the card that a file sets up by itself. */
export const cardRoutesIn = (module: Module, program: Program): CardRoute[] => routesOf(program)(module);

const handsOverCard = ({ to, path }: Handover): boolean =>
  path.every((step) => step === RESULT || (to === "serves" && step.includes("card")));

/** The project's own routes that answer with the value that is handed over. */
export function routesServing(handover: Handover, program: Program): CardRoute[] {
  const { to, node } = handover;
  if (to !== "sends" || !handsOverCard(handover)) return [];
  return cardRoutesIn(program.graph.moduleOf(node), program).filter(
    ({ handler, path }) => isInside(node, handler) || (path !== undefined && isInside(path.node, node)),
  );
}

/** Whether it publishes the value that is handed over, and not something that merely holds it. */
export const isServing = (handover: Handover, program: Program): boolean =>
  handover.to === "serves" ? handsOverCard(handover) : routesServing(handover, program).length > 0;

export interface Served {
  node: Node;
  /** What stands for it in the linted file: the expression itself, or the route of a handler in another file. */
  site: Node;
  /** Unset in a branch, which may be an error, a redirect or a middleware that lets the request pass. */
  isCertain: boolean;
}

/** What a handler returns or sends. */
function answersOf(handler: Node, program: Program): Node[] {
  return descendantsOf([handler]).flatMap((node) => {
    if (node.kind === "return")
      return enclosing(node, "function") === handler || handler.kind === "block" ? node.value : [];
    const callee = node.kind === "call" && node.parent?.kind !== "return" ? program.flow.calleeOf(node) : undefined;
    const isSent =
      callee?.kind === "library" && callee.row.effect === "sends" && !isKind(node.parent, "bind", "template");
    return isSent ? node : [];
  });
}

/** The arguments that a call of the SDK publishes. To spare parses, the repository's own names are not looked up. */
function publishedBy(call: CallNode, program: Program): Node[] {
  const source = importBehind(call.callee);
  const isOwn = source && (program.graph.resolve(source.specifier, call.file)?.length ?? 0) > 0;
  const callee =
    isOwn || (!source && call.callee.kind === "name" && call.callee.variable) ? undefined : program.flow.calleeOf(call);
  if (callee?.kind !== "library" || callee.row.effect !== "serves") return [];
  const named = call.items.filter((item) => item.kind === "entry" && callee.row.keyword?.test(keyOf(item) ?? ""));
  return named.length === 0 && callee.subject && !callee.row.builds ? [callee.subject] : named.map(valueNodeOf);
}

/** The expressions that a file serves as the card. */
export function servedIn(module: Module, program: Program): Served[] {
  const bySdk = module
    .nodesOf("call")
    .flatMap((call) => (/card/i.test(codeAt(call)) ? publishedBy(call, program) : []));
  const byRoutes = cardRoutesIn(module, program).flatMap(({ handler, path }) =>
    answersOf(handler, program).map((node) => ({
      node,
      site: node.file === module.file ? node : (path?.node ?? node),
      isCertain: handler.kind === "function" && enclosing(node, "block", "function") === handler,
    })),
  );
  return [...bySdk.map((node) => ({ node, site: node, isCertain: true })), ...byRoutes];
}
