// What is certain of an address that code puts together, such as `f"http://0.0.0.0:{port}/"`.
import type { Range } from "../json/range.ts";
import { hasUnknown, UNKNOWN } from "../text/partly-known.ts";
import { parseAddress, type Address } from "./address.ts";

export interface PartialAddress {
  /** None where the written parts cannot be an address, whatever the others hold. */
  address: Address | undefined;
  /** Where the components stand in the text. */
  ranges: Partial<Record<"scheme" | "host" | "port" | "path", Range>>;
}

const COMPONENTS =
  /^(?:(?<scheme>[^:/?#]*):\/\/)?(?:[^/?#]*@)?(?<host>\[[^\]/]*\]|[^:/?#]*)(?::(?<port>[^/?#]*))?(?<path>[^?#]*)/d;
/** With no scheme, `tides.dev:…` and `localhost:…` start with a host. `urn:…` and `https:…` do not. */
const PLAINLY_A_HOST = /^$|^localhost$|^\[|\./i;
const ANY_HOST = "host.invalid";

/** `…-eu.harbour.dev` is some host under `harbour.dev`. One that ends in an unknown part may go on in any way. */
function domainOf(host: string): string | undefined {
  const [, ...labels] = host.slice(host.lastIndexOf(UNKNOWN)).split(".");
  return labels.length > 1 && /^[a-z]+$/i.test(labels.at(-1) ?? "") ? labels.join(".") : undefined;
}

/** Gives `UNKNOWN` for a scheme, a host or a port that is not certain. In a path it stays where it stands. */
export function parsePartialAddress(text: string): PartialAddress {
  const match = COMPONENTS.exec(text);
  const { scheme, host = "", port, path = "" } = match?.groups ?? {};
  const ranges = match?.indices?.groups ?? {};
  // `…/a2a` may start with any scheme, host and path.
  if (scheme === undefined && (hasUnknown(host) || !PLAINLY_A_HOST.test(host))) {
    return { address: { scheme: UNKNOWN, host: UNKNOWN, port: UNKNOWN, path: UNKNOWN + path }, ranges };
  }
  // gRPC's `dns:///…` has its host where a URL has its path.
  if (scheme === "dns") return { address: { scheme, host: UNKNOWN, port: UNKNOWN, path: UNKNOWN }, ranges };

  // The parser judges the written components, with a harmless value for each of the others.
  const domain = hasUnknown(host) ? domainOf(host) : undefined;
  const isPortKnown = port === undefined ? !host.endsWith(UNKNOWN) : !hasUnknown(port);
  const isSchemeKnown = scheme === undefined || !hasUnknown(scheme);
  const parsed = parseAddress(
    [
      scheme === undefined ? "" : `${isSchemeKnown ? scheme : "https"}://`,
      hasUnknown(host) ? (domain ?? ANY_HOST) : host,
      port === undefined ? "" : `:${isPortKnown ? port : "1"}`,
      text.slice(ranges.path?.[0]),
    ].join(""),
  );
  if (!parsed) return { address: undefined, ranges };
  const address = {
    scheme: isSchemeKnown ? parsed.scheme : UNKNOWN,
    host: hasUnknown(host) ? (domain === undefined ? UNKNOWN : `${UNKNOWN}.${parsed.host}`) : parsed.host,
    port: isPortKnown ? parsed.port : UNKNOWN,
    // An unknown part at the end of the authority may bring the start of the path.
    path: (isPortKnown ? "" : UNKNOWN) + path,
  };
  return { address, ranges };
}
