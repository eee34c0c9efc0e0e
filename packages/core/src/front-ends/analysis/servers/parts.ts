// The parts of a server are its card, request handlers, routes and apps. Each is known by the expression that makes it.
import { isInside, isKind, keyOf, withoutCasts } from "../../tree/navigate.ts";
import type { CallNode, MemberNode, Node } from "../../tree/nodes.ts";
import type { Memo } from "../memo.ts";
import type { Flow } from "../uses/flow.ts";
import { traceHolders } from "../uses/follow.ts";
import type { Holder } from "../uses/trace.ts";
import { MAYBE, RESULT } from "../uses/uses.ts";
import type { Evaluate } from "../values/evaluated.ts";
import { writtenIn } from "./slots.ts";
import type { ServerRow, ServerTable, Slot } from "./table.ts";

export interface ServerCall {
  call: CallNode;
  row: ServerRow;
}

/** A call of the table that gets a part. */
export interface PartUse extends ServerCall {
  /** The argument or the object that holds the part. */
  operand: Node;
  isCopy: boolean;
}

interface PartUses {
  uses: PartUse[];
  /** Set where code that the table does not know gets the part too. */
  escapes: boolean;
}

export function isIn({ call, operand }: PartUse, slot: Slot | undefined): boolean {
  const written = slot && writtenIn(call, slot);
  return written !== undefined && isInside(operand, written);
}

/** The chain of members that starts at one: `routes.extend` in `app.routes.extend(x)`, and what follows it. */
function chainFrom(start: MemberNode): { name: string; end: Node } {
  const keys = [keyOf(start)];
  let end = start;
  while (end.parent?.kind === "member" && end.parent.object === end) keys.push(keyOf((end = end.parent)));
  return { name: keys.join("."), end };
}

export class ServerParts {
  readonly usesOf: (origin: Node) => PartUses;
  /** The expression that makes the part which another stands for. */
  readonly originOf: (node: Node) => Node;

  constructor(
    readonly table: ServerTable,
    readonly flow: Flow,
    readonly evaluate: Evaluate,
    memo: Memo,
  ) {
    this.usesOf = memo.of(
      (origin: Node) => this.#findUses(origin),
      () => ({ uses: [], escapes: true }),
    );
    this.originOf = memo.of(
      (node: Node) => this.#findOrigin(node),
      (node) => node,
    );
  }

  /** The row of a call, if the table has one. */
  callAt(call: Node): ServerCall | undefined {
    if (call.kind !== "call") return undefined;
    const [callee, path] = [withoutCasts(call.callee), this.pathOf(call.callee)];
    const method = callee.kind === "member" && !this.flow.names.functionCalledBy(call) ? keyOf(callee) : undefined;
    const row = this.table.rows.find(
      (each) => each.function?.test(path ?? "") === true || each.method?.test(method ?? "") === true,
    );
    return row && { call, row };
  }

  /** As `Names.pathOf`, but also for a method of what a parameter is given. */
  pathOf(node: Node): string | undefined {
    const { names } = this.flow;
    const path = names.pathOf(node);
    if (path !== undefined || node.kind !== "member") return path;
    const owner = names.pathOf(this.evaluate(node.object).node);
    return owner === undefined ? undefined : `${owner}.${keyOf(node) ?? ""}`;
  }

  isInert(node: Node): boolean {
    return this.table.inertCode.test(this.flow.names.pathOf(node) ?? "");
  }

  /** The part that a call makes, or adds to. */
  resultOf({ call, row }: ServerCall): Node {
    let target = row.into && writtenIn(call, row.into);
    // In `app.router.routes.extend(x)`, it is the app that grows.
    while (target?.kind === "member" && this.table.ownRoutes?.test(keyOf(target) ?? "")) target = target.object;
    return target ? this.originOf(target) : call;
  }

  #findOrigin(node: Node): Node {
    const origin = this.evaluate(node).node;
    const made = this.callAt(origin);
    return made ? this.resultOf(made) : origin;
  }

  #findUses(origin: Node): PartUses {
    const found: PartUses = { uses: [], escapes: false };
    const aliases = new Set([origin]);
    for (const alias of aliases) {
      const { holders, isPartial } = traceHolders(alias, this.flow);
      found.escapes ||= isPartial;
      for (const holder of holders.filter(({ path }) => !path.includes(MAYBE))) {
        const use = this.#useAt(holder);
        if (use === "escape") found.escapes = true;
        else if (use) found.uses.push(use);
        if (use && use !== "escape" && isIn(use, use.row.into)) aliases.add(use.call);
      }
    }
    return found;
  }

  /** None where the trace follows the part further by itself, or where nothing comes of it. */
  #useAt({ node, path, isCopy }: Holder): PartUse | "escape" | undefined {
    const parent = isKind(node.parent, "entry", "spread") ? node.parent.parent : node.parent;
    if (parent?.kind === "opaque") return parent.use ? undefined : "escape";
    if (parent?.kind === "member" && parent.object === node && path.length === 0) {
      const use = this.#methodAt(parent);
      // What a list gets besides the part's routes is not added to the part.
      if (typeof use === "object" && use.row.into && isCopy) return undefined;
      return typeof use === "object" ? { ...use, operand: node, isCopy } : use;
    }
    if (parent?.kind !== "call") return undefined;
    if (parent.callee === node) return path.length === 0 ? "escape" : undefined;

    const callee = this.flow.calleeOf(parent);
    const isOwn = callee.kind === "function" || (callee.kind === "data" && callee.path === undefined);
    const known = isOwn ? undefined : this.callAt(parent);
    // Methods that grow a list share their names with those that grow an app.
    const isOnList = known?.row.into && this.resultOf(known).kind === "list";
    if (known && !isOnList) return { ...known, operand: node, isCopy };
    const isFollowed = callee.kind === "library" && callee.row.effect !== "tests" && callee.row.effect !== "serves";
    // An object that merely has a method which returns the part is handed to many a framework.
    const isRemote = path.length > 2 || path.slice(1).includes(RESULT);
    return isOwn || isFollowed || isRemote || this.isInert(parent.callee) ? undefined : "escape";
  }

  #methodAt(member: MemberNode): ServerCall | "escape" | undefined {
    const { name, end } = chainFrom(member);
    if (this.table.inertMembers.test(name)) return undefined;
    const call = end.parent?.kind === "call" && end.parent.callee === end ? end.parent : undefined;
    return (call && this.callAt(call)) ?? "escape";
  }
}
