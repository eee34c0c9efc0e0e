import { copyOf, type Fragment } from "../edit/edits.ts";
import type { Located } from "../json/located.ts";
import { isSameJson } from "../json/value.ts";
import { ownVersionOf, type AgentInterface } from "../model/interfaces.ts";
import { DEFAULT_BINDING } from "../spec/bindings.ts";
import { majorMinor, UNDECLARED_VERSION } from "../spec/versions.ts";

/** An old endpoint on its way to becoming an entry of `supportedInterfaces`. */
export interface EndpointDraft {
  source: AgentInterface;
  url: Located | undefined;
  binding: Fragment | undefined;
  /** None where the card declares no version and the user names none. */
  version: string | Located | undefined;
  /** The entry's other members, which must not be lost. */
  extras: Located[];
}

export function draftFrom(source: AgentInterface, cardVersion: string | undefined): EndpointDraft {
  const { entity } = source;
  if (!entity) {
    return {
      source,
      url: source.url,
      binding: source.declaredBinding ?? DEFAULT_BINDING,
      version: cardVersion,
      extras: [],
    };
  }
  const url = entity.field("url");
  const binding = entity.field("protocolBinding") ?? entity.field("transport");
  const own = ownVersionOf(entity);
  const version = own?.isString() ? (majorMinor(own.value) ?? own) : (own ?? cardVersion);
  const moved = new Set([url?.key, binding?.key, entity.member("protocolVersion")?.key]);
  const extras = entity.node.members.filter(
    (member) => !moved.has(member.key) && !(member.value === null && entity.nameOf(member)),
  );
  return { source, url, binding, version, extras };
}

export function toInterface({ url, binding, version, extras }: EndpointDraft): Fragment {
  return {
    ...(url && { url }),
    ...(binding !== undefined && { protocolBinding: binding }),
    protocolVersion: version ?? UNDECLARED_VERSION,
    ...copyOf(extras),
  };
}

/** Merges drafts that have the same URL, binding, version and tenant, unless their other keys conflict. */
export function withoutRepeats(drafts: EndpointDraft[]): EndpointDraft[] {
  const firsts = new Map<string, { draft: EndpointDraft; extras: Map<string, Located> }>();
  const kept: EndpointDraft[] = [];
  for (const draft of drafts) {
    const { url, binding, tenant } = draft.source;
    const version = draft.version ?? UNDECLARED_VERSION;
    const isComparable = url && binding !== undefined && typeof version === "string";
    const identity = isComparable ? JSON.stringify([url.value, binding, version, tenant]) : undefined;
    const first = identity === undefined ? undefined : firsts.get(identity);
    const conflicts = (extra: Located) => !isSameJson((first?.extras.get(extra.name) ?? extra).value, extra.value);
    if (first && !draft.extras.some(conflicts)) {
      const added = draft.extras.filter(({ name }) => !first.extras.has(name));
      for (const extra of added) {
        first.extras.set(extra.name, extra);
        first.draft.extras.push(extra);
      }
      continue;
    }
    const copy = { ...draft, extras: [...draft.extras] };
    kept.push(copy);
    if (identity !== undefined && !first) {
      firsts.set(identity, { draft: copy, extras: new Map(copy.extras.map((extra) => [extra.name, extra])) });
    }
  }
  return kept;
}
