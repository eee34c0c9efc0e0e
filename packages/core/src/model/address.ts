import { UNKNOWN } from "../text/partly-known.ts";

/** An absolute URL, or a `host:port` pair as gRPC takes it. From `parsePartialAddress`, any field may hold `UNKNOWN`. */
export interface Address {
  /** In lower case, without the colon. None for `host:port`. */
  scheme: string | undefined;
  /** Normalised as a browser does it, an IPv6 address in brackets. Empty for a URL such as `urn:` or `data:`. */
  host: string;
  /** As written, even if it is the default. */
  port: string | undefined;
  /** Empty or `/` where there is none. */
  path: string;
}

const SCHEME = /^([a-z][a-z0-9+.-]*):(?!\d+(?:[/?#]|$))/i;
const AUTHORITY_AND_REST = /^[^/?#]*/;
const NEEDS_HOST = new Set(["http", "https", "ws", "wss", "grpc", "grpcs"]);
/** The usual address, in which `URL` would have nothing to normalise or refuse. */
const PLAIN =
  /^(?:(https):\/\/)?((?:[a-z\d]{1,63}[.-]){1,16}[a-z]{2,63})(?::(\d{1,4}))?((?:\/\w[\w.-]{0,99}){0,16}\/?)$/;

/** Every scheme's host is read as an http host, which also normalises the many spellings of an IP address. */
function readAuthority(scheme: string | undefined, rest: string): Address | undefined {
  const authority = AUTHORITY_AND_REST.exec(rest)?.[0] ?? "";
  // Dots alone start a relative path, though `URL` takes them for a host.
  const url = /^\.*$/.test(authority) ? null : URL.parse(`http://${rest}`);
  return url ? { scheme, host: url.hostname, port: /:(\d{1,5})$/.exec(authority)?.[1], path: url.pathname } : undefined;
}

/** Stricter than `new URL`, which repairs white space, backslashes and missing slashes that other clients refuse. */
export function parseAddress(text: string): Address | undefined {
  const plain = PLAIN.exec(text);
  if (plain?.[2]) return { scheme: plain[1], host: plain[2], port: plain[3], path: `/${plain[4]?.slice(1) ?? ""}` };
  const scheme = SCHEME.exec(text)?.[1]?.toLowerCase();
  if (scheme !== "data" && /[\s\\]/.test(text)) return undefined;
  if (scheme === undefined) return readAuthority(undefined, text);

  const rest = text.slice(scheme.length + 1);
  // gRPC's name syntax is dns:[//resolver/]host:port.
  if (scheme === "dns") return readAuthority(scheme, rest.replace(/^\/\/[^/]*\//, ""));
  const located = rest.startsWith("//") ? readAuthority(scheme, rest.slice(2)) : undefined;
  if (located || NEEDS_HOST.has(scheme)) return located;
  return rest !== "" && URL.canParse(text) ? { scheme, host: "", port: undefined, path: rest } : undefined;
}

export const isUri = (text: string): boolean => parseAddress(text)?.scheme !== undefined;
export const isHttp = ({ scheme }: Address): boolean => scheme === "http" || scheme === "https";
export const mayBeHttp = (address: Address): boolean => isHttp(address) || address.scheme === UNKNOWN;
