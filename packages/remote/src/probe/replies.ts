import { isObject, type Json, type ProbeReply, type ReplyKind } from "@agent-card-lint/core/probe";

/** What an answer holds, in any binding. */
export interface RawReply {
  /** The HTTP status. None for a gRPC answer that has a status of its own. */
  status?: number;
  grpcStatus?: number;
  /** A JSON-RPC error code. The JavaScript SDK sends one in 0.3's REST errors too. */
  code?: number;
  /** The reason in a `google.rpc.ErrorInfo`, as 1.0 sends it. */
  reason?: string;
  /** An error's own words. They are searched, and never shown. */
  text?: string;
  /** The content of an answer that is no error. */
  result?: Json;
  /** Set where the result came in a JSON-RPC response object. */
  isJsonRpc?: boolean;
  location?: string;
  wwwAuthenticate?: string;
}

/** A reply, with the details that decide the next request. Core does not see these. */
export interface Reply extends ProbeReply {
  hasReason?: boolean;
  /** The port speaks TLS, so it is not to be tried in plain text. */
  hasBadCertificate?: boolean;
  result?: Json;
}

const BY_REASON = new Map<string | undefined, ReplyKind>([
  ["TASK_NOT_FOUND", "taskNotFound"],
  ["PUSH_NOTIFICATION_NOT_SUPPORTED", "unsupported"],
  ["UNSUPPORTED_OPERATION", "unsupported"],
  ["EXTENDED_AGENT_CARD_NOT_CONFIGURED", "unsupported"],
  ["EXTENSION_SUPPORT_REQUIRED", "extensionRequired"],
  ["VERSION_NOT_SUPPORTED", "versionRefused"],
]);

const BY_CODE = new Map<number | undefined, ReplyKind>([
  [-32001, "taskNotFound"],
  [-32003, "unsupported"],
  [-32004, "unsupported"],
  [-32007, "unsupported"],
  [-32008, "extensionRequired"],
  [-32009, "versionRefused"],
  [-32600, "invalidRequest"],
  [-32601, "noSuchMethod"],
]);

const BY_GRPC_STATUS = new Map<number | undefined, ReplyKind>([
  [0, "success"],
  [5, "taskNotFound"],
  [9, "unsupported"],
  [12, "noSuchMethod"],
]);

/** For the SDKs that send an A2A error as an internal one. A pattern needs an A2A subject, unlike "GET is not supported". */
const BY_TEXT: [RegExp, ReplyKind][] = [
  [/(?<![\w-])task(?![\w-]).{0,80}not found|task[-_]?not[-_]?found|no such task/i, "taskNotFound"],
  [
    /\b(?:stream|push|extended|card|operation).{0,60}not (?:supported|configured(?! for (?:\w+ )?task))/i,
    "unsupported",
  ],
  [/not (?:support|have) (?:an? )?(?:stream|push|authenticated|extended)|unsupported ?operation/i, "unsupported"],
];

/** Handwritten servers often use -32001 for a missing login, as JSON-RPC leaves that range to them. */
const ABOUT_LOGIN = /authori[sz]|authenticat|forbidden|denied|permi|credential|api.?key|token|\b(?:log|sign).?in\b/i;
/** A 404 that speaks of these comes from a handler, and not from a router. */
const ABOUT_TASK = /(?<![\w-])task(?![\w-])|config\w* (?:\S+ )?not found|\bno (?:such |push |notification )*config/i;
const LONGEST_TEXT = 1000;

/** A router's 404 repeats the path, whose words would pass for the error's. */
const withoutPaths = (text = ""): string =>
  text
    .slice(0, LONGEST_TEXT)
    .split(/\s+/)
    .filter((word) => !word.includes("/"))
    .join(" ");

function refusalIn({ status, grpcStatus, code }: RawReply): ReplyKind | undefined {
  // -31401 and -31403 are the Go SDK's.
  if (status === 401 || grpcStatus === 16 || code === -31401) return "unauthenticated";
  return status === 403 || grpcStatus === 7 || code === -31403 ? "forbidden" : undefined;
}

