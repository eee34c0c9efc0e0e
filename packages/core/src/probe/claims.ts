import type { Unknowns } from "../contract/front-end.ts";
import { endpointKey, type ProbeEndpoint, type ProbedCapability } from "../contract/probe.ts";
import type { Located } from "../json/located.ts";
import { extendedCardFlagOf, type Card } from "../model/card.ts";
import type { AgentInterface } from "../model/interfaces.ts";
import { coreBinding } from "../spec/bindings.ts";
import { UNDECLARED_VERSION } from "../spec/versions.ts";
import { areKnown, isUnsettled } from "./unknowns.ts";

/** An interface as the card declares it. Where code leaves it to run time, only its `node` is known. */
export type Declaration = Pick<AgentInterface, "node"> & Partial<AgentInterface>;

/** An interface of a card, with its endpoint or the reason why it cannot be asked. */
export type DeclaredInterface = { declared: Declaration } & ({ endpoint: ProbeEndpoint } | { notProbed: string });

/** The methods that a probe calls are the same in 0.2 and 0.3. */
const KNOWN_VERSION = /^(?:0\.[23]|1\.\d+)$/;
const UNKNOWN = "its URL, binding, version or tenant is unknown until run time. Probe the served card";

function readEndpoint(declared: AgentInterface, hasValidUrl: boolean, isOldLayout: boolean): DeclaredInterface {
  const { url, declaredVersion, tenant } = declared;
  const binding = coreBinding(declared.binding ?? "");
  const version = isOldLayout && !declaredVersion ? UNDECLARED_VERSION : declared.version;
  if (!binding) return { declared, notProbed: "the probe speaks only JSONRPC, HTTP+JSON and GRPC" };
  if (!url || !hasValidUrl) return { declared, notProbed: "it has no URL that can be called" };
  if (version === undefined || !KNOWN_VERSION.test(version)) {
    return { declared, notProbed: "the probe speaks only the A2A versions 0.2, 0.3 and 1.x" };
  }
  return { declared, endpoint: { url: url.value, binding, version, tenant: version.startsWith("0.") ? "" : tenant } };
}

/** Whether code leaves a part of an interface to run time. The top-level `url` has its other parts in the card itself. */
function isPartlyUnknown({ entity }: AgentInterface, { root }: Card, unknowns: Unknowns): boolean {
  const holder = entity ?? root;
  const own = entity
    ? ["url", "protocolBinding", "transport", "protocolVersion", "tenant"]
    : ["url", "preferredTransport"];
  const parts = own.map((name) => holder.member(name));
  if (entity?.kind !== "interface") parts.push(root.member("protocolVersion"));
  return unknowns.isOpen(holder.node) || parts.some((part) => part && unknowns.expressionAt(part) !== undefined);
}

/** Placeholders, to be reported as not probed: each list or entry left to run time, or the card if it has no interface. */
function unreadInterfaces(
  { root, interfaces, oldInterfaces }: Card,
  unknowns: Unknowns | undefined,
): DeclaredInterface[] {
  const read = new Set([...interfaces, ...oldInterfaces].map(({ node }) => node.pointer));
  const lists = [root.field("supportedInterfaces"), root.field("additionalInterfaces")].flatMap((list) => list ?? []);
  const places = [...(read.size + lists.length === 0 ? [root.node] : lists), ...lists.flatMap((list) => list.elements)];
  const unknown = places.filter((node) => isUnsettled(node, unknowns) && !read.has(node.pointer));
  if (unknown.length + read.size > 0) return unknown.map((node) => ({ declared: { node }, notProbed: UNKNOWN }));
  return [{ declared: { node: lists[0] ?? root.node }, notProbed: "the card lists no interface" }];
}

/** The card's interfaces in either layout, each endpoint once. */
export function declaredInterfaces(card: Card, unknowns: Unknowns | undefined): DeclaredInterface[] {
  const { interfaces, oldInterfaces, urls } = card;
  const validUrls = new Set(urls.filter(({ address }) => address).map(({ node }) => node));
  const read =
    (isOldLayout: boolean) =>
    (declared: AgentInterface): DeclaredInterface =>
      unknowns && isPartlyUnknown(declared, card, unknowns)
        ? { declared, notProbed: UNKNOWN }
        : readEndpoint(declared, declared.url !== undefined && validUrls.has(declared.url), isOldLayout);
  // A top-level `url` without a version adds nothing where `supportedInterfaces` has the same URL.
  const listedUrls = new Set(interfaces.map(({ url }) => url?.value));
  const old = oldInterfaces.filter(({ url, declaredVersion }) => declaredVersion ?? !listedUrls.has(url?.value));

  const seen = new Set<string>();
  return [...interfaces.map(read(false)), ...old.map(read(true)), ...unreadInterfaces(card, unknowns)].filter((one) => {
    if (!("endpoint" in one)) return true;
    const key = endpointKey(one.endpoint);
    return !seen.has(key) && seen.add(key);
  });
}

/** Whether the card is known to leave push notifications off. */
export function disclaimsPush({ root, capabilities }: Card, unknowns: Unknowns | undefined): boolean {
  if (!capabilities) return !root.field("capabilities") && areKnown(root, ["capabilities"], unknowns);
  const flag = capabilities.field("pushNotifications");
  return !flag?.value && areKnown(capabilities, ["pushNotifications"], unknowns);
}

/** The capabilities that the card turns on, each with its flag. */
export function claimedCapabilities(card: Card, { version }: ProbeEndpoint): [ProbedCapability, Located<boolean>][] {
  const flags: [ProbedCapability, Located<boolean> | undefined][] = [
    ["streaming", card.capabilities?.flag("streaming")],
    ["pushNotifications", card.capabilities?.flag("pushNotifications")],
    // In 0.2 the extended card has an address of its own, and no method.
    ["extendedAgentCard", version === "0.2" ? undefined : extendedCardFlagOf(card)],
  ];
  return flags.flatMap(([name, flag]) => (flag?.value ? [[name, flag]] : []));
}
