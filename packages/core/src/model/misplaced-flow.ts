import type { Located } from "../json/located.ts";
import { vocabularyOf } from "../spec/vocabulary.ts";
import type { SchemeDefinition } from "./schemes.ts";

/** An OAuth flow that is not written as `"flows": { "clientCredentials": { "tokenUrl": … } }`. */
export interface MisplacedFlow {
  /** The scheme's body, or its `flows`. */
  holder: Located;
  isInFlows: boolean;
  /** Whole flows, or else the fields of one. */
  members: Located[];
  /** The flow that the fields suggest. None where the members are whole flows. */
  likelyFlow: string | undefined;
}

const isFlow = (member: Located): boolean =>
  member.isObject() && vocabularyOf("flows").fieldFor(member.name) !== undefined;

const flowFieldOf = ({ name }: Located): string | undefined =>
  (vocabularyOf("authorizationCodeFlow").fieldFor(name) ?? vocabularyOf("deviceCodeFlow").fieldFor(name))?.name;

function likelyFlowOf(fields: (string | undefined)[]): string | undefined {
  if (fields.includes("deviceAuthorizationUrl")) return "deviceCode";
  if (fields.includes("authorizationUrl")) return "authorizationCode";
  return fields.includes("tokenUrl") ? "clientCredentials" : undefined;
}

export function findMisplacedFlow({ body, flows }: SchemeDefinition): MisplacedFlow | undefined {
  if (body?.kind !== "oauth2Scheme" || flows.length > 0) return undefined;
  const declared = body.member("flows");
  const [holder, isInFlows] = [declared ?? body.node, declared !== undefined];
  const whole = holder.members.filter(isFlow);
  if (whole.length > 0) return { holder, isInFlows, members: whole, likelyFlow: undefined };
  const members = holder.members.filter(flowFieldOf);
  const likelyFlow = likelyFlowOf(members.map(flowFieldOf));
  return likelyFlow === undefined ? undefined : { holder, isInFlows, members, likelyFlow };
}
