import type { Problem } from "../contract/rule.ts";
import type { Card } from "../model/card.ts";
import { effectiveRequirements, type Security } from "../model/requirements.ts";
import { keyLocationOf, type Scheme } from "../model/schemes.ts";
import { shapeOf } from "../model/shape.ts";
import { listed } from "../text/words.ts";
import { answerOf, isRefusal, type Evidence, type Judgement } from "./judgement.ts";

/** What a card says of a caller without credentials. */
type Stance = "required" | "open" | "unclear";

/** Such a requirement is another rule's to report, and may be meant either way. */
function isMiswritten(card: Card): boolean {
  const { current, old } = card.security;
  const isMisspelled = shapeOf(card).unknown.some(({ meant }) => meant?.name.startsWith("security"));
  return [current, old].some((list) => list?.isReadable === false) || isMisspelled;
}

const asksForCredentials = (security: Security): boolean =>
  effectiveRequirements(security).some(({ requiredSchemes }) => requiredSchemes.length > 0);

/** The pointers at which code may add or change a requirement: the card's own, and a skill's. */
const CARD_SECURITY = /^(?:$|\/security(?:Requirements)?(?:\/|$))/;
const SKILL_SECURITY = /^\/skills(?:\/\d+(?:\/security.*)?)?$/;

function stanceOf({ card, unknowns }: Evidence): Stance {
  const isUnknown = (place: RegExp) => unknowns?.all.some(({ pointer }) => place.test(pointer)) ?? false;
  if (isUnknown(CARD_SECURITY) || isMiswritten(card) || card.root.field("authentication")) return "unclear";
  const requirements = effectiveRequirements(card.security);
  if (requirements.length > 0 && requirements.every(({ requiredSchemes }) => requiredSchemes.length > 0))
    return "required";
  // A server may guard every task because some belong to a skill that asks for credentials.
  return isUnknown(SKILL_SECURITY) || card.skills.some(({ security }) => asksForCredentials(security))
    ? "unclear"
    : "open";
}

/** Whether a caller who follows the scheme could meet a challenge such as `Bearer`. */
function mayMeet({ definition }: Scheme, challenge: string): boolean {
  if (!definition?.body) return true;
  const { type, body } = definition;
  const textOf = (name: string) => {
    const member = body.member(name);
    return member?.isString() ? member.value.toLowerCase() : undefined;
  };
  if (type.name === "http") return [undefined, challenge.toLowerCase()].includes(textOf("scheme"));
  if (type.name === "apiKey") return keyLocationOf(definition) === undefined || textOf("name") === "authorization";
  return type.name !== "mutualTLS" && (challenge === "Bearer" || challenge === "DPoP");
}

/** The schemes that the server asks for, if the card has none of them. */
function unmetChallenges({ card, task, anonymousTask: { challenges = [] }, headerNames }: Evidence): string[] {
  // An API key has no challenge, so a server may take one while it names only Bearer.
  const tookOtherCredentials = task.kind === "taskNotFound" && !headerNames.includes("authorization");
  const isMet = challenges.some((challenge) => card.schemes.some((scheme) => mayMeet(scheme, challenge)));
  return tookOtherCredentials || isMet ? [] : challenges;
}

/** The requirements that apply, or else the nearest place to add them. */
function placeOfSecurity({ security: { current, old }, root }: Card): Pick<Problem, "at" | "mark"> {
  const list = current?.requirements.length ? current : (old ?? current);
  return { at: list?.node ?? root.field("securitySchemes") ?? root.node, mark: "key" };
}

function judgeAnonymousCall(evidence: Evidence, { confirmed, authFaults, doubts }: Judgement): void {
  const { card, endpoint, task, anonymousTask: reply } = evidence;
  const stance = stanceOf(evidence);
  const problem = { ...placeOfSecurity(card), data: { answers: answerOf(endpoint, reply) } };

  if (reply.kind === "taskNotFound") {
    if (stance === "required") authFaults.push({ messageId: "notDemanded", ...problem });
    else if (stance === "open") confirmed.push("authentication");
  } else if (!isRefusal(reply)) {
    if (task.kind === "taskNotFound") doubts.push({ messageId: "authentication", ...problem });
  } else if (stance === "required") {
    const unmet = unmetChallenges(evidence);
    const data = { ...problem.data, schemes: listed(unmet, "or") };
    if (unmet.length > 0) authFaults.push({ messageId: "otherScheme", ...problem, data });
    else confirmed.push("authentication");
  } else if (stance === "open") {
    if (reply.kind === "forbidden") doubts.push({ messageId: "forbidden", ...problem });
    else authFaults.push({ messageId: card.schemes.length > 0 ? "notRequired" : "undeclared", ...problem });
  }
}

/** Whether the server demands the credentials that the card declares, and no others. */
export function judgeAuthentication(evidence: Evidence, judgement: Judgement): void {
  const { card, endpoint, task, headerNames } = evidence;
  judgeAnonymousCall(evidence, judgement);
  const isExplained = judgement.authFaults.length + judgement.doubts.length > 0;
  if (!isRefusal(task) || isExplained) return;
  const messageId = headerNames.length > 0 ? "credentialsRefused" : "needsCredentials";
  judgement.doubts.push({ messageId, data: { answers: answerOf(endpoint, task) }, ...placeOfSecurity(card) });
}
