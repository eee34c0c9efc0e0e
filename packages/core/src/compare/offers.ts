import type { Located } from "../json/located.ts";
import { EndpointIndex, type Endpoint } from "../model/endpoint-index.ts";
import { isBlank } from "../model/entity.ts";
import { versionFieldOf, type AgentInterface } from "../model/interfaces.ts";
import { MAJOR_MINOR, majorMinor, UNDECLARED_VERSION } from "../spec/versions.ts";
import type { Side } from "./context.ts";
import { normalUrl, textOf } from "./values.ts";

/** One way to call the agent, whichever layout declares it. */
export interface Offer {
  source: AgentInterface;
  url: Located<string>;
  /** The URL in a form to compare. */
  address: string;
  /** What a client must speak, such as `JSONRPC 1.0`. */
  protocol: string;
  /** False if the binding or the version is missing or unreadable, so that no conforming client can choose it. */
  isUsable: boolean;
}

export interface Offers {
  /** In order of preference, each once. */
  listed: Offer[];
  /** What v0.3 clients read: the top-level `url` and `additionalInterfaces`, even where they repeat an interface. */
  old: Offer[];
  /** The top-level `url`. */
  main: Offer | undefined;
}

/** Every interface may inherit the top-level version, so a long one must not be copied into each. */
const LONGEST_VERSION = 32;

export const keyOf = ({ protocol, address, source }: Offer): string =>
  JSON.stringify([protocol, address, source.tenant]);

export const describeOffer = ({ protocol, url }: Offer): string => `${protocol} at "${url.value}"`;

function protocolVersionIn(field: Located | undefined, side: Side): string | undefined {
  const written = textOf(field, side);
  return written && (majorMinor(written) ?? (written.length > LONGEST_VERSION ? "(unreadable version)" : written));
}

function toOffer(source: AgentInterface, version = "(no version)"): Offer[] {
  const { url, binding } = source;
  if (!url || isBlank(url)) return [];
  const protocol = `${binding ?? "(no binding)"} ${version}`;
  const isUsable = binding !== undefined && MAJOR_MINOR.test(version);
  return [{ source, url, address: normalUrl(url.value), protocol, isUsable }];
}

/** Reads `supportedInterfaces`, followed by each old endpoint that repeats none of them. */
export function readOffers(side: Side): Offers {
  const versionOf = ({ entity }: AgentInterface) => protocolVersionIn(versionFieldOf(side.root, entity), side);
  const current = side.interfaces.flatMap((source) => toOffer(source, versionOf(source)));
  const old = side.oldInterfaces.flatMap((source) => toOffer(source, versionOf(source) ?? UNDECLARED_VERSION));

  const endpointOf = ({ url, source }: Offer): Endpoint => ({
    url: url.value,
    binding: source.declaredBinding && source.binding,
    version: versionOf(source),
  });
  const index = new EndpointIndex(current.map(endpointOf));

  const listed = new Map<string, Offer>();
  for (const offer of [...current, ...old.filter((offer) => !index.isRepeatedBy(endpointOf(offer)))]) {
    if (!listed.has(keyOf(offer))) listed.set(keyOf(offer), offer);
  }
  return { listed: [...listed.values()], old, main: old.find(({ source }) => !source.entity) };
}
