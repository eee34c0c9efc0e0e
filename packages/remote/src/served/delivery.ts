import { UserError, type Delivery } from "@agent-card-lint/core";
import type { Header } from "../headers.ts";
import { showUrl } from "../urls.ts";
import type { Answer, Visit } from "./visit.ts";

/** Stands for any web page that would read the card. It is only named, and never contacted. */
const PAGE_ORIGIN = "https://example.com";

/** The card is in hand, so a further request that fails proves nothing. */
async function tryAgain(visit: Visit, answer: Answer, headers: Header[]) {
  try {
    return await visit.repeat(answer, headers);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

async function ignoresEtag(visit: Visit, answer: Answer, etag: string): Promise<boolean> {
  // Without a Cache-Control header `fetch` adds no-cache, to which Express rightly sends the whole card.
  const again = await tryAgain(visit, answer, [
    ["if-none-match", etag],
    ["cache-control", "max-age=0"],
  ]);
  return again?.status === 200;
}

/** A request of its own, since some servers refuse any that names an origin which they do not know. */
async function askAsBrowser(visit: Visit, answer: Answer): Promise<Delivery["cors"]> {
  const again = await tryAgain(visit, answer, [["origin", PAGE_ORIGIN]]);
  if (!again || again.status === 429 || again.status >= 500) return undefined;
  return {
    origin: PAGE_ORIGIN,
    allowOrigin: again.headers.get("access-control-allow-origin"),
    allowCredentials: again.headers.get("access-control-allow-credentials") === "true",
  };
}

/** How the server delivers the card that `answer` holds, and that was asked for at `url`. */
export async function observeDelivery(visit: Visit, url: URL, answer: Answer): Promise<Delivery> {
  const etag = answer.headers.get("etag");
  return {
    url: showUrl(url),
    contentType: answer.headers.get("content-type"),
    cacheControl: answer.headers.get("cache-control"),
    etag,
    ignoresEtag: etag !== null && (await ignoresEtag(visit, answer, etag)),
    redirectedTo: answer.isRedirected ? showUrl(answer.url) : undefined,
    cors: await askAsBrowser(visit, answer),
  };
}
