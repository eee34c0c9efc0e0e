// A card in code may leave values to run time. The engine drops a problem that rests on one, but a probe must also
// say that it could not decide, and must not confirm what it never knew. So it looks for itself.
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

/** The problem at a place that is known: its own, or else the nearest key, which is known whatever its value. */
export function atKnownPlace<P extends Problem>(problem: P, root: Located, unknowns: Unknowns | undefined): P {
  const { at = root } = problem;
  if (!isUnsettled(at, unknowns)) return problem;
  // The key of an object also stands for what the object lacks.
  const hasKnownKey = (node: Located) => typeof node.key === "string" && !node.isObject();
  return { ...problem, at: at.trail.findLast(hasKnownKey) ?? root.members.find(hasKnownKey), mark: "key" };
}
