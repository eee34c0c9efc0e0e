import type { ProbedCapability, ReplyKind } from "../contract/probe.ts";
import { quotedList } from "../text/words.ts";
import { claimedCapabilities } from "./claims.ts";
import { answerOf, isRefusal, nameOf, type Evidence, type Judgement } from "./judgement.ts";

/** An agent can stream without the method that subscribes to a task, so its absence contradicts nothing. */
const CONTRADICTIONS: Record<ProbedCapability, ReplyKind[]> = {
  streaming: ["unsupported"],
  pushNotifications: ["unsupported", "noSuchMethod", "noRoute"],
  extendedAgentCard: ["unsupported", "noSuchMethod", "noRoute"],
};

/** Whether the server refuses a capability that the card claims, and who gets the extended card. */
export function judgeCapabilities(evidence: Evidence, judgement: Judgement): void {
  const { card, unknowns, endpoint, task, capabilities, disclosure } = evidence;
  const { confirmed, notRefused, capabilityFaults, authFaults, doubts } = judgement;
  if (task.kind === "extensionRequired") {
    const at = card.capabilities?.field("extensions") ?? card.capabilities?.node ?? card.root.node;
    const data = { answers: answerOf(endpoint, task) };
    capabilityFaults.push({ messageId: "extensionRequired", data, at, mark: "key" });
  }

  for (const [name, at] of claimedCapabilities(card, unknowns, endpoint)) {
    const reply = capabilities[name];
    if (!reply) continue;
    const data = { key: at.name, answers: answerOf(endpoint, reply) };
    const isExtendedCard = name === "extendedAgentCard";
    if (CONTRADICTIONS[name].includes(reply.kind)) capabilityFaults.push({ messageId: "refused", data, at });
    else if (isExtendedCard && reply.kind === "success") confirmed.push(name);
    else if (!isExtendedCard && reply.kind === "taskNotFound") notRefused.push(name);
    else doubts.push({ messageId: isRefusal(reply) ? "capabilityNeedsCredentials" : "capability", data, at });

    if (!isExtendedCard || !disclosure) continue;
    const problem = { data: { fields: quotedList(disclosure.fields), answers: nameOf(endpoint) }, at };
    if (disclosure.isCertain) authFaults.push({ messageId: "extendedCardOpen", ...problem });
    else doubts.push({ messageId: "extendedCardDiffers", ...problem });
  }
}
