import { JsonDocument, recogniseCard } from "@agent-card-lint/core";
import { describeStatus } from "../failures.ts";
import { showUrl } from "../urls.ts";
import type { CardLocation } from "./locations.ts";
import type { FinalResponse, FetcherOptions } from "./fetcher.ts";

const NO_CONTENT = 204;

/** An answer that is not the card. */
export interface Miss {
  url: URL;
  /** `barred`: the card may be here, behind a login. `failing`: the server is in trouble. */
  kind: "notFound" | "barred" | "failing" | "other";
  reason: string;
}

const startOf = ({ body }: FinalResponse): string => new TextDecoder().decode(body).trimStart().charAt(0);

/** A card that is only labelled as HTML is still a card, and `served-card` reports the label. */
function isPage(answer: FinalResponse): boolean {
  const start = startOf(answer);
  return start === "<" || (/^text\/html/i.test(answer.headers.get("content-type") ?? "") && start !== "{");
}

/** Invalid JSON that starts like an object counts, so that it is linted and the search does not move on to another card. */
export function mayBeCard(answer: FinalResponse): boolean {
  const { root } = new JsonDocument(answer.body);
  return root ? recogniseCard(root) !== undefined : startOf(answer) === "{";
}

function adviceOnCredentials({ sent }: FinalResponse, { headers, headersName }: FetcherOptions): string {
  if (headers.length === 0) return `If the card is not meant to be public, send credentials with ${headersName}`;
  if (sent.length > 0) return `It does not accept what ${headersName} sent`;
  return `A redirect led here from another origin, so ${headersName} was not sent; name this URL to send it`;
}

/** Why an answer is not the card, if it is not. */
export function missOf(location: CardLocation, answer: FinalResponse, options: FetcherOptions): Miss | undefined {
  const { status, isRedirected, url } = answer;
  const answers = isRedirected ? `it redirects to ${showUrl(url)}, which answers` : "the server answers";
  const miss = (kind: Miss["kind"], what: string): Miss => ({ url: location.url, kind, reason: `${answers} ${what}` });
  const described = describeStatus(status);
  if (status === 401 || status === 403) return miss("barred", `${described}. ${adviceOnCredentials(answer, options)}`);
  if (status === 404) return miss("notFound", described);
  if (status >= 500 || status === 429) return miss("failing", described);
  if (status >= 300 || status === NO_CONTENT) return miss("other", described);
  if (isPage(answer)) {
    return miss("barred", "with an HTML page, not JSON. A login page or a catch-all route may be in the way");
  }
  const isSomethingElse = location.kind === "endpoint" && !mayBeCard(answer);
  return isSomethingElse ? miss("other", "with something that is no agent card") : undefined;
}
