// Follows a card forwards to the calls that serve it, and on to the apps that hold their routes.
import type { Node } from "../../tree/nodes.ts";
import { isIn, type ServerCall, type ServerParts } from "./parts.ts";
import { writtenIn } from "./slots.ts";

export interface Server {
  /** The calls that get the card, or something that was made with it. */
  calls: Map<Node, ServerCall>;
  /** The parts that no other part takes in, each with the calls that listen on it. */
  roots: Map<Node, ServerCall[]>;
  /** Set where unseen code gets one of its parts. */
  escapes: boolean;
}

/** `given` are the calls that take the card. `ownApps` have a route of the project's own for it. */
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
    const listeners = uses.filter(({ row }) => row.listens);
    const takers = uses.filter((use) => !use.row.listens && !isIn(use, use.row.into));
    server.escapes ||= escapes;
    takers.forEach(addCall);
    if (listeners.length > 0 || (takers.length === 0 && !handlers.has(part))) server.roots.set(part, listeners);
  }
  return server;
}
