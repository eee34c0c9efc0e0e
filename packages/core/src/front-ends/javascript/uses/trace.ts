// Follows a list or an object from where it is written to each place that uses it, to learn what may change it.
import type * as t from "@babel/types";
import { memoize } from "../../../util/memoize.ts";
import type { Definitions } from "../names/definitions.ts";
import type { Module, Site } from "../names/module.ts";
import type { Modules } from "../names/modules.ts";
import { followExpression } from "./expressions.ts";
import { followExports, followTarget } from "./targets.ts";
import type { Holder, Trace, Uses } from "./uses.ts";

/** A value that is stored in what holds it has paths without end. Past a limit, it counts as escaped. */
const MAX_PATH = 16;
const MAX_VISITS = { value: 10_000, file: 400_000 };
/** A value's type is stated close to it, if at all. Of a value that escapes, nothing else is left to learn. */
export const NEAREST_HOLDERS = 200;

type Role = "used" | "assigned";

/** Gives the uses of a list or an object, in the modules that are open. */
export function usesFinder(modules: Modules, definitions: Definitions): (literal: Site) => Uses {
  let visitsLeft = MAX_VISITS.file;

  function findUses(literal: Site): Uses {
    const uses: Uses = { holders: [], writes: [], reads: new Set(), sdkCallees: [], copies: [] };
    const seen = new Map<t.Node, Set<string>>();
    const pending: [Holder, Role][] = [];

    const enqueue = (role: Role) => (holder: Holder) => {
      if (holder.path.length > MAX_PATH || pending.length >= MAX_VISITS.value || visitsLeft-- <= 0) {
        uses.escapes = true;
        return;
      }
      const paths = seen.get(holder.node) ?? new Set();
      const key = JSON.stringify([role, holder.path]);
      if (paths.has(key)) return;
      seen.set(holder.node, paths.add(key));
      uses.holders.push(holder);
      pending.push([holder, role]);
    };
    const trace: Trace = { literal, uses, modules, definitions, hold: enqueue("used"), assign: enqueue("assigned") };

    trace.hold({ ...literal, path: [] });
    // The list grows on the way.
    for (const [holder, role] of pending) {
      if (uses.escapes && uses.holders.length > NEAREST_HOLDERS) break;
      if (role === "assigned") followTarget(trace, holder);
      else {
        followExports(trace, holder);
        followExpression(trace, holder);
      }
    }
    return uses;
  }

  const finderIn = memoize((module: Module) => memoize((node: t.Node) => findUses({ module, node })));
  return ({ module, node }) => finderIn(module)(node);
}
