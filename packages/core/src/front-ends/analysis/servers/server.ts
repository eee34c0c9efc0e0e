// Follows a card forwards to the calls that serve it, and on to the apps that hold their routes.
import * as posix from "pathe";
import type { Module } from "../../tree/module.ts";
import { lastNameOf } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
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

/** Those that name an app of their own file by a string: `uvicorn.run("main:app")`. */
function listenersNaming(app: Node, parts: ServerParts): ServerCall[] {
  const module = parts.flow.graph.moduleOf(app);
  return listenersIn(module, parts).filter(({ call, row }) => {
    const text = row.listens?.appName && textIn(call, row.listens.appName, parts.evaluate);
    const [file = "", name = ""] = text?.split(":") ?? [];
    const [definition, other] = module.lowered.exports.get(name)?.definitions ?? [];
    const value = definition?.kind === "bind" && !other ? definition.value : undefined;
    return value && posix.parse(app.file.path ?? "").name === file.split(".").at(-1) && parts.originOf(value) === app;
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
