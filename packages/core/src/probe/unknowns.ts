// A card in code may leave values to run time. The engine only drops the problems that rest on one. A probe must also
// report such a claim as undecided, and never as confirmed, so it needs these tests of its own.
import type { Unknowns } from "../contract/front-end.ts";
import type { Problem } from "../contract/rule.ts";
import type { Located } from "../json/located.ts";
import type { Entity } from "../model/entity.ts";

/** Whether a value is unknown, or may get further entries. */
export const isUnsettled = (node: Located, unknowns: Unknowns | undefined): boolean =>
  unknowns !== undefined && (unknowns.expressionAt(node) !== undefined || unknowns.isOpen(node));

/** Whether these fields are known down to their last value. One that is absent from an open object is not. */
export function areKnown(holder: Entity, names: string[], unknowns: Unknowns | undefined): boolean {
  if (!unknowns) return true;
  return names.every((name) => {
    const field = holder.member(name);
    if (!field) return !unknowns.isOpen(holder.node);
    const prefix = `${field.pointer}/`;
    return !unknowns.all.some(({ pointer }) => `${pointer}/`.startsWith(prefix));
  });
}

/** Moves a problem from an unknown value to the nearest key, so that the engine does not drop it. */
export function atKnownPlace<P extends Problem>(problem: P, root: Located, unknowns: Unknowns | undefined): P {
  const { at = root } = problem;
  if (!isUnsettled(at, unknowns)) return problem;
  // The engine takes a problem on an object's key to be about a missing field, and drops it if the object is open.
  const hasKnownKey = (node: Located) => typeof node.key === "string" && !node.isObject();
  return { ...problem, at: at.trail.findLast(hasKnownKey) ?? root.members.find(hasKnownKey), mark: "key" };
}
