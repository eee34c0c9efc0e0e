import { isChoiceKnown } from "../clients/certain-verdict.ts";
import { PROFILES, profilesNamed } from "../clients/names.ts";
import { bifrost } from "../clients/profiles/bifrost.ts";
import { predictVerdict } from "../clients/verdict.ts";
import type { Delivery } from "../contract/card-origin.ts";
import type { Unknowns } from "../contract/front-end.ts";
import type { KeySet } from "../contract/rule-settings.ts";
import type { JsonDocument } from "../json/document.ts";
import type { Card } from "../model/card.ts";
import { describeSignatures, type SignatureSummary } from "../signing/describe.ts";
import { KnownValues } from "../unknowns/known-values.ts";
import { summariseAgent, type AgentSummary } from "./agent.ts";
import { authenticationOf, type Authentication } from "./authentication.ts";
import { previewRegistration, type Registration } from "./bifrost.ts";
import { summariseClient, type ClientSummary } from "./clients.ts";
import { summariseInterfaces, type InterfaceSummary } from "./interfaces.ts";
import { summariseSkills, type SkillSummary } from "./skills.ts";

/** A card's layout. `dual` has both on purpose, and `mixed` has parts of each. */
type FoundLayout = "1.0" | "0.3" | "0.2" | "dual" | "mixed";

function layoutOf({ root, target, interfaces, oldInterfaces, schemes, securities }: Card): FoundLayout {
  const hasOld = oldInterfaces.length > 0 || schemes.some(({ flat }) => flat) || securities.some(({ old }) => old);
  const hasNew =
    interfaces.length > 0 ||
    schemes.some(({ wrapped }) => wrapped.length > 0) ||
    securities.some(({ current }) => current);
  if (!hasOld) return "1.0";
  if (hasNew) return target === "dual" ? "dual" : "mixed";
  return root.text("protocolVersion")?.value.startsWith("0.2") ? "0.2" : "0.3";
}

/** What a card says, and what clients make of it. Any string may quote the card, secrets included. */
export interface Inspection {
  agent: AgentSummary;
  dialect: FoundLayout;
  interfaces: Partial<InterfaceSummary>[];
  skills: SkillSummary[];
  authentication: Authentication;
  signatures: SignatureSummary[];
  clients: Record<string, ClientSummary>;
  bifrostRegistration: Registration | undefined;
}

interface InspectOptions {
  /** All of them, if none is named. */
  clients?: readonly string[];
  keys?: KeySet;
  /** Where the card was fetched from. */
  cardUrl?: string;
  served?: Delivery;
  /** For a card in code. */
  unknowns?: Unknowns;
}

export function inspect(
  document: JsonDocument,
  card: Card,
  { clients, keys, cardUrl, served, unknowns }: InspectOptions = {},
): Inspection {
  const profiles = clients ? profilesNamed(clients) : PROFILES;
  const verdicts = profiles.map((profile) =>
    predictVerdict(profile, card.root.node, document.bom !== "", served, unknowns),
  );
  const gateway = verdicts.find(({ profile }) => profile === bifrost);
  // Without the list of interfaces there is nothing to preview.
  const isGatewayKnown =
    !unknowns?.all.length || isChoiceKnown(bifrost.parser, card.root.node, new KnownValues(card.root.node, unknowns));
  return {
    agent: summariseAgent(card),
    dialect: layoutOf(card),
    interfaces: summariseInterfaces(card, [...card.interfaces, ...card.oldInterfaces]),
    skills: summariseSkills(card),
    authentication: authenticationOf(card),
    signatures: describeSignatures(card, keys),
    clients: Object.fromEntries(verdicts.map((verdict) => [verdict.profile.name, summariseClient(verdict)])),
    bifrostRegistration: gateway && isGatewayKnown ? previewRegistration(card, gateway, cardUrl) : undefined,
  };
}
