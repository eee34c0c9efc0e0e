import { findEchoed } from "../echoes.ts";
import { cannotFetch, describeNetworkError } from "../failures.ts";
import type { Header } from "../headers.ts";
import { readUpToLimit } from "../streams.ts";
import { objectionTo, showUrl } from "../urls.ts";

const MAX_REDIRECTS = 5;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
const QUOTED_HEADERS = ["content-type", "access-control-allow-origin"];

export interface FetcherOptions {
  /** The user's own headers, which go to no other origin than the one that the user named. */
  headers: Header[];
  /** What messages call the option that gave them. */
  headersName: string;
  /** The A2A version to ask for. Servers that speak two choose the card's layout by it. */
  version: string;
  /** The time for all requests together. */
  seconds: number;
}

interface HttpResponse {
  status: number;
  headers: Headers;
  /** Decompressed, and cut off just past the size limit. Empty unless the status means success. */
  body: Uint8Array;
}

/** The response at the end of a chain of redirects. */
export interface FinalResponse extends HttpResponse {
  url: URL;
  isRedirected: boolean;
  /** The user's headers that the last request carried. */
  sent: Header[];
}

function redirectTarget(from: URL, location: string): URL {
  const to = URL.parse(location, from.href);
  if (!to) throw cannotFetch(from, "it redirects to something that is no URL");
  const isDowngrade = from.protocol === "https:" && to.protocol === "http:";
  const objection = isDowngrade ? "a redirect from https to http is not followed" : objectionTo(to);
  if (objection) throw cannotFetch(from, `it redirects to ${showUrl(to)}, and ${objection}`);
  return to;
}

/** Sends the requests for one card, which share a deadline. Each method throws a `UserError` if no answer comes. */
export class CardFetcher {
  readonly #deadline: AbortSignal;

  constructor(readonly options: FetcherOptions) {
    this.#deadline = AbortSignal.timeout(options.seconds * 1000);
  }

  /** Follows redirects by hand: `fetch` would carry custom headers to another origin, and go from https to http. */
  async get(start: URL): Promise<FinalResponse> {
    let url = start;
    let sent = this.options.headers;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const answer = await this.#request(url, sent);
      this.#refuseEcho(url, answer);
      const location = REDIRECT_STATUSES.includes(answer.status) ? answer.headers.get("location") : null;
      if (location === null) return { ...answer, url, sent, isRedirected: redirects > 0 };
      url = redirectTarget(url, location);
      if (url.origin !== start.origin) sent = [];
    }
    throw cannotFetch(start, `it redirects more than ${MAX_REDIRECTS} times`);
  }

  /** Asks for an answer's URL again, with more headers. */
  async repeat({ url, sent }: FinalResponse, headers: Header[]): Promise<HttpResponse> {
    const isOwn = ([name]: Header) => headers.every(([added]) => added !== name.toLowerCase());
    const reply = await this.#request(url, [...sent.filter(isOwn), ...headers]);
    this.#refuseEcho(url, reply);
    return reply;
  }

  /** Throws if a part that reports quote repeats a credential. Masking it would mean linting an altered card. */
  #refuseEcho(url: URL, { headers, body }: HttpResponse): void {
    const [path] = headers.get("location")?.split("?") ?? [];
    const quotable = [path, ...QUOTED_HEADERS.map((name) => headers.get(name)), new TextDecoder().decode(body)].join(
      "\n",
    );
    const [name] = findEchoed(this.options.headers, quotable) ?? [];
    if (name) throw cannotFetch(url, `the answer repeats the credential in the ${name} header, so it is not shown`);
  }

  async #request(url: URL, given: Header[]): Promise<HttpResponse> {
    const headers = new Headers(given);
    if (!headers.has("accept")) headers.set("accept", "application/json, */*;q=0.1");
    if (!headers.has("a2a-version")) headers.set("a2a-version", this.options.version);
    try {
      const response = await fetch(url, { headers, redirect: "manual", signal: this.#deadline });
      // An agent's own address may answer with a stream of events, which never ends.
      const isWanted = response.ok && !/^text\/event-stream/i.test(response.headers.get("content-type") ?? "");
      if (!isWanted) await response.body?.cancel();
      const body = isWanted && response.body ? await readUpToLimit(response.body) : new Uint8Array();
      return { status: response.status, headers: response.headers, body };
    } catch (error) {
      if (this.#deadline.aborted) throw cannotFetch(url, `it timed out after ${this.options.seconds} seconds`);
      throw error instanceof TypeError ? cannotFetch(url, describeNetworkError(error)) : error;
    }
  }
}
