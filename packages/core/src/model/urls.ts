import type { Located } from "../json/located.ts";
import { coreBinding } from "../spec/bindings.ts";
import { placeholderInUrl } from "../text/placeholder.ts";
import { mayBeHttp, parseAddress, type Address } from "./address.ts";
import { isBlank, type Entity } from "./entity.ts";
import type { AgentInterface } from "./interfaces.ts";
import { parsePartialAddress, type PartialAddress } from "./partial-address.ts";
import { definitionsOf, type Scheme } from "./schemes.ts";

export type UrlFault =
  "placeholder" | "empty" | "notAbsolute" | "malformed" | "twoSchemes" | "notHttp" | "listenAddress" | "operation";

/** The text of a string of which only some parts are known, with `UNKNOWN` for the others. None for any other value. */
export type PartlyKnownText = (at: Located) => string | undefined;

/**
 * A field that holds an address. It has an `address` or a `fault`, never both. Of a partly known URL, each states only
 * what holds whatever the unknown parts are.
 */
export interface UrlField {
  node: Located<string>;
  /** The value, or its partly known text. */
  text: string;
  /** Set for a partly known URL. */
  ranges?: PartialAddress["ranges"];
  use: "interface" | "authentication" | "link";
  /** For an interface. */
  binding?: string;
  address?: Address;
  fault?: UrlFault;
}

const LISTEN_ADDRESSES = new Set(["0.0.0.0", "[::]"]);
const STARTS_WITH_SCHEME = /^\s*[^\s:/]+:\/\//;
const TWO_SCHEMES = /^(?:\w+:\/\/){2}/;
const OPERATION_PATH = /\/(?:message:(?:send|stream)|tasks\/[^/]+:(?:cancel|subscribe))\/?$/;

function findEndpointFault(address: Address, binding: string | undefined): UrlFault | undefined {
  const core = binding === undefined ? undefined : coreBinding(binding);
  const usesHttp = core === "JSONRPC" || core === "HTTP+JSON";
  if (address.scheme === undefined && core !== "GRPC" && (usesHttp || address.port === undefined)) return "notAbsolute";
  if (usesHttp && !mayBeHttp(address)) return "notHttp";
  if (LISTEN_ADDRESSES.has(address.host)) return "listenAddress";
  return usesHttp && OPERATION_PATH.test(address.path) ? "operation" : undefined;
}

function readUrl(
  node: Located<string>,
  partlyKnown: string | undefined,
  use: UrlField["use"],
  binding?: string,
): UrlField {
  const text = partlyKnown ?? node.value;
  const partial = partlyKnown === undefined ? undefined : parsePartialAddress(text);
  const ranges = partial?.ranges;
  const withFault = (fault: UrlFault): UrlField => ({ node, text, ranges, use, binding, fault });
  if (isBlank(node)) return withFault("empty");
  if (placeholderInUrl(text) !== undefined) return withFault("placeholder");
  if (use === "interface" && TWO_SCHEMES.test(text)) return withFault("twoSchemes");
  const address = partial ? partial.address : parseAddress(text);
  if (!address) return withFault(STARTS_WITH_SCHEME.test(text) ? "malformed" : "notAbsolute");
  if (use !== "interface" && address.scheme === undefined) return withFault("notAbsolute");
  const fault = use === "interface" ? findEndpointFault(address, binding) : undefined;
  return fault ? withFault(fault) : { node, text, ranges, use, binding, address };
}

/** Every address of a card: its interfaces', then those that the field table types as URLs, unless they are blank. */
export function readUrls(
  interfaces: AgentInterface[],
  schemes: Scheme[],
  linking: (Entity | undefined)[],
  partlyKnownAt?: PartlyKnownText,
): UrlField[] {
  const urls: UrlField[] = [];
  const addFields = (entity: Entity | undefined, use: UrlField["use"]) => {
    entity?.vocabulary.urls.forEach((name) => {
      const node = entity.member(name);
      if (node?.isString() && !isBlank(node)) urls.push(readUrl(node, partlyKnownAt?.(node), use));
    });
  };
  for (const { url, binding } of interfaces)
    if (url) urls.push(readUrl(url, partlyKnownAt?.(url), "interface", binding));
  for (const scheme of schemes) {
    for (const { body, flows } of definitionsOf(scheme)) {
      addFields(body, "authentication");
      for (const flow of flows) addFields(flow.body, "authentication");
    }
  }
  for (const entity of linking) addFields(entity, "link");
  return urls;
}
