import type { JsonDocument } from "../json/document.ts";
import type { Located } from "../json/located.ts";
import { isEmpty } from "../json/value.ts";
import { majorMinor, type Target } from "../spec/versions.ts";
import type { Entity } from "./entity.ts";
import { isBeforeV1, isV1, readInterfaces, readOldInterfaces, type AgentInterface } from "./interfaces.ts";
import { recogniseCard } from "./recognise.ts";
import { readSecurity, type RequiredScheme, type Security } from "./requirements.ts";
import { readSchemes, type Scheme } from "./schemes.ts";
import { readUrls, type PartlyKnownText, type UrlField } from "./urls.ts";

export interface Skill {
  entity: Entity<"skill">;
  id: Located<string> | undefined;
  security: Security;
}

/** A card of any dialect. Each value remembers where it stands, and invalid values are left out. */
export interface Card {
  root: Entity<"card">;
  /** The layout that the card is held to. */
  target: Target;
  isSigned: boolean;
  provider: Entity<"provider"> | undefined;
  capabilities: Entity<"capabilities"> | undefined;
  extensions: Entity<"extension">[];
  skills: Skill[];
  signatures: Entity<"signature">[];
  /** `supportedInterfaces` */
  interfaces: AgentInterface[];
  /** The top-level `url` and `additionalInterfaces`. */
  oldInterfaces: AgentInterface[];
  /** Each binding that is written, in either layout. */
  bindings: Located<string>[];
  schemes: Scheme[];
  /** The card's own requirements. */
  security: Security;
  /** The requirements of the card, then of each skill that has some. */
  securities: Security[];
  /** Every mention of a scheme in a requirement, in either layout. */
  requiredSchemes: RequiredScheme[];
  urls: UrlField[];
}

type Endpoints = Pick<Card, "root" | "interfaces" | "oldInterfaces">;

/** Whether the card itself names a 1.x version, on an interface or at the top level. */
export function saysV1({ root, interfaces }: Endpoints): boolean {
  const declared = root.text("protocolVersion");
  return interfaces.some(isV1) || majorMinor(declared?.value ?? "")?.startsWith("1.") === true;
}

/**
 * Whether the card's v0.3 endpoints are meant for old clients. The official SDKs serve such a card, whose top-level
 * `url` is one of its 0.x interfaces. Only in a card that says 1.x can old endpoints be leftovers.
 */
function isDual(endpoints: Endpoints): boolean {
  const { root, interfaces, oldInterfaces } = endpoints;
  if (interfaces.length === 0 || oldInterfaces.length === 0) return false;
  const url = root.text("url")?.value;
  return (
    !saysV1(endpoints) || (url !== undefined && interfaces.some((one) => isBeforeV1(one) && one.url?.value === url))
  );
}

function requiredSchemesOf(securities: Security[]): RequiredScheme[] {
  const all: RequiredScheme[] = [];
  for (const { current, old } of securities) {
    const requirements = (current?.requirements ?? []).concat(old?.requirements ?? []);
    for (const { requiredSchemes } of requirements) for (const required of requiredSchemes) all.push(required);
  }
  return all;
}

/** Gives nothing for a document that is not JSON or not an agent card. */
export function readCard(document: JsonDocument, target?: Target): Card | undefined {
  const root = recogniseCard(document.root);
  return root && cardAt(root, target);
}

/** Reads an object that is known to be a card, however little of one it holds. */
export function cardAt(root: Entity<"card">, target?: Target, partlyKnownAt?: PartlyKnownText): Card {
  const declared = root.field("securitySchemes");
  const signatures = root.field("signatures");
  const provider = root.child("provider", "provider");
  const capabilities = root.child("capabilities", "capabilities");
  const interfaces = readInterfaces(root);
  const oldInterfaces = readOldInterfaces(root);
  const everyInterface = interfaces.concat(oldInterfaces);
  const schemes = readSchemes(root);
  const security = readSecurity(root, declared);
  const skills = root
    .children("skills", "skill")
    .map((entity) => ({ entity, id: entity.text("id"), security: readSecurity(entity, declared) }));
  const securities = [security, ...skills.map((skill) => skill.security).filter(({ current, old }) => current ?? old)];

  return {
    root,
    target: target ?? (isDual({ root, interfaces, oldInterfaces }) ? "dual" : "1.0"),
    isSigned: signatures !== undefined && !isEmpty(signatures.value),
    provider,
    capabilities,
    extensions: capabilities?.children("extensions", "extension") ?? [],
    skills,
    signatures: root.children("signatures", "signature"),
    interfaces,
    oldInterfaces,
    bindings: [
      root.text("preferredTransport"),
      ...everyInterface.map(({ entity, declaredBinding }) => entity && declaredBinding),
    ].filter((binding) => binding !== undefined),
    schemes,
    security,
    securities,
    requiredSchemes: requiredSchemesOf(securities),
    urls: readUrls(
      everyInterface,
      schemes,
      [root, provider, capabilities, ...skills.map(({ entity }) => entity)],
      partlyKnownAt,
    ),
  };
}

/** The flag that says whether there is an extended card, wherever the card's dialect puts it. */
export function extendedCardFlagOf({ root, capabilities }: Card): Located<boolean> | undefined {
  return (
    capabilities?.flag("extendedAgentCard") ??
    root.flag("supportsAuthenticatedExtendedCard") ??
    root.flag("supportsExtendedAgentCard")
  );
}

/** Computes something about a card once, however many rules ask for it. */
export function oncePerCard<T>(compute: (card: Card) => T): (card: Card) => T {
  const results = new WeakMap<Card, { result: T }>();
  return (card) => {
    let known = results.get(card);
    if (!known) results.set(card, (known = { result: compute(card) }));
    return known.result;
  };
}
