// Lists the routes of an app, from the app down.
import { positionalOf } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { isIn, type ServerCall, type ServerParts } from "./parts.ts";
import { textIn, textOf, valueIn } from "./slots.ts";
import type { RouteRow } from "./table.ts";

/** An app that is mounted twice in each of its parents has routes of exponential number. */
const MAX_VISITS = 2000;
/** An app may be mounted in itself, and a list may be extended by itself. */
const MAX_DEPTH = 32;

export interface Mount {
  /** The call that makes the route, or the expression that cannot be told. */
  node: Node;
  route: RouteRow;
  /** With `undefined` for each piece that is not known. */
  path: (string | undefined)[];
}

const UNSEEN: RouteRow = { serves: "other" };

class MountWalk {
  readonly mounts: Mount[] = [];
  #visits = 0;
  #depth = 0;

  constructor(private readonly parts: ServerParts) {}

  visit(expression: Node, path: Mount["path"]): void {
    const { parts } = this;
    if (parts.isInert(expression)) return;
    const node = parts.originOf(expression.kind === "spread" ? expression.value : expression);
    const made = parts.callAt(node);
    this.#depth++;
    if (++this.#visits > MAX_VISITS || this.#depth > MAX_DEPTH) this.mounts.push({ node, route: UNSEEN, path: [] });
    else if (made) {
      const added = parts.usesOf(node).uses.filter((use) => isIn(use, use.row.into));
      for (const call of [made, ...added]) this.#visitCall(call, path);
    } else if (node.kind === "list" || (node.kind === "template" && node.isSum)) {
      const added = parts.flow.usesOf(node).changes.map((change) => change.value ?? change.node);
      for (const item of [...(node.kind === "list" ? node.items : node.parts), ...added]) this.visit(item, path);
    } else if (!parts.isInert(node)) this.mounts.push({ node, route: UNSEEN, path });
    this.#depth--;
  }

  #visitCall({ call, row }: ServerCall, outer: Mount["path"]): void {
    const { evaluate } = this.parts;
    const isRewritten = row.rewrites?.some((slot) => valueIn(call, slot, evaluate)) ?? false;
    if (isRewritten) this.mounts.push({ node: call, route: UNSEEN, path: [] });
    const path = row.prefix ? [...outer, textIn(call, row.prefix, evaluate)] : outer;
    for (const route of row.routes ?? []) {
      this.mounts.push({ node: call, route, path: route.path ? [...path, textIn(call, route.path, evaluate)] : path });
    }
    if (row.mounts === "rest") this.#visitRest(positionalOf(call), path);
    else {
      const mounted = row.mounts?.flatMap((slot) => valueIn(call, slot, evaluate) ?? []);
      for (const { node } of mounted ?? []) this.visit(node, path);
    }
  }

  /** A first argument that is neither a part nor a string may still be a path. */
  #visitRest(items: Node[], path: Mount["path"]): void {
    const [first, ...others] = items;
    if (!first) return;
    const prefix = textOf(this.parts.evaluate(first));
    const isPart = this.parts.isInert(first) || this.parts.callAt(this.parts.originOf(first)) !== undefined;
    if (prefix === undefined) this.visit(first, path);
    for (const item of others) this.visit(item, isPart ? path : [...path, prefix]);
  }
}

export function mountsOf(app: Node, parts: ServerParts): Mount[] {
  const walk = new MountWalk(parts);
  walk.visit(app, []);
  return walk.mounts;
}

const joined = (pieces: Mount["path"]): string => `/${pieces.join("/")}`.replace(/\/+/g, "/");

/** None where a piece is unknown, or is a pattern. */
export function pathOfMount({ path }: Mount): string | undefined {
  const text = path.includes(undefined) ? undefined : joined(path.filter((piece) => piece !== ""));
  return text === undefined || /[{:*(<]/.test(text) ? undefined : text;
}

/** The whole segments that are known of its path: `/agents` for `/agents/{id}`. */
export function startOfMount({ path }: Mount): string {
  const known = path.includes(undefined) ? path.slice(0, path.indexOf(undefined)) : path;
  return joined(known).replace(/\/[^/]*[{:*(<].*|\/$/, "");
}
