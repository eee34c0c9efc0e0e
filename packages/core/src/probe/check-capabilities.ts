import type { ProbedCapability, ReplyKind } from "../contract/probe.ts";
import { quotedList } from "../text/words.ts";
import { claimedCapabilities, disclaimsPush } from "./claims.ts";
import { answerOf, isRefusal, nameOf, type Evidence, type InterfaceResult } from "./result.ts";
import { areKnown } from "./unknowns.ts";

/**
 * The answers that contradict each claim. An agent can stream without the subscribe method, so a missing method does
 * not count there. Nor does a bare 404 for a push configuration, since the probe asks for one that does not exist.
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

function reportUnclaimedPush({ card, unknowns, endpoint, unclaimedPush }: Evidence, result: InterfaceResult): void {
  if (!unclaimedPush || !disclaimsPush(card, unknowns)) return;
  const at = card.capabilities?.member("pushNotifications") ?? card.capabilities?.node ?? card.root.node;
  const data = { answers: answerOf(endpoint, unclaimedPush) };
  result.inconclusive.push({ messageId: "unclaimedPush", data, at, mark: "key" });
}

/** Checks the card's capabilities against the server's, and who gets the extended card. */
export function checkCapabilities(evidence: Evidence, result: InterfaceResult): void {
  const { card, endpoint, task, capabilities, disclosure } = evidence;
  const { confirmed, notRefused, capabilityFaults, authFaults, inconclusive } = result;
  if (task.kind === "extensionRequired") reportMissingExtension(evidence, result);
  reportUnclaimedPush(evidence, result);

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
