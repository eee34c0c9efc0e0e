import { STATUS_CODES } from "node:http";
import { UserError } from "@agent-card-lint/core";
import { describeSystemError } from "@agent-card-lint/core/node";
import { showUrl } from "./urls.ts";

export const cannotFetch = (url: URL, reason: string): UserError =>
  new UserError(`Cannot fetch ${showUrl(url)}: ${reason}.`);

/** The server's own wording of a status is untrusted, and is not used. */
export const describeStatus = (status: number): string => `${status} ${STATUS_CODES[status] ?? ""}`.trim();

const REASONS: Record<string, string | undefined> = {
  ENOTFOUND: "the host name is not known",
  EAI_AGAIN: "the host name could not be looked up",
  ECONNREFUSED: "the connection was refused",
  UND_ERR_SOCKET: "the server closed the connection before it had answered in full",
  ERR_SSL_WRONG_VERSION_NUMBER: "TLS failed, because the port does not speak it. Try http://",
  ERR_TLS_CERT_ALTNAME_INVALID: "TLS failed, because the certificate is for another host",
  CERT_HAS_EXPIRED: "TLS failed, because the certificate has expired",
};

/** `fetch` and `node:http2` each wrap a failure of the network in an error of their own. */
const causeOf = (error: Error): Error => (error.cause instanceof Error ? error.cause : error);

export function codeOf(error: Error): string {
  const cause = causeOf(error);
  // Node 24 gives a parser's error no code.
  if (cause.name === "HTTPParserError") return "HPE_INVALID";
  return "code" in cause ? String(cause.code) : "";
}

export const isCertificateError = (error: Error): boolean => /CERT|^UNABLE_TO_/.test(codeOf(error));

/** What a request threw, in plain words. */
export function describeNetworkError(error: Error): string {
  const cause = causeOf(error);
  const code = codeOf(error);
  const known = REASONS[code];
  if (known) return known;
  if (/^ERR_(?:SSL|TLS)_/.test(code)) return `the TLS handshake failed (${code})`;
  if (isCertificateError(error)) {
    return `TLS failed, because the certificate is not trusted (${code}). Name a private authority in NODE_EXTRA_CA_CERTS`;
  }
  if (/^Z_|^ERR__?ERROR_/.test(code)) return "the body is not compressed as its Content-Encoding says";
  if (cause.message === "bad port") return "the Fetch standard bars this port, so JavaScript clients cannot reach it";
  return "syscall" in cause ? describeSystemError(cause) : cause.message || code;
}
