import { unescape } from "node:querystring";
import type { ProbeEndpoint, Json } from "@agent-card-lint/core/probe";
import { findEchoed } from "../echoes.ts";
import { codeOf, describeNetworkError, isCertificateError } from "../failures.ts";
import type { Header } from "../headers.ts";
import { urlsOf } from "../origins.ts";
import { showUrl } from "../urls.ts";
import { askOverGrpc } from "./grpc.ts";
import { askOverHttp, send, UnreadableAnswer } from "./http.ts";
import { headersFor, type Question } from "./questions.ts";
import { readReply, type Reply, type RawReply } from "./replies.ts";

export interface ProbeClientOptions {
  /** The only origins that get a request. */
  origins: readonly string[];
  headers: Header[];
  secondsForARequest: number;
  secondsForAll: number;
}

/** A JSON-RPC question is a POST, which at such a path would send, cancel or create something. */
const OPERATION_PATH = /\/message:|:cancel|:subscribe|\/pushNotificationConfigs/i;
const OTHER_PROTOCOL = /^HPE_|^ERR_HTTP2_ERROR$|NO_APPLICATION_PROTOCOL$/;

function unanswered(error: Error): Reply {
  if (error instanceof UnreadableAnswer) return { kind: "otherError", summary: error.message };
  if (OTHER_PROTOCOL.test(codeOf(error))) return { kind: "wrongProtocol", summary: "the port speaks another protocol" };
  return { kind: "unreachable", summary: describeNetworkError(error), hasBadCertificate: isCertificateError(error) };
}

/** Sends all of a probe's requests, and enforces the allowed origins and the time limits. */
export class ProbeClient {
  readonly #deadline: number;

  constructor(readonly options: ProbeClientOptions) {
    this.#deadline = performance.now() + options.secondsForAll * 1000;
  }

  allowedUrlsOf(endpoint: ProbeEndpoint): URL[] {
    return urlsOf(endpoint).filter((url) => this.options.origins.includes(url.origin) && !namesOperation(url));
  }

  async ask(endpoint: ProbeEndpoint, question: Question, extensions: Set<string>, own: Header[]): Promise<Reply> {
    const ask = endpoint.binding === "GRPC" ? askOverGrpc : askOverHttp;
    let reply: Reply = { kind: "unreachable", summary: "its origin is not allowed" };
    for (const url of this.allowedUrlsOf(endpoint)) {
      const headers = headersFor(endpoint, extensions, own);
      reply = await this.#exchange(url, (signal) => ask({ url, endpoint, question, headers, signal }));
      if (reply.kind !== "unreachable" || reply.hasBadCertificate) break;
    }
    return reply;
  }

  /** Fetches the well-known card of an endpoint's origin, without credentials. */
  async publicCardBeside(endpoint: ProbeEndpoint): Promise<Json | undefined> {
    const [allowed] = this.allowedUrlsOf(endpoint);
    if (!allowed) return undefined;
    const url = new URL("/.well-known/agent-card.json", allowed.origin);
    const headers = headersFor(endpoint, [], []);
    return (await this.#exchange(url, (signal) => send(url, { headers, signal }))).result;
  }

  async #exchange(url: URL, request: (signal: AbortSignal) => Promise<RawReply>): Promise<Reply> {
    const { secondsForARequest, secondsForAll } = this.options;
    const left = Math.floor(this.#deadline - performance.now());
    const isLast = left < secondsForARequest * 1000;
    const summary = `it timed out after ${isLast ? secondsForAll : secondsForARequest} seconds`;
    if (left <= 0) return { kind: "unreachable", summary };
    const signal = AbortSignal.timeout(isLast ? left : secondsForARequest * 1000);
    try {
      const { location, ...raw } = await request(signal);
      return readReply({ ...raw, location: location && this.#showLocation(location, url) });
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      return signal.aborted ? { kind: "unreachable", summary } : unanswered(error);
    }
  }

  #showLocation(location: string, from: URL): string {
    const url = URL.parse(location, from.href);
    if (!url) return "something that is no URL";
    return findEchoed(this.options.headers, url.origin + url.pathname)
      ? "a URL that repeats a credential"
      : showUrl(url);
  }
}

export const namesOperation = ({ pathname }: URL): boolean => OPERATION_PATH.test(unescape(pathname));
