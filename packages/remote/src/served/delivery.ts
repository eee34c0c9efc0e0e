import { UserError, type Delivery } from "@agent-card-lint/core";
import type { Header } from "../headers.ts";
import { showUrl } from "../urls.ts";
import type { FinalResponse, CardFetcher } from "./fetcher.ts";

/** Stands for any web page that would read the card. It is only named, and never contacted. */
const PAGE_ORIGIN = "https://example.com";

/** Gives undefined on failure: the card has been fetched already, so the run goes on. */
async function tryAgain(fetcher: CardFetcher, answer: FinalResponse, headers: Header[]) {
  try {
    return await fetcher.repeat(answer, headers);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

async function ignoresEtag(fetcher: CardFetcher, answer: FinalResponse, etag: string): Promise<boolean> {
  // Without a Cache-Control header `fetch` adds no-cache, to which Express rightly sends the whole card.
  const again = await tryAgain(fetcher, answer, [
    ["if-none-match", etag],
    ["cache-control", "max-age=0"],
  ]);
  return again?.status === 200;
}

/** A request of its own, since some servers refuse any that names an origin which they do not know. */
async function askAsBrowser(fetcher: CardFetcher, answer: FinalResponse): Promise<Delivery["cors"]> {
  const again = await tryAgain(fetcher, answer, [["origin", PAGE_ORIGIN]]);
  if (!again || again.status === 429 || again.status >= 500) return undefined;
  return {
    origin: PAGE_ORIGIN,
    allowOrigin: again.headers.get("access-control-allow-origin"),
    allowCredentials: again.headers.get("access-control-allow-credentials") === "true",
  };
}

/** How the server delivers the card that `answer` holds, and that was asked for at `url`. */
export async function observeDelivery(fetcher: CardFetcher, url: URL, answer: FinalResponse): Promise<Delivery> {
  const etag = answer.headers.get("etag");
  return {
    url: showUrl(url),
    contentType: answer.headers.get("content-type"),
    cacheControl: answer.headers.get("cache-control"),
    etag,
    ignoresEtag: etag !== null && (await ignoresEtag(fetcher, answer, etag)),
    redirectedTo: answer.isRedirected ? showUrl(answer.url) : undefined,
    cors: await askAsBrowser(fetcher, answer),
  };
}
