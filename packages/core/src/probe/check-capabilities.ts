import type { ProbedCapability, ReplyKind } from "../contract/probe.ts";
import { quotedList } from "../text/words.ts";
import { claimedCapabilities } from "./claims.ts";
import { answerOf, isRefusal, nameOf, type Evidence, type InterfaceResult } from "./result.ts";
import { areKnown } from "./unknowns.ts";

/**
 * An agent can stream without the method that subscribes to a task, so its absence contradicts nothing. Nor does a bare
 * 404 for a push configuration, since the one that is asked for does not exist.
 */
const CONTRADICTIONS: Record<ProbedCapability, ReplyKind[]> = {
  streaming: ["unsupported"],
  pushNotifications: ["unsupported", "noSuchMethod"],
  extendedAgentCard: ["unsupported", "noSuchMethod", "noRoute"],
};

function reportMissingExtension({ card, unknowns, endpoint, task }: Evidence, result: InterfaceResult): void {
  const { root, capabilities } = card;
  const at = capabilities?.field("extensions") ?? capabilities?.node ?? root.node;
  const problem = { data: { answers: answerOf(endpoint, task) }, at, mark: "key" } as const;
  const isKnown = capabilities
    ? areKnown(capabilities, ["extensions"], unknowns)
    : areKnown(root, ["capabilities"], unknowns);
  if (isKnown) result.capabilityFaults.push({ messageId: "extensionRequired", ...problem });
  else result.inconclusive.push({ messageId: "unknownExtensions", ...problem });
}

/** Whether the server refuses a capability that the card claims, and who gets the extended card. */
export function checkCapabilities(evidence: Evidence, result: InterfaceResult): void {
  const { card, endpoint, task, capabilities, disclosure } = evidence;
  const { confirmed, notRefused, capabilityFaults, authFaults, inconclusive } = result;
  if (task.kind === "extensionRequired") reportMissingExtension(evidence, result);

  for (const [name, at] of claimedCapabilities(card, endpoint)) {
    const reply = capabilities[name];
    if (!reply) continue;
    const data = { key: at.name, answers: answerOf(endpoint, reply) };
    const isExtendedCard = name === "extendedAgentCard";
    if (CONTRADICTIONS[name].includes(reply.kind)) capabilityFaults.push({ messageId: "refused", data, at });
    else if (isExtendedCard && reply.kind === "success") confirmed.push(name);
    else if (!isExtendedCard && reply.kind === "taskNotFound") notRefused.push(name);
    else inconclusive.push({ messageId: isRefusal(reply) ? "capabilityNeedsCredentials" : "capability", data, at });

    if (!isExtendedCard || !disclosure) continue;
    const problem = { data: { fields: quotedList(disclosure.fields), answers: nameOf(endpoint) }, at };
    if (disclosure.isCertain) authFaults.push({ messageId: "extendedCardOpen", ...problem });
    else inconclusive.push({ messageId: "extendedCardDiffers", ...problem });
  }
}
