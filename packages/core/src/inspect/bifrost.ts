import type { CandidateUrl } from "../clients/candidates.ts";
import type { ClientVerdict } from "../clients/verdict.ts";
import { parseAddress } from "../model/address.ts";
import type { Card } from "../model/card.ts";
import { classifyHost } from "../model/hosts.ts";
import { UNKNOWN } from "../text/partly-known.ts";
import { summariseAgent } from "./agent.ts";
import { authenticationOf, type Authentication } from "./authentication.ts";
import { summariseInterfaces, summariseCandidate, type InterfaceSummary } from "./interfaces.ts";

/** What registering a card with the Bifrost gateway would involve. */
export interface Registration {
  /** The full URL to register. None for a card that was not fetched. */
  cardUrl: string | undefined;
  /** In failover order. */
  eligible: InterfaceSummary[];
  leftOut: (Partial<InterfaceSummary> & { reason: string })[];
  /** The origins of eligible interfaces, apart from the card's own. */
  originsToApprove: string[];
  /** The hosts that must be on the gateway's allowlist. */
  privateAddresses: string[];
  /** For the registration's `extension_uris`. Without a required one it is refused; an optional one is dropped. */
  extensionUris: { uri: string; required: boolean }[];
  credentials: Authentication["schemes"];
  notes: string[];
}

/** The gateway dials a bare gRPC address with TLS. */
function originOf(url: string): string {
  return URL.parse(url.includes("://") ? url : `https://${url}`)?.origin ?? url;
}

/** `https://…/a2a` gives `https://…`. */
function originOfCandidate({ text, partial }: CandidateUrl): string {
  if (!partial) return originOf(text);
  const { scheme = "https", host = UNKNOWN, port } = partial.address ?? {};
  return scheme === UNKNOWN && host === UNKNOWN
    ? UNKNOWN
    : `${scheme}://${host}${port && host !== UNKNOWN ? `:${port}` : ""}`;
}

function privateHostOf({ text, partial }: Pick<CandidateUrl, "text" | "partial">): string[] {
  const address = partial ? partial.address : parseAddress(text);
  return address && !["public", "tunnel", "unknown"].includes(classifyHost(address)) ? [address.host] : [];
}

function onlyInOldFields(card: Card): Registration["leftOut"] {
  const { interfaces, oldInterfaces } = card;
  const listed = new Set(interfaces.map(({ url }) => url?.value));
  const unlisted = summariseInterfaces(
    card,
    oldInterfaces.filter(({ url }) => !listed.has(url?.value)),
  );
  return unlisted.map((summary) => ({ ...summary, reason: `is not in "supportedInterfaces"` }));
}

export function previewRegistration(card: Card, { usable, rejections }: ClientVerdict, cardUrl?: string): Registration {
  const urls = usable.map(({ url }) => url);
  const ownOrigin = cardUrl && originOf(cardUrl);
  const notes = [
    cardUrl === undefined &&
      "The origin that serves the card needs no approval. Inspect its URL to leave that one out.",
    "Callers get a rewritten card, with the gateway's endpoints, its schemes added, and without signatures.",
    usable.length > 1 && "The eligible interfaces must share one task store: failover copies no task state.",
  ];
  return {
    cardUrl,
    eligible: usable.map(summariseCandidate),
    leftOut: [
      ...rejections.map(({ candidate, expected }) => ({
        ...summariseCandidate(candidate),
        reason: `needs ${expected}`,
      })),
      ...onlyInOldFields(card),
    ],
    originsToApprove: [...new Set(urls.map(originOfCandidate))].filter((origin) => origin !== ownOrigin),
    privateAddresses: [...new Set([{ text: cardUrl ?? "" }, ...urls].flatMap(privateHostOf))],
    extensionUris: summariseAgent(card).extensions.flatMap(({ uri, required }) => (uri ? { uri, required } : [])),
    credentials: authenticationOf(card).schemes,
    notes: notes.filter((note) => note !== false),
  };
}
