import { listed, MAX_BYTES, UserError, type CardFile, type Config } from "@agent-card-lint/core";
import { cannotFetch } from "../failures.ts";
import { showUrl } from "../urls.ts";
import { observeDelivery } from "./delivery.ts";
import { mayBeCard, missOf, type Miss } from "./misses.ts";
import { locationsFor, type CardLocation } from "./locations.ts";
import { CardFetcher, type FinalResponse, type FetcherOptions } from "./fetcher.ts";

const SECONDS_FOR_A_CARD = 10;

export interface FetchedCard {
  /** The URL that gave the card, fit to be shown. */
  name: string;
  file: CardFile;
  source: Uint8Array;
  /** A sentence for the user, if this may not be the card that was meant. */
  caveat?: string;
}

interface FetchOptions extends Pick<FetcherOptions, "headers" | "headersName"> {
  target?: Config["target"];
  seconds?: number;
}

async function toCard(fetcher: CardFetcher, { url, kind }: CardLocation, answer: FinalResponse): Promise<FetchedCard> {
  if (answer.body.length > MAX_BYTES) throw cannotFetch(answer.url, "the body is larger than the limit of 1 MiB");
  const served = await observeDelivery(fetcher, url, answer);
  return {
    name: showUrl(url),
    file: { served, ...(kind === "oldName" && { hasCurrentNameBeside: false }) },
    source: answer.body,
  };
}

/** The first card at one of the locations, or else what each of them answered. */
async function search(fetcher: CardFetcher, locations: CardLocation[]): Promise<FetchedCard | Miss[]> {
  const misses: Miss[] = [];
  let nonCard: [CardLocation, FinalResponse] | undefined;
  for (const location of locations) {
    // Whatever a guessed path answers, the URL that the user gave is still tried.
    const isSettled = nonCard !== undefined || misses.some(({ kind }) => kind === "failing");
    if (isSettled && location.kind !== "endpoint") continue;
    const answer = await fetcher.get(location.url);
    const miss = missOf(location, answer, fetcher.options);
    if (miss) misses.push(miss);
    else if (mayBeCard(answer)) return toCard(fetcher, location, answer);
    else nonCard = [location, answer];
  }
  // JSON that is no card is returned too, so that `is-agent-card` reports it.
  return nonCard ? toCard(fetcher, ...nonCard) : misses;
}

/** The card may be there after all, so the origin's card, which could be another agent's, is not tried. */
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
  const fetcher = new CardFetcher({ headers, headersName, seconds, version: target === "1.0" ? "1.0" : "0.3" });
  const locations = locationsFor(given);
  const own = await search(fetcher, locations.own);
  if (!Array.isArray(own)) return own;
  if (own.some(mayHideCard)) throw noCardAt(given, own);
  const atOrigin = await search(fetcher, locations.atOrigin);
  if (Array.isArray(atOrigin)) throw noCardAt(given, [...own, ...atOrigin]);
  const caveat = `No card was found at or under ${showUrl(given)}, so the origin's card was used: ${atOrigin.name}. It may be another agent's.`;
  return { ...atOrigin, caveat };
}
