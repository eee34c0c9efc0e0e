import type { Unknowns } from "../contract/front-end.ts";
import type { Claim, ProbeEndpoint, EndpointAnswers, ProbeReply } from "../contract/probe.ts";
import type { Problem } from "../contract/rule.ts";
import type { Card } from "../model/card.ts";
import type { Declaration } from "./claims.ts";

export type InterfaceFault =
  "otherVersion" | "otherBinding" | "otherUrl" | "tenant" | "versionRefused" | "noRoute" | "redirect" | "noAnswer";
export type AuthFault = "undeclared" | "notRequired" | "notDemanded" | "otherScheme" | "extendedCardOpen";
export type CapabilityFault = "refused" | "extensionRequired";
export type Inconclusive =
  | "notProbed"
  | "unreachable"
  | "loginRedirect"
  | "noGetTask"
  | "unexpected"
  | "needsCredentials"
  | "credentialsRefused"
  | "forbidden"
  | "authentication"
  | "capability"
  | "capabilityNeedsCredentials"
  | "unclaimedPush"
  | "unknownExtensions"
  | "extendedCardDiffers";

/** What the answers of one interface say about the card. Each list of problems belongs to one rule. */
export class InterfaceResult {
  readonly confirmed: Claim[] = [];
  readonly notRefused: Claim[] = [];
  readonly interfaceFaults: Problem<InterfaceFault>[] = [];
  readonly authFaults: Problem<AuthFault>[] = [];
  readonly capabilityFaults: Problem<CapabilityFault>[] = [];
  readonly inconclusive: Problem<Inconclusive>[] = [];
  /** Clauses on what the answers show without contradicting the card, such as a wrong error code. */
  readonly remarks: string[] = [];
  notProbed: string | undefined;

  constructor(
    readonly declared: Declaration,
    readonly endpoint: ProbeEndpoint | undefined,
  ) {}
}

/** All that is known of one interface that was asked. */
export interface Evidence extends EndpointAnswers {
  card: Card;
  unknowns: Unknowns | undefined;
  endpoint: ProbeEndpoint;
}

export const nameOf = ({ binding, version }: ProbeEndpoint): string => `${binding} ${version}`;

/** `JSONRPC 1.0 (JSON-RPC error -32004)`. The problems of several interfaces at one place list theirs together. */
export const answerOf = (endpoint: ProbeEndpoint, { summary }: ProbeReply): string =>
  `${nameOf(endpoint)} (${summary})`;

export const isRefusal = ({ kind }: ProbeReply): boolean => kind === "unauthenticated" || kind === "forbidden";
