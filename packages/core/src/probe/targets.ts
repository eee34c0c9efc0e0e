import type { AnalysedCard } from "../contract/analysis.ts";
import { endpointKey, type ProbeEndpoint, type ProbedCapability } from "../contract/probe.ts";
import type { JsonObject } from "../json/value.ts";
import { claimedCapabilities, declaredInterfaces, disclaimsPush } from "./claims.ts";
import { isUnsettled } from "./unknowns.ts";

/** What a host is to ask one endpoint. */
export interface ProbeTarget {
  endpoint: ProbeEndpoint;
  capabilities: Set<ProbedCapability>;
  /** Whether a card leaves push notifications off, so that a server which has them is worth a warning. */
  disclaimsPush: boolean;
  /** The URIs of the required extensions, without which some servers refuse even to read. */
  extensions: Set<string>;
  /** The cards that name the endpoint. */
  cards: JsonObject[];
}

/** The endpoints of one file's cards, in their order. */
export function probeTargetsOf(cards: readonly AnalysedCard[]): ProbeTarget[] {
  const targets = new Map<string, ProbeTarget>();
  for (const { card, source } of cards) {
    if (!card) continue;
    const required = card.extensions.filter((extension) => extension.flag("required")?.value);
    const uris = required.flatMap((extension) => extension.text("uri") ?? []);
    const extensions = new Set(uris.filter((uri) => !isUnsettled(uri, source.unknowns)).map(({ value }) => value));
    for (const one of declaredInterfaces(card, source.unknowns)) {
      if (!("endpoint" in one)) continue;
      const { endpoint } = one;
      const known = targets.get(endpointKey(endpoint));
      const claimed = claimedCapabilities(card, endpoint).map(([name]) => name);
      targets.set(endpointKey(endpoint), {
        endpoint,
        capabilities: new Set([...(known?.capabilities ?? []), ...claimed]),
        disclaimsPush: known?.disclaimsPush === true || disclaimsPush(card, source.unknowns),
        extensions: known ? new Set([...known.extensions, ...extensions]) : extensions,
        cards: [...(known?.cards ?? []), card.root.node.value],
      });
    }
  }
  return [...targets.values()];
}
