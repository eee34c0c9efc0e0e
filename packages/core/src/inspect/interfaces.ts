import type { InterfaceCandidate } from "../clients/candidates.ts";
import type { Card } from "../model/card.ts";

export interface InterfaceSummary {
  url: string;
  binding: string;
  version: string;
}

/** An interface as one client reads it. */
export function summariseCandidate({ url, binding, version }: InterfaceCandidate): InterfaceSummary {
  return { url: url.text, binding: binding.text, version: version.text };
}

/** Interfaces as their author meant them. The old layout repeats some, and each is given once. */
export function summariseInterfaces({ urls }: Card, interfaces: Card["interfaces"]): Partial<InterfaceSummary>[] {
  const texts = new Map(urls.map(({ node, text }) => [node, text]));
  const all = interfaces.map(({ url, binding, version }) => ({ url: url && texts.get(url), binding, version }));
  return [...new Map(all.map((summary) => [JSON.stringify(summary), summary])).values()];
}
