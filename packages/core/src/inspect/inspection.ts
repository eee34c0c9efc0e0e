import { PROFILES, profilesNamed } from "../clients/names.ts";
import { bifrost } from "../clients/profiles/bifrost.ts";
import { judge } from "../clients/verdict.ts";
import type { KeySet } from "../contract/settings.ts";
import type { JsonDocument } from "../json/document.ts";
import type { Card } from "../model/card.ts";
import { describeSignatures, type SignatureSummary } from "../signing/describe.ts";
import { summariseAgent, type AgentSummary } from "./agent.ts";
import { authenticationOf, type Authentication } from "./authentication.ts";
import { previewRegistration, type Registration } from "./bifrost.ts";
import { summariseClient, type ClientSummary } from "./clients.ts";
import { dialectOf, type Dialect } from "./dialect.ts";
import { summariseInterfaces, type InterfaceSummary } from "./interfaces.ts";
import { summariseSkills, type SkillSummary } from "./skills.ts";

/** What a card says, and what clients make of it. Any string may quote the card, secrets included. */
export interface Inspection {
  agent: AgentSummary;
  dialect: Dialect;
  interfaces: Partial<InterfaceSummary>[];
  skills: SkillSummary[];
  authentication: Authentication;
  signatures: SignatureSummary[];
  clients: Record<string, ClientSummary>;
  bifrostRegistration: Registration | undefined;
}

interface Options {
  /** All of them, if none is named. */
  clients?: readonly string[];
  keys?: KeySet;
  /** Where the card was fetched from. */
  cardUrl?: string;
}

export function inspect(document: JsonDocument, card: Card, { clients, keys, cardUrl }: Options = {}): Inspection {
  const profiles = clients ? profilesNamed(clients) : PROFILES;
  const verdicts = profiles.map((profile) => judge(profile, card.root.node, document.bom !== ""));
  const gateway = verdicts.find(({ profile }) => profile === bifrost);
  return {
    agent: summariseAgent(card),
    dialect: dialectOf(card),
    interfaces: summariseInterfaces([...card.interfaces, ...card.oldInterfaces]),
    skills: summariseSkills(card),
    authentication: authenticationOf(card),
    signatures: describeSignatures(card, keys),
    clients: Object.fromEntries(verdicts.map((verdict) => [verdict.profile.name, summariseClient(verdict)])),
    bifrostRegistration: gateway && previewRegistration(card, gateway, cardUrl),
  };
}
