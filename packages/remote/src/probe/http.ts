import { MAX_BYTES } from "@agent-card-lint/core";
import { isObject, tryParseJson, type ProbeEndpoint, type Json } from "@agent-card-lint/core/probe";
import { readUpToLimit } from "../streams.ts";
import { requestFormsOf, type Question } from "./questions.ts";
import type { RawReply } from "./replies.ts";

/** An answer that began, and cannot be read. The message says why, as a clause. */
export class UnreadableAnswer extends Error {}

export const TOO_LARGE = "the answer is larger than the limit of 1 MiB";

function dataOf(event: string): string {
  const lines = event.split(/\r?\n/).filter((line) => line.startsWith("data:"));
  return lines.map((line) => line.slice("data:".length)).join("\n");
}

/** The data of the first server-sent event that has any. The stream is then left, since it may never end. */
async function firstEventOf(body: ReadableStream<Uint8Array>): Promise<string> {
  let pending = "";
  let length = 0;
  for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
    const events = (pending + chunk).split(/\r?\n\r?\n/);
    pending = events.pop() ?? "";
    const data = events.map(dataOf).find((text) => text.trim() !== "");
    if (data !== undefined) return data;
    length += chunk.length;
    if (length > MAX_BYTES) throw new UnreadableAnswer(TOO_LARGE);
  }
  return dataOf(pending);
}

async function textOf({ headers, body }: Response): Promise<string> {
  if (!body) return "";
  if (/^text\/event-stream/i.test(headers.get("content-type") ?? "")) return firstEventOf(body);
  const bytes = await readUpToLimit(body);
  if (bytes.length > MAX_BYTES) throw new UnreadableAnswer(TOO_LARGE);
  return new TextDecoder().decode(bytes);
}

/**
 * Reads `{"error": {"code": -32001, "message": "…", "data": [{"reason": "TASK_NOT_FOUND"}]}}`, the same with `details`
 * for `data`, or such fields without `error` around them.
 */
function errorIn(body: Json): Pick<RawReply, "code" | "reason" | "text"> {
  const error = isObject(body) && isObject(body.error) ? body.error : body;
  if (!isObject(error)) return { text: typeof error === "string" ? error : "" };
  const { code, data, details } = error;
  const reasons = [data, details].flat().map((detail) => isObject(detail) && detail.reason);
  const words = [error.message, error.detail, error.title, error.error, data];
  return {
    code: typeof code === "number" && code < 0 ? code : undefined,
    reason: reasons.find((reason) => typeof reason === "string"),
    text: words.filter((word) => typeof word === "string").join(" "),
  };
}

function contentOf(text: string, isSuccess: boolean): RawReply {
  const body = tryParseJson(text);
  if (body === undefined) return isSuccess || text.trimStart().startsWith("<") ? {} : { text };
  // A stream has the status 200 even for an error, which 0.3's REST sends as a bare `{"code": -32001}`.
  const isError = !isSuccess || (isObject(body) && (Boolean(body.error) || typeof body.code === "number"));
  if (isError) return errorIn(body);
  return isObject(body) && "jsonrpc" in body ? { result: body.result, isJsonRpc: true } : { result: body };
}

/** One request. It follows no redirect. */
export async function send(url: URL, init: RequestInit): Promise<RawReply> {
  const response = await fetch(url, { ...init, redirect: "manual" });
  const { status, headers, ok } = response;
  const location = status >= 300 && status < 400 ? (headers.get("location") ?? undefined) : undefined;
  const wwwAuthenticate = headers.get("www-authenticate") ?? undefined;
  return { status, location, wwwAuthenticate, ...contentOf(await textOf(response), ok) };
}

/** One request to an endpoint. `url` is on an origin that the user allows. */
export interface ProbeRequest {
  url: URL;
  endpoint: ProbeEndpoint;
  question: Question;
  headers: Headers;
  signal: AbortSignal;
}

/** Asks over JSON-RPC or HTTP+JSON. */
export function askOverHttp({ url, endpoint, question, headers, signal }: ProbeRequest): Promise<RawReply> {
  const { binding, tenant } = endpoint;
  const { jsonRpc, rest } = requestFormsOf(endpoint, question);
  headers.set("accept", `${question === "streaming" ? "text/event-stream" : "application/json"}, */*;q=0.1`);
  if (binding === "JSONRPC") {
    const [method, params] = jsonRpc;
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { ...(tenant && { tenant }), ...params } });
    headers.set("content-type", "application/json");
    return send(url, { method: "POST", headers, body, signal });
  }
  // `encodeURIComponent` throws on a lone surrogate, which the round trip through UTF-8 replaces.
  const prefix = tenant && `/${encodeURIComponent(Buffer.from(tenant).toString())}`;
  const resource = new URL(url);
  resource.pathname = url.pathname.replace(/\/$/, "") + prefix + rest;
  return send(resource, { headers, signal });
}
