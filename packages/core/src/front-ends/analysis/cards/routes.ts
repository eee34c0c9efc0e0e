// The code that answers a request for the card: a handler of the well-known path, or the SDK's own.
import { lazily } from "../../../util/lazily.ts";
import { memoize } from "../../../util/memoize.ts";
import { CARD_ROUTE_FILE } from "../../card-shape.ts";
import type { Module } from "../../tree/module.ts";
import { codeAt, enclosing, headOf, holderNameOf, isInside, isKind, keyOf, lastNameOf } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import type { Program } from "../program.ts";
import { RESULT, type Handover } from "../uses/uses.ts";
import { valueNodeOf, type Evaluated } from "../values/evaluated.ts";

/** A route's path or pattern. A client's URL has more before it. */
const CARD_PATH = /^(?:GET )?(?:\/[^ ]*)?\/?\.well-known\/agent(?:-card)?\.json$/;
const MAY_NAME_PATH = /well.?known|card.?(?:path|url|route)|agent(?:-card)?\.json/i;
/** The two halves of the path, where a router has the first as its prefix. */
const [PREFIX, FILE_NAME] = [/^\/?\.well-known\/?$/, /^\/?agent(?:-card)?\.json$/];
const OTHER_METHOD = /^(?:OPTIONS|HEAD|POST|PUT|PATCH|DELETE)$/;
const ADDS_ROUTE = /^(?:get|all|route|add\w+)$/i;

export interface CardRoute {
  /** The expression of the path. None where the file's own path is the route. */
  path?: { node: Node; text: string };
  /** A function, or the block that runs for that path. */
  handler: Node;
}

/** The function that an argument is, or that it wraps: `f` in `asyncHandler(f)`. */
function functionsIn(item: Node, { names }: Program): Node[] {
  const node = valueNodeOf(item);
  const isLast = item.parent?.kind === "call" && item.parent.items.at(-1) === item;
  return [node, ...(node.kind === "call" && isLast ? node.items : [])].flatMap((each) => {
    const definition = names.definitionOf(each);
    return definition?.kind === "code" && definition.node.kind === "function" ? definition.node : [];
  });
}

/** The arguments of the next call in `app.route(path).get(f)` and in `app.get(path)(f)`. */
function chainedArgumentsOf(call: Node): Node[] {
  const callee = call.parent?.kind === "member" && ADDS_ROUTE.test(keyOf(call.parent) ?? "") ? call.parent : call;
  return callee.parent?.kind === "call" && callee.parent.callee === callee ? callee.parent.items : [];
}

/**
 * What runs for a path that stands in a decorator, beside its handler, or in a condition. A path that is not whole may
 * be a client's URL or a file's name, so it counts only where a route is plainly added.
 */
function handlersOf(path: Node, isWhole: boolean, program: Program): Node[] {
  if (path.parent?.kind === "entry" && path.parent.key === path) return functionsIn(path.parent, program);
  let node = path;
  while (isKind(node.parent, "list", "entry", "cast", "opaque", "choice")) node = node.parent;
  const { parent } = node;
  if (parent?.kind === "block") return isWhole && parent.condition === node ? [parent] : [];
  if (!isKind(parent, "call", "record")) return [];
  const outer = parent.parent;
  if (outer?.kind === "function" && outer.decorators.includes(parent)) return [outer];
  if (outer?.kind === "block" && outer.condition === parent) return isWhole ? [outer] : [];
  if (!isWhole && !ADDS_ROUTE.test(lastNameOf(headOf(parent)) ?? "")) return [];
  return [...parent.items, ...chainedArgumentsOf(parent)].flatMap((item) => functionsIn(item, program));
}

/** With a folder for each unknown piece. */
function pathTextOf(value: Evaluated): string {
  if (value.kind === "scalar") return String(value.value);
  return value.kind === "unknown" ? (value.pieces?.map(pathTextOf).join("") ?? "/*") : "";
}

function findRoutes(module: Module, program: Program): CardRoute[] {
  const { path = "", text } = module.file;
  if (CARD_ROUTE_FILE.test(path)) {
    const isHandler = (node: Node) =>
      !enclosing(node, "function") &&
      !OTHER_METHOD.test(holderNameOf(node) ?? "") &&
      program.flow.usesOf(node).calls.every(({ file }) => file !== module.file);
    return module
      .nodesOf("function")
      .filter(isHandler)
      .map((handler) => ({ handler }));
  }
  const hasPrefix = lazily(() => module.nodesOf("literal").some(({ value }) => PREFIX.test(String(value))));
  return (MAY_NAME_PATH.test(text) ? module.nodes : []).flatMap((node) => {
    const mayBePath =
      isKind(node, "literal", "template", "name", "member") && !isKind(node.parent, "member", "template", "bind");
    // Evaluating may take the parse of another file, so it comes last.
    if (!mayBePath || !MAY_NAME_PATH.test(codeAt(node)) || handlersOf(node, true, program).length === 0) return [];
    const value = program.evaluate(node);
    const text = pathTextOf(value);
    if (!CARD_PATH.test(text) && !(FILE_NAME.test(text) && hasPrefix())) return [];
    const isWhole = value.kind === "scalar" && CARD_PATH.test(text);
    return handlersOf(node, isWhole, program).map((handler) => ({ path: { node, text }, handler }));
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
