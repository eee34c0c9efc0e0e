import { addElement, put, remove, rename, set } from "../edit/edits.ts";
import type { Located } from "../json/located.ts";
import { isSameJson } from "../json/value.ts";
import type { Card } from "../model/card.ts";
import { isBlank } from "../model/entity.ts";
import type { AgentInterface } from "../model/interfaces.ts";
import { normalBinding } from "../spec/bindings.ts";
import { groupBy } from "../util/group-by.ts";
import { draftFrom, toInterface, withoutRepeats, type Draft } from "./endpoint-drafts.ts";
import { endpointFieldsOf, findEndpointObstacle, declaredVersionOf } from "./endpoint-fields.ts";
import type { Plan } from "./plan.ts";
import { fillVersion, lacksVersion } from "./versions.ts";

/** Whether an interface says all that an old endpoint says. */
function covers(listed: AgentInterface, { source, binding, version, extras }: Draft, filled?: string): boolean {
  const declaresBinding = source.entity ? binding !== undefined : source.declaredBinding !== undefined;
  return (
    (!declaresBinding || (source.binding !== undefined && listed.binding === source.binding)) &&
    (version === undefined || version === (lacksVersion(listed) ? filled : listed.version)) &&
    extras.every((extra) => isSameJson(listed.node.member(extra.name)?.value, extra.value))
  );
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

function mergeIntoList(card: Card, list: Located, version: string | undefined): Plan {
  const fills = version === undefined ? [] : card.interfaces.flatMap((listed) => fillVersion(listed, version));
  const drop = [...fills, ...endpointFieldsOf(card).map(remove)];
  const byUrl = groupBy(card.interfaces, ({ url }) => url?.value);
  const unlisted = card.oldInterfaces
    .filter(({ entity, node }) => entity !== undefined || !isBlank(node))
    .map((source) => draftFrom(source, version))
    .filter((draft) => {
      const atSameUrl = draft.source.url && byUrl.get(draft.source.url.value);
      return !atSameUrl?.some((listed) => covers(listed, draft, version));
    });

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
  if (isDeclared && fills.length === 0 && !card.interfaces.some((listed) => listed.version === version)) {
    return {
      obstacle: `no interface has the version in the top-level "protocolVersion": correct the interfaces, or drop it`,
      suggestions: [{ description: "Keep the interfaces' versions, and drop the old fields.", edits: drop }],
    };
  }
  return { fix: drop };
}

/** v1.0 says by order what `preferredTransport` said, to the clients of the version that the card declares. */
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
  const version = migrateTo ?? declaredVersionOf(card);
  const list = card.root.field("supportedInterfaces");
  const plan = list && card.interfaces.length > 0 ? mergeIntoList(card, list, version) : createList(card, version);
  if (!plan.fix || !isPreferenceLost(card)) return plan;
  return {
    obstacle: `"preferredTransport" is not the binding of the first interface: reorder the interfaces, or drop it`,
    suggestions: [{ description: "Keep the order of the interfaces, and drop the old fields.", edits: plan.fix }],
  };
}

/** Adds `supportedInterfaces` and keeps the old fields. Old clients stay served, so `migrateTo` adds to their version. */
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
