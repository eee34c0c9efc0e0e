import { listed, MAX_BYTES, UserError, type CardFile, type Config } from "@agent-card-lint/core";
import { cannotFetch } from "../failures.ts";
import { showUrl } from "../urls.ts";
import { observeDelivery } from "./delivery.ts";
import { mayBeCard, missOf, type Miss } from "./misses.ts";
import { placesFor, type Place } from "./places.ts";
import { Visit, type Answer, type VisitOptions } from "./visit.ts";

const SECONDS_FOR_A_CARD = 10;

export interface FetchedCard {
  /** The URL that gave the card, fit to be shown. */
  name: string;
  file: CardFile;
  source: Uint8Array;
  /** A sentence for the user, if the card may be another than the one that was meant. */
  caveat?: string;
}

interface FetchOptions extends Pick<VisitOptions, "headers" | "headersName"> {
  target?: Config["target"];
  seconds?: number;
}

async function toCard(visit: Visit, { url, kind }: Place, answer: Answer): Promise<FetchedCard> {
  if (answer.body.length > MAX_BYTES) throw cannotFetch(answer.url, "the body is larger than the limit of 1 MiB");
  const served = await observeDelivery(visit, url, answer);
  return {
    name: showUrl(url),
    file: { served, ...(kind === "oldName" && { hasCurrentNameBeside: false }) },
    source: answer.body,
  };
}

/** The first card at one of the places, or else what each of them answered. */
async function search(visit: Visit, places: Place[]): Promise<FetchedCard | Miss[]> {
  const misses: Miss[] = [];
  let nonCard: [Place, Answer] | undefined;
  for (const place of places) {
    // Whatever a guessed path answers, the URL that the user gave is still tried.
    const isSettled = nonCard !== undefined || misses.some(({ kind }) => kind === "failing");
    if (isSettled && place.kind !== "endpoint") continue;
    const answer = await visit.get(place.url);
    const miss = missOf(place, answer, visit.options);
    if (miss) misses.push(miss);
    else if (mayBeCard(answer)) return toCard(visit, place, answer);
    else nonCard = [place, answer];
  }
  // Linting it says that it is no card.
  return nonCard ? toCard(visit, ...nonCard) : misses;
}

/** The card may well be at such a place, so one from further up could be another agent's. */
const mayHideCard = ({ kind }: Miss): boolean => kind === "barred" || kind === "failing";

function noCardAt({ origin, pathname }: URL, misses: Miss[]): UserError {
  const miss = misses.find(mayHideCard) ?? misses.find(({ kind }) => kind !== "notFound");
  if (!miss) {
    const paths = misses.map(({ url }) => showUrl(url).slice(origin.length));
    return new UserError(`No agent card at ${origin}: it answers 404 Not Found for ${listed(paths)}.`);
  }
  const mayBeGateway = pathname === "/" && miss.kind === "barred";
  const hint = mayBeGateway ? ". If the card is under a path, as behind a gateway, give the URL with that path" : "";
  return cannotFetch(miss.url, miss.reason + hint);
}

/** Fetches the card that a URL stands for, and nothing that the card names. Throws a `UserError` if there is none. */
export async function fetchCard(given: URL, options: FetchOptions): Promise<FetchedCard> {
  const { headers, headersName, target = "1.0", seconds = SECONDS_FOR_A_CARD } = options;
  // The SDKs give their dual card to those who ask for 0.3.
  const visit = new Visit({ headers, headersName, seconds, version: target === "1.0" ? "1.0" : "0.3" });
  const places = placesFor(given);
  const own = await search(visit, places.own);
  if (!Array.isArray(own)) return own;
  if (own.some(mayHideCard)) throw noCardAt(given, own);
  const atOrigin = await search(visit, places.atOrigin);
  if (Array.isArray(atOrigin)) throw noCardAt(given, [...own, ...atOrigin]);
  const caveat = `No card was found at or under ${showUrl(given)}, so the origin's card was used: ${atOrigin.name}. It may be another agent's.`;
  return { ...atOrigin, caveat };
}
