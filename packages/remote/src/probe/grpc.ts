import { connect, type ClientHttp2Stream, type IncomingHttpHeaders } from "node:http2";
import { unescape } from "node:querystring";
import { unzipSync } from "node:zlib";
import { MAX_BYTES } from "@agent-card-lint/core";
import { readUpToLimit } from "../streams.ts";
import { TOO_LARGE, UnreadableAnswer, type ProbeRequest } from "./http.ts";
import { decodeCardProse, decodeReason, encodeStrings } from "./protobuf.ts";
import { grpcServiceOf, requestFormsOf } from "./questions.ts";
import type { RawReply } from "./replies.ts";

/** A byte that says whether the message is compressed, and four for its length. */
const FRAME_HEADER = 5;

function frame(message: Uint8Array): Buffer {
  const header = Buffer.alloc(FRAME_HEADER);
  header.writeUInt32BE(message.length, 1);
  return Buffer.concat([header, message]);
}

/** The first message of a body. `unzipSync` reads both `gzip` and `deflate`. */
function unframe(body: Uint8Array): Uint8Array {
  const [isCompressed] = body;
  const message = body.subarray(FRAME_HEADER);
  if (!isCompressed) return message;
  try {
    return unzipSync(message, { maxOutputLength: MAX_BYTES });
  } catch (error) {
    throw new UnreadableAnswer(error instanceof RangeError ? TOO_LARGE : "the answer cannot be decompressed");
  }
}

/** The answer's headers and trailers as one, since an error comes in either, and its body. */
async function readAnswer(stream: ClientHttp2Stream): Promise<{ fields: IncomingHttpHeaders; body: Uint8Array }> {
  const fields: IncomingHttpHeaders = {};
  const keep = (received: IncomingHttpHeaders) => Object.assign(fields, received);
  const body = await readUpToLimit(stream.on("response", keep).on("trailers", keep));
  if (body.length > MAX_BYTES) throw new UnreadableAnswer(TOO_LARGE);
  return { fields, body };
}

function rawReplyOf(fields: IncomingHttpHeaders, body: Uint8Array): RawReply {
  const field = (name: string) => fields[name]?.toString();
  const status = Number(field(":status"));
  const grpcStatus = field("grpc-status") ?? "";
  const wwwAuthenticate = field("www-authenticate");
  if (Number.isNaN(status)) throw new UnreadableAnswer("the server closed the connection without an answer");
  // A proxy or a web server answers in plain HTTP.
  if (!/^\d{1,2}$/.test(grpcStatus)) {
    return { status, wwwAuthenticate, location: status >= 300 && status < 400 ? field("location") : undefined };
  }
  return {
    grpcStatus: Number(grpcStatus),
    reason: decodeReason(Buffer.from(field("grpc-status-details-bin") ?? "", "base64")),
    text: unescape(field("grpc-message") ?? ""),
    // Of all the results, only a card is looked at.
    result: body.length > 0 ? decodeCardProse(unframe(body)) : undefined,
    wwwAuthenticate,
  };
}

/** One call on a connection of its own. */
export async function askOverGrpc({ url, endpoint, question, headers, signal }: ProbeRequest): Promise<RawReply> {
  const [method, ...values] = requestFormsOf(endpoint, question).grpc;
  // A failure of the connection reaches the stream too.
  const session = connect(url.origin, { settings: { enablePush: false } }).on("error", () => undefined);
  try {
    const request = {
      ...Object.fromEntries(headers),
      ":method": "POST",
      ":path": `/${grpcServiceOf(endpoint)}/${method}`,
      "content-type": "application/grpc",
      "grpc-accept-encoding": "identity,deflate,gzip",
      te: "trailers",
    };
    const { fields, body } = await readAnswer(session.request(request, { signal }).end(frame(encodeStrings(values))));
    return rawReplyOf(fields, body);
  } finally {
    session.destroy();
  }
}
