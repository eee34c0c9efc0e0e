import { addElement, copyOf, put, set, type Edit } from "../edit/edits.ts";
import type { Card } from "../model/card.ts";
import { isBeforeV1, isV1, ownVersionOf, type AgentInterface } from "../model/interfaces.ts";

/** Gives an entry of `supportedInterfaces` a version, unless it has one. */
export function fillVersion({ entity, declaredBinding }: AgentInterface, version: string): Edit[] {
  return entity && !ownVersionOf(entity) ? [put(entity, "protocolVersion", version, declaredBinding)] : [];
}

/** Whether `migrateTo` names a 1.x version that no interface has yet. */
export const needsRaising = ({ interfaces }: Card, migrateTo: string | undefined): migrateTo is string =>
  migrateTo?.startsWith("1.") === true && !interfaces.some(isV1);

/** Says that the 0.x interfaces speak `version`. A dual card goes on serving old clients, so it lists them again. */
export function raiseVersions({ target, interfaces }: Card, version: string): Edit[] {
  const old = interfaces.filter(isBeforeV1);
  if (target !== "dual") return old.flatMap(({ declaredVersion: at }) => (at ? set(at, version) : []));
  const [first] = old;
  const list = first?.node.parent;
  if (!list) return [];
  const raised = old.map(({ node, declaredVersion }) => ({
    ...copyOf(node.members),
    [declaredVersion?.name ?? "protocolVersion"]: version,
  }));
  // An edit cannot insert before an element, so the first is overwritten, and written again after the raised ones.
  return [...raised, first.node].map((value, index) =>
    index === 0 ? set(first.node, value) : addElement(list, value, first.node),
  );
}
