import { addElement, copyOf, put, set, type Edit } from "../edit/edits.ts";
import type { Card } from "../model/card.ts";
import { isBlank } from "../model/entity.ts";
import { isBeforeV1, type AgentInterface } from "../model/interfaces.ts";

export function lacksVersion({ entity }: AgentInterface): boolean {
  const field = entity?.field("protocolVersion");
  return !field || isBlank(field);
}

export function fillVersion(listed: AgentInterface, version: string): Edit[] {
  const { entity, declaredBinding } = listed;
  return entity && lacksVersion(listed) ? [put(entity, "protocolVersion", version, declaredBinding)] : [];
}

/** Says that the 0.x interfaces speak `version`. A dual card goes on serving old clients, so it lists them again. */
export function raiseVersions({ target, interfaces }: Card, version: string): Edit[] {
  const old = interfaces.filter(isBeforeV1);
  if (target !== "dual")
    return old.flatMap(({ declaredVersion }) => (declaredVersion ? set(declaredVersion, version) : []));
  const [first] = old;
  const list = first?.node.parent;
  if (!list) return [];
  const raised = old.map(({ node, declaredVersion }) => ({
    ...copyOf(node.members),
    [declaredVersion?.name ?? "protocolVersion"]: version,
  }));
  // Nothing can be inserted before an element, so the first one gives way, and is written again after the new ones.
  return [...raised, first.node].map((value, index) =>
    index === 0 ? set(first.node, value) : addElement(list, value, first.node),
  );
}
