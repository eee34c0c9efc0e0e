import { addElement, addMember, put, remove, rename, set, type Edit } from "../edit/edits.ts";
import type { Located } from "../json/located.ts";
import { isSameJson } from "../json/value.ts";
import type { Card } from "../model/card.ts";
import { EndpointIndex } from "../model/endpoint-index.ts";
import { isBlank } from "../model/entity.ts";
import { ownVersionOf } from "../model/interfaces.ts";
import { normalBinding } from "../spec/bindings.ts";
import { draftFrom, toInterface, withoutRepeats, type EndpointDraft } from "./endpoint-drafts.ts";
import { endpointFieldsOf, findEndpointObstacle, declaredVersionOf } from "./endpoint-fields.ts";
import type { Plan } from "./plan.ts";
import { fillVersion, needsRaising, raiseVersions } from "./versions.ts";

/** The old endpoints that `supportedInterfaces` lacks, and the edits that give the listed ones their other keys. */
function matchEndpoints(card: Card, cardVersion: string | undefined): { unlisted: EndpointDraft[]; carried: Edit[] } {
  const index = new EndpointIndex(
    card.interfaces.map(({ entity, node, url, binding, version }) => ({
      node,
      url: url?.value,
      binding,
      version: ownVersionOf(entity) ? version : cardVersion,
    })),
  );
  const carried = new Map<string, { into: Located; extra: Located }>();
  const carry = (into: Located, extras: Located[]): boolean => {
    const keyOf = ({ name }: Located) => JSON.stringify([into.key, name]);
    const present = (extra: Located) => into.member(extra.name) ?? carried.get(keyOf(extra))?.extra;
    // Another tenant makes another endpoint.
    const fits = (extra: Located) =>
      present(extra) ? isSameJson(present(extra)?.value, extra.value) : extra.name !== "tenant";
    if (!extras.every(fits)) return false;
    for (const extra of extras) if (!present(extra)) carried.set(keyOf(extra), { into, extra });
    return true;
  };
  const isListed = ({ source, binding, version, extras }: EndpointDraft) => {
    const hasUnreadableBinding = binding !== undefined && source.binding === undefined;
    if (hasUnreadableBinding || typeof version === "object") return false;
    const stated = { url: source.url?.value, binding: source.declaredBinding && source.binding, version };
    return index.isRepeatedBy(stated, ({ node }) => carry(node, extras));
  };
  const unlisted = card.oldInterfaces
    .filter(({ entity, node }) => entity !== undefined || !isBlank(node))
    .map((source) => draftFrom(source, cardVersion))
    .filter((draft) => !isListed(draft));
  return { unlisted, carried: [...carried.values()].map(({ into, extra }) => addMember(into, extra.name, extra)) };
}

function createList(card: Card, version: string | undefined): Plan {
  const { root, oldInterfaces } = card;
  const place = root.field("url") ?? root.field("additionalInterfaces");
  if (!place || oldInterfaces.length === 0) return { obstacle: "the card has no URL to make an interface from" };
  const interfaces = withoutRepeats(oldInterfaces.map((source) => draftFrom(source, version))).map(toInterface);
  const leftovers = [...endpointFieldsOf(card), root.member("supportedInterfaces")]
    .filter((field) => field !== undefined)
    .filter(({ key }) => key !== place.key);
  return { fix: [rename(place, "supportedInterfaces"), set(place, interfaces), ...leftovers.map(remove)] };
}

function mergeIntoList(card: Card, list: Located, migrateTo: string | undefined): Plan {
  const version = migrateTo ?? declaredVersionOf(card);
  const raises = needsRaising(card, migrateTo) ? raiseVersions(card, migrateTo) : [];
  // The two layouts of a dual card are matched as they stand, before their version is raised.
  const { unlisted, carried } = matchEndpoints(card, raises.length > 0 ? declaredVersionOf(card) : version);
  const fills = version === undefined ? [] : card.interfaces.flatMap((listed) => fillVersion(listed, version));
  const drop = [...fills, ...raises, ...carried, ...endpointFieldsOf(card).map(remove)];
  if (unlisted.length > 0) {
    const appended = withoutRepeats(unlisted).map((draft) => addElement(list, toInterface(draft)));
    return {
      obstacle: `"supportedInterfaces" does not list an old endpoint with the same URL, binding and version: append it or drop it`,
      suggestions: [
        { description: `Append the old endpoints to "supportedInterfaces".`, edits: [...appended, ...drop] },
        { description: "Drop the old endpoints.", edits: drop },
      ],
    };
  }
  const isDeclared = card.root.text("protocolVersion") !== undefined;
  if (
    isDeclared &&
    fills.length + raises.length === 0 &&
    !card.interfaces.some((listed) => listed.version === version)
  ) {
    return {
      obstacle: `no interface has the version in the top-level "protocolVersion": correct the interfaces, or drop it`,
      suggestions: [{ description: "Keep the interfaces' versions, and drop the old fields.", edits: drop }],
    };
  }
  return { fix: drop };
}

/** v1.0 clients prefer the first interface of their version, so that one must have the `preferredTransport`. */
function isPreferenceLost(card: Card): boolean {
  const { root, interfaces, oldInterfaces } = card;
  const preferred = root.text("preferredTransport");
  const declared = declaredVersionOf(card);
  const first =
    interfaces.find(({ version }) => (version ?? declared) === declared) ?? interfaces[0] ?? oldInterfaces[0];
  return preferred !== undefined && first !== undefined && first.binding !== normalBinding(preferred.value);
}

/** Moves the old endpoint fields into `supportedInterfaces`. `migrateTo` replaces the version that the card declares. */
export function planEndpointMove(card: Card, migrateTo: string | undefined): Plan {
  const obstacle = findEndpointObstacle(card, { needsVersion: !migrateTo });
  if (obstacle !== undefined) return { obstacle };
  const list = card.root.field("supportedInterfaces");
  const plan =
    list && card.interfaces.length > 0
      ? mergeIntoList(card, list, migrateTo)
      : createList(card, migrateTo ?? declaredVersionOf(card));
  if (!plan.fix || !isPreferenceLost(card)) return plan;
  return {
    obstacle: `"preferredTransport" is not the binding of the first interface: reorder the interfaces, or drop it`,
    suggestions: [{ description: "Keep the order of the interfaces, and drop the old fields.", edits: plan.fix }],
  };
}

/** Adds `supportedInterfaces` and keeps the old fields. With `migrateTo`, each endpoint is listed in both versions. */
export function planEndpointCopy(card: Card, migrateTo: string | undefined): Plan {
  const { root, oldInterfaces } = card;
  const obstacle = findEndpointObstacle(card, { needsVersion: true });
  if (obstacle !== undefined) return { obstacle };
  const version = declaredVersionOf(card);
  const drafts = (migrateTo ? [migrateTo, version] : [version])
    .flatMap((each) => oldInterfaces.map((source) => draftFrom(source, each)))
    .map((draft) => ({ ...draft, extras: draft.extras.filter(({ name }) => name === "tenant") }));
  const interfaces = withoutRepeats(drafts).map(toInterface);
  return { fix: [put(root, "supportedInterfaces", interfaces, root.field("url"))] };
}
