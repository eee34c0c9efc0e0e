// Follows a card forwards to the calls that serve it, and on to the apps that hold their routes.
import * as posix from "pathe";
import { isSearchedByContent } from "../../../config/content-paths.ts";
import { Module } from "../../tree/module.ts";
import { lastNameOf } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { traceHolders } from "../uses/follow.ts";
import { RESULT } from "../uses/uses.ts";
import { isIn, type ServerCall, type ServerParts } from "./parts.ts";
import { textIn, writtenIn } from "./slots.ts";

export interface Server {
  /** The calls that get the card, or something that was made with it. */
  calls: Map<Node, ServerCall>;
  /** The apps that are listened on, each with those calls, and the other parts that nothing takes in. */
  roots: Map<Node, ServerCall[]>;
  /** Set where unseen code gets one of its parts. */
  escapes: boolean;
}

/** The calls of a file that listen. To spare parses, a name is looked up only if it is spelled like one of those. */
export const listenersIn = (module: Module, parts: ServerParts): ServerCall[] =>
  module
    .nodesOf("call")
    .filter(({ callee }) => parts.table.listenerNames.test(lastNameOf(callee) ?? ""))
    .flatMap((call) => parts.callAt(call) ?? [])
    .filter(({ row }) => row.listens);

/** The variables that hold an app, and the functions that return it, at the top of any file. */
function exportsHolding(app: Node, { flow }: ServerParts): { path: string; name: string }[] {
  return traceHolders(app, flow).holders.flatMap(({ node, path: steps }) => {
    const bind = steps.every((step) => step === RESULT) && node.parent?.kind === "bind" ? node.parent : undefined;
    const { path } = node.file;
    if (bind?.variable.definitions.length !== 1 || path === undefined) return [];
    return flow.graph
      .moduleOf(node)
      .exportNamesOf(bind.variable)
      .map((name) => ({ path, name }));
  });
}

/** The listeners that name an app or its factory by a string: `uvicorn.run("main:app")`. */
function listenersNaming(app: Node, parts: ServerParts): ServerCall[] {
  const { graph } = parts.flow;
  const takesNames = parts.table.rows.some(({ listens }) => listens?.appName);
  return (takesNames && parts.callAt(app)?.row.isApp ? exportsHolding(app, parts) : []).flatMap(({ path, name }) => {
    const ending = `${posix.parse(path).name}:${name}`;
    const modules = graph.pathsWith(ending).filter(isSearchedByContent).map(graph.open);
    const listeners = modules.flatMap((module) => (module instanceof Module ? listenersIn(module, parts) : []));
    return listeners.filter(({ call, row }) => {
      const text = row.listens?.appName && textIn(call, row.listens.appName, parts.evaluate);
      if (!text || !`.${text}`.endsWith(`.${ending}`)) return false;
      return call.file.path === path || graph.resolve(text.slice(0, text.indexOf(":")), call.file)?.includes(path);
    });
  });
}

/** `given` are the calls that take the card. `ownApps` serve it without the SDK's calls. */
export function serverOf(given: readonly ServerCall[], ownApps: readonly Node[], parts: ServerParts): Server {
  const server: Server = { calls: new Map(), roots: new Map(), escapes: false };
  const [queue, handlers] = [new Set(ownApps), new Set<Node>()];
  const addCall = (known: ServerCall) => {
    const { call, row } = known;
    server.calls.set(call, known);
    queue.add(parts.resultOf(known));
    const written = row.handler && writtenIn(call, row.handler);
    const handler = written && parts.originOf(written);
    if (!handler) return;
    const made = parts.callAt(handler);
    if (made) server.calls.set(handler, made);
    queue.add(handler);
    handlers.add(handler);
  };
  given.forEach(addCall);

  for (const part of queue) {
    const { uses, escapes } = parts.usesOf(part);
    const listeners = [...uses.filter(({ row }) => row.listens), ...listenersNaming(part, parts)];
    const takers = uses.filter((use) => !use.row.listens && !isIn(use, use.row.into));
    server.escapes ||= escapes;
    takers.forEach(addCall);
    const isListenedOn = listeners.length > 0 && parts.callAt(part)?.row.isApp === true;
    if (isListenedOn || (takers.length === 0 && !handlers.has(part))) server.roots.set(part, listeners);
  }
  return server;
}