function kindByStatus({ status = 0, code, result }: RawReply, text: string): ReplyKind {
  if (code !== undefined) return "otherError";
  if (status === 404 && ABOUT_TASK.test(text)) return "taskNotFound";
  if (status === 404 || status === 405) return "noRoute";
  if (status === 501) return "noSuchMethod";
  return result === undefined ? "otherError" : "success";
}

/** Goes by the reason, then the code, then the text, and last by the status, which the SDKs most often get wrong. */
function kindOf(raw: RawReply): Pick<ProbeReply, "kind" | "hasWrongCode"> {
  const { reason, code, grpcStatus, status, location } = raw;
  const text = withoutPaths(raw.text);
  const byText = BY_TEXT.find(([pattern]) => pattern.test(text))?.[1];
  if (location !== undefined) return { kind: "redirect" };
  if (status === 429) return { kind: "otherError" };
  const named = refusalIn(raw) ?? BY_REASON.get(reason);
  if (named) return { kind: named };
  const byCode = BY_CODE.get(code);
  if (byCode) return { kind: !byText && byCode === "taskNotFound" && ABOUT_LOGIN.test(text) ? "forbidden" : byCode };
  if (byText) return { kind: byText, hasWrongCode: byText === "taskNotFound" && status !== 404 && grpcStatus !== 5 };
  return { kind: BY_GRPC_STATUS.get(grpcStatus) ?? kindByStatus(raw, text) };
}

/** What a gateway answers when the agent behind it is down, whatever the body. */
const GATEWAY_STATUSES = [502, 503, 504];
/** `DEADLINE_EXCEEDED` and `UNAVAILABLE`. */
const GATEWAY_GRPC_STATUSES = [4, 14];
const A2A_ERRORS: ReplyKind[] = ["taskNotFound", "unsupported", "versionRefused", "extensionRequired"];

function isFromAgent({ status = 0, grpcStatus, code, result, isJsonRpc }: RawReply, kind: ReplyKind): boolean {
  if (A2A_ERRORS.includes(kind)) return true;
  if (grpcStatus !== undefined) return !GATEWAY_GRPC_STATUSES.includes(grpcStatus);
  const isTask = isObject(result) && typeof result.id === "string";
  return !GATEWAY_STATUSES.includes(status) && (code !== undefined || isJsonRpc === true || isTask);
}

function summaryOf({ status, grpcStatus, code }: RawReply): string {
  if (grpcStatus !== undefined) return `gRPC status ${grpcStatus}`;
  if (code === undefined) return `HTTP ${status ?? 0}`;
  return status === 200 ? `JSON-RPC error ${code}` : `HTTP ${status ?? 0} with error ${code}`;
}

/** Other names, such as `ApiKey`, are a framework's own, and say nothing about the scheme in a card. */
const STANDARD_SCHEMES = ["Basic", "Bearer", "Digest", "DPoP", "Negotiate"];

/** `Bearer realm="a, b", Basic` names Bearer and Basic. With a name that is not standard, nothing is known. */
function challengesIn(header = ""): string[] {
  const parts = header.replace(/"(?:[^"\\]|\\.)*"/g, "").split(",");
  const names = parts.flatMap((part) => /^([\w-]+)(?:$| +[^ =])/.exec(part.trim())?.[1]?.toLowerCase() ?? []);
  const standard = STANDARD_SCHEMES.filter((scheme) => names.includes(scheme.toLowerCase()));
  return standard.length === new Set(names).size ? standard : [];
}

export function readReply(raw: RawReply): Reply {
  const { status, reason, result, location, wwwAuthenticate } = raw;
  const { kind, hasWrongCode } = kindOf(raw);
  return {
    kind,
    hasWrongCode,
    isFromAgent: isFromAgent(raw, kind),
    mayLeadToLogin: status === 302 || status === 303,
    summary: summaryOf(raw),
    challenges: challengesIn(wwwAuthenticate),
    hasReason: reason !== undefined,
    location,
    result,
  };
}
