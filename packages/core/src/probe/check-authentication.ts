import type { Problem } from "../contract/rule.ts";
import type { Card } from "../model/card.ts";
import { effectiveRequirements, type Security } from "../model/requirements.ts";
import { keyLocationOf, type Scheme } from "../model/schemes.ts";
import { shapeOf } from "../model/shape.ts";
import { listed } from "../text/words.ts";
import { answerOf, isRefusal, type Evidence, type InterfaceResult } from "./result.ts";
import { areKnown, isUnsettled } from "./unknowns.ts";

/** What a card says of a caller without credentials. */
type AuthClaim = "required" | "open" | "unclear";

/** A malformed or misspelled requirement may or may not mean to require a login. Another rule reports it. */
function isMiswritten(card: Card): boolean {
  const { current, old } = card.security;
  const isMisspelled = shapeOf(card).unknown.some(({ meant }) => meant?.name.startsWith("security"));
  return [current, old].some((list) => list?.isReadable === false) || isMisspelled;
}

const asksForCredentials = (security: Security): boolean =>
  effectiveRequirements(security).some(({ requiredSchemes }) => requiredSchemes.length > 0);

const REQUIREMENT_FIELDS = ["securityRequirements", "security"];

/** Whether some skill asks for credentials, or code may make one do so. */
function maySkillAsk({ card, unknowns }: Evidence): boolean {
  const list = card.root.field("skills");
  if (list && [list, ...list.elements].some((node) => isUnsettled(node, unknowns))) return true;
  return card.skills.some(
    ({ entity, security }) => asksForCredentials(security) || !areKnown(entity, REQUIREMENT_FIELDS, unknowns),
  );
}

function authClaimOf(evidence: Evidence): AuthClaim {
  const { card, unknowns } = evidence;
  const { root, security } = card;
  const requirements = effectiveRequirements(security);
  const isReadable = areKnown(root, REQUIREMENT_FIELDS, unknowns) && !isMiswritten(card);
  if (!isReadable || root.field("authentication")) return "unclear";
  if (requirements.length > 0 && requirements.every(({ requiredSchemes }) => requiredSchemes.length > 0)) {
    return "required";
  }
  // A server may guard every task because some belong to a skill that asks for credentials.
  return maySkillAsk(evidence) ? "unclear" : "open";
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

function checkAnonymousCall(evidence: Evidence, { confirmed, authFaults, inconclusive }: InterfaceResult): void {
  const { card, unknowns, endpoint, task, anonymousTask: reply } = evidence;
  const areSchemesKnown = areKnown(card.root, ["securitySchemes"], unknowns);
  const claim = authClaimOf(evidence);
  const problem = { ...placeOfSecurity(card), data: { answers: answerOf(endpoint, reply) } };

  if (reply.kind === "taskNotFound") {
    if (claim === "required") authFaults.push({ messageId: "notDemanded", ...problem });
    else if (claim === "open") confirmed.push("authentication");
  } else if (!isRefusal(reply)) {
    if (task.kind === "taskNotFound") inconclusive.push({ messageId: "authentication", ...problem });
  } else if (claim === "required" && areSchemesKnown) {
    const unmet = unmetChallenges(evidence);
    const data = { ...problem.data, schemes: listed(unmet, "or") };
    if (unmet.length > 0) authFaults.push({ messageId: "otherScheme", ...problem, data });
    // A 403 that no credentials get past may be a firewall's.
    else if (reply.kind === "unauthenticated" || task.kind === "taskNotFound") confirmed.push("authentication");
  } else if (claim === "open") {
    const messageId = card.schemes.length === 0 && areSchemesKnown ? "undeclared" : "notRequired";
    if (reply.kind === "forbidden") inconclusive.push({ messageId: "forbidden", ...problem });
    else authFaults.push({ messageId, ...problem });
  }
}

/** Checks that the server demands the credentials that the card declares, and no others. */
export function checkAuthentication(evidence: Evidence, result: InterfaceResult): void {
  const { card, endpoint, task, headerNames } = evidence;
  checkAnonymousCall(evidence, result);
  const isExplained = result.authFaults.length + result.inconclusive.length > 0;
  if (!isRefusal(task) || isExplained) return;
  const messageId = headerNames.length > 0 ? "credentialsRefused" : "needsCredentials";
  result.inconclusive.push({ messageId, data: { answers: answerOf(endpoint, task) }, ...placeOfSecurity(card) });
}
