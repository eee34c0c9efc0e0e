import type { Located } from "../json/located.ts";
import { isV1 } from "../model/interfaces.ts";
import { listed } from "../text/words.ts";
import { groupBy } from "../util/group-by.ts";
import type { ChangeLevel } from "./change-kinds.ts";
import { siteOf, type ComparisonContext, type Side } from "./context.ts";
import { compareDetails, fieldsBesides } from "./details.ts";
import { describeOffer, keyOf, readOffers, type Offer, type Offers } from "./offers.ts";
import { pairUp } from "./pair-up.ts";
import { comparePreference } from "./preference.ts";

function interfaceListOf({ root }: Side): Located {
  return root.field("supportedInterfaces") ?? root.field("additionalInterfaces") ?? root.field("url") ?? root.node;
}

const endpointOf = ({ protocol, address }: Offer): string => `${protocol} ${address}`;

const describeTenant = ({ source: { tenant } }: Offer): string => (tenant === "" ? "none" : `"${tenant}"`);

function compareOffer(context: ComparisonContext, old: Offer, current: Offer): void {
  const { report } = context;
  const { protocol, source } = current;
  if (old.source.entity && source.entity) {
    const details = fieldsBesides("interface", ["url", "protocolBinding", "protocolVersion", "tenant"]);
    compareDetails(context, describeOffer(current), [old.source.entity, source.entity], details);
  }
  if (old.address !== current.address) {
    report({
      id: "url-changed",
      message: `{{protocol}} moved from "{{old}}" to "{{current}}". Clients that keep the old URL fail once it stops answering.`,
      data: { protocol, old: old.url.value, current: current.url.value },
      at: current.url,
    });
  }
  if (old.source.tenant !== source.tenant) {
    report({
      id: "tenant-changed",
      message: `The tenant of {{protocol}} changed from {{old}} to {{current}}. Clients that keep the old card will name the wrong one.`,
      data: { protocol, old: describeTenant(old), current: describeTenant(current) },
      ...siteOf(old.source.entity?.field("tenant"), source.entity?.field("tenant"), source.node),
    });
  }
}

function reportRemovals({ after, report }: ComparisonContext, removed: Offer[], { listed: offers, old }: Offers): void {
  const kept = new Set(old.map(keyOf));
  const endpoints = new Set(offers.map(endpointOf));
  const protocols = new Set([...offers, ...old].map(({ protocol }) => protocol));
  const others =
    protocols.size > 0 ? `must switch to ${listed([...protocols], "or")}` : "have no way to call the agent";
  const near = interfaceListOf(after);
  const gone = removed.filter((offer) => !kept.has(keyOf(offer)));
  for (const [protocol, group] of groupBy(gone, (offer) => offer.protocol)) {
    const isOffered = protocols.has(protocol);
    for (const offer of isOffered ? group : group.slice(0, 1)) {
      const { url, source, isUsable } = offer;
      const data = { protocol, url: url.value, others, tenant: describeTenant(offer) };
      const common = { data, at: source.node, near };
      if (isUsable && !isOffered) {
        const message = "{{protocol}} is no longer offered. Clients that speak it {{others}}.";
        report({ id: "interface-removed", message, ...common });
      } else if (endpoints.has(endpointOf(offer))) {
        const message = `{{protocol}} at "{{url}}" lost a tenant: {{tenant}}. Clients that keep the old card will name the wrong one.`;
        report({ id: "tenant-changed", message, ...common });
      } else {
        const message = `{{protocol}} is no longer served at "{{url}}". Clients that keep this URL fail once it stops answering.`;
        report({ id: "url-changed", message, ...common });
      }
    }
  }
}

/** Dropping an old endpoint breaks 0.x clients. One that declares no version has that of the interfaces at its URL. */
function levelOfDropping({ source, address }: Offer, { listed: offers }: Offers): ChangeLevel {
  const meant = source.declaredVersion
    ? [source]
    : offers.filter((offer) => offer.address === address).map((offer) => offer.source);
  return meant.every(isV1) ? "risky" : "breaking";
}

function compareTopLevelUrl({ after, report }: ComparisonContext, old: Offers, current: Offers): void {
  if (old.main && !current.main) {
    report({
      id: "top-level-url-removed",
      level: levelOfDropping(old.main, old),
      message: `The top-level "url" is gone, and v0.3 clients read no other. If you have such clients, keep it and set the target to "dual".`,
      at: old.main.url,
      near: interfaceListOf(after),
    });
  } else if (!old.main && current.main && !current.listed.includes(current.main)) {
    // A `url` that repeats no interface is in `listed`, and was already reported as added.
    report({ id: "interface-added", message: `A top-level "url" was added for v0.3 clients.`, at: current.main.url });
  }
}

/** A dual card may keep an interface, and yet stop telling v0.3 clients of it. */
function compareAdditionalInterfaces(
  { report }: ComparisonContext,
  before: Offers,
  { main, old, listed: offers }: Offers,
): void {
  if (!main) return;
  const [offered, told] = [new Set(offers.map(keyOf)), new Set(old.map(({ protocol }) => protocol))];
  for (const offer of before.old) {
    if (!offer.source.entity || !offered.has(keyOf(offer)) || told.has(offer.protocol)) continue;
    report({
      id: "top-level-url-removed",
      level: levelOfDropping(offer, before),
      message: `{{offer}} is gone from "additionalInterfaces", so v0.3 clients will no longer find it.`,
      data: { offer: describeOffer(offer) },
      at: offer.source.node,
      near: main.url,
    });
  }
}

export function compareInterfaces(context: ComparisonContext): void {
  const [old, current] = [readOffers(context.before), readOffers(context.after)];
  const { pairs, removed, added } = pairUp(old.listed, current.listed, keyOf, endpointOf, ({ protocol }) => protocol);
  for (const pair of pairs) compareOffer(context, ...pair);

  // An unusable interface whose URL is still there has been fixed, which breaks nobody.
  const addresses = new Set(current.listed.map(({ address }) => address));
  const lost = removed.filter(({ isUsable, address }) => isUsable || !addresses.has(address));
  reportRemovals(context, lost, current);
  for (const offer of added) {
    const data = { offer: describeOffer(offer) };
    context.report({ id: "interface-added", message: "{{offer}} was added.", data, at: offer.source.node });
  }
  comparePreference(context, old, current, new Map(pairs));
  compareTopLevelUrl(context, old, current);
  compareAdditionalInterfaces(context, old, current);
}
