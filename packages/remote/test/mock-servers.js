// Servers that give a set answer to each question.
import { once } from "node:events";
import { createServer } from "node:http2";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { card, iface } from "../../../test/support/cards.js";
import { answer, listen } from "../../../test/support/server.js";
import { probeCard } from "./support.js";

export const json = (status, body) => answer(status, { "content-type": "application/json" }, JSON.stringify(body));
export const rpcError = (code, message, status = 200) =>
  json(status, { jsonrpc: "2.0", id: 1, error: { code, message } });
export const NOT_FOUND = rpcError(-32001, "Task not found");

/** One server-sent event after a comment, on a stream that stays open. */
export const event = (data) => (_, response) =>
  response
    .writeHead(200, { "content-type": "text/event-stream" })
    .write(`: ping\r\n\r\ndata: ${JSON.stringify(data)}\r\n\r\n`);

export const grpcStatus = (status, message = "", headers = {}) =>
  answer(200, {
    "content-type": "application/grpc",
    "grpc-status": status,
    "grpc-message": encodeURI(message),
    ...headers,
  });

/** Like `listen`, for HTTP/2 without TLS. */
export async function listenForHttp2(handler) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ path: request.url, headers: request.headers });
    handler(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

function questionOf(request) {
  if (/subscri/i.test(request)) return "stream";
  if (/push/i.test(request)) return "push";
  return /card/i.test(request) ? "card" : "task";
}

/**
 * Probes a card with one interface, whose server has a handler for `task`, `stream`, `push` and `card`, or for any
 * `other` question.
 */
export async function probeServer(routes, { path = "/a2a", ...declared } = {}, patch = {}, options = {}) {
  const start = declared.protocolBinding === "GRPC" ? listenForHttp2 : listen;
  const server = await start(async (request, response) => {
    const route = routes[questionOf(request.url + (await text(request)))] ?? routes.other ?? answer(404);
    route(request, response);
  });
  const value = card({
    capabilities: {},
    ...patch,
    supportedInterfaces: [iface({ url: server.origin + path, ...declared })],
  });
  const result = await probeCard(value, { cardUrl: new URL(server.origin), ...options });
  return { ...result, ...server };
}
