import { groupBy } from "../util/group-by.ts";
import type { ComparisonContext, Difference } from "./context.ts";
import { describeOffer, keyOf, type Offer, type Offers } from "./offers.ts";

function overtaking(old: Offer | undefined, current: Offer | undefined): Difference | undefined {
  if (!old || !current || old === current) return undefined;
  return {
    id: "preferred-interface-changed",
    message: "{{current}} now comes before {{old}}. Clients that can use both will switch.",
    data: { old: describeOffer(old), current: describeOffer(current) },
    at: current.source.node,
  };
}

/** A client takes the first interface that it can speak, so the first of each protocol counts. */
function overtakingWithinProtocol(survivors: Offer[], current: Offer[]): Difference | undefined {
  const byProtocol = (offers: Offer[]) => groupBy(offers, ({ protocol }) => protocol);
  const rivals = byProtocol(current);
  return [...byProtocol(survivors)]
    .map(([protocol, [wasFirst]]) => overtaking(wasFirst, rivals.get(protocol)?.[0]))
    .find((difference) => difference !== undefined);
}

const leadAlike = (a: Offer, b: Offer): boolean => a.address === b.address && a.source.binding === b.source.binding;

/** Whether the top-level `url` now names another interface. An endpoint that moved or went is reported as such. */
function redirection(
  { main: old, listed: wereListed }: Offers,
  { main: current, listed }: Offers,
): Difference | undefined {
  if (!old || !current || leadAlike(old, current)) return undefined;
  const isOld = (offer: Offer) => keyOf(offer) === keyOf(old);
  const isStillOffered = listed.some(wereListed.some(isOld) ? isOld : (offer) => leadAlike(old, offer));
  if (!isStillOffered) return undefined;
  return {
    id: "preferred-interface-changed",
    message: "v0.3 clients are now sent to {{current}}, and no longer to {{old}}.",
    data: { old: describeOffer(old), current: describeOffer(current) },
    at: current.url,
  };
}

function reordering(survivors: Offer[], current: Offer[]): Difference | undefined {
  const surviving = new Set(survivors);
  const moved = current.filter((offer) => surviving.has(offer)).find((offer, index) => offer !== survivors[index]);
  if (!moved) return undefined;
  const message = "{{moved}} moved up among the interfaces.";
  return { id: "interfaces-reordered", message, data: { moved: describeOffer(moved) }, at: moved.source.node };
}

/** Reports the gravest effect of a new order. `successors` gives the interface that each old one became. */
export function comparePreference(
  { report }: ComparisonContext,
  old: Offers,
  current: Offers,
  successors: ReadonlyMap<Offer | undefined, Offer>,
): void {
  const survivors = old.listed.flatMap((offer) => successors.get(offer) ?? []);
  const difference =
    overtaking(successors.get(old.listed[0]), current.listed[0]) ??
    overtakingWithinProtocol(survivors, current.listed) ??
    redirection(old, current) ??
    reordering(survivors, current.listed);
  if (difference) report(difference);
}
