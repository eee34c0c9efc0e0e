import { entryLabelOf } from "../compare/entry-label.ts";
import type { CardSource } from "../contract/front-end.ts";
import type { Problem } from "../contract/rule.ts";
import type { Located } from "../json/located.ts";
import { ENDPOINT_FIELDS } from "../migrate/endpoint-fields.ts";
import { CORE_BINDINGS } from "../spec/bindings.ts";
import { fold } from "../text/words.ts";
import { identityOfUnknown } from "../unknowns/identity.ts";

/** The top-level fields between which a migration moves values. */
const ENDPOINTS = new Set([...ENDPOINT_FIELDS, "supportedInterfaces"].map(fold));

/** Where a text stands in either layout: `/url` and `/supportedInterfaces/0/url` are both `["endpoints", "url"]`. */
function movedPlacesOf(node: Located | undefined): unknown[][] {
  if (!node?.isString()) return [];
  const [field = "", scheme] = node.trail.map(({ name }) => fold(name));
  if (ENDPOINTS.has(field)) return [["endpoints", fold(node.name)]];
  return field === "securityschemes" ? [["schemes", scheme, fold(node.name)]] : [];
}

/** Gives the problems of one card keys that reordering, reformatting and the fix of another problem leave alone. */
export class ProblemKeys {
  readonly #labels = new Map<unknown, string | undefined>();

  constructor(
    private readonly source: CardSource,
    private readonly version: "earlier" | "present",
  ) {}

  /** For each value that a problem stands for, its keys, surest first. Each has the rule, the place and the value. */
  of(rule: string, problem: Problem): string[][] {
    const keysOf = (places: unknown[], ...rest: unknown[]) =>
      places.map((place) => JSON.stringify([rule, place, rest]));
    if (problem.place && !problem.at) return [keysOf([[]], problem.data)];
    const { at, mark, missing, repeats = [] } = problem;
    return [at, ...repeats].map((one) => {
      const node = this.#find(one);
      const places = this.#placesOf(node ?? one);
      if (mark !== "key") return keysOf([...places, ...movedPlacesOf(node)], missing, this.#valueOf(node));
      // A stale `security` does no harm until the list that replaces it is taken away.
      const isReplaced = one?.name === "security" && node?.parent?.member("securityRequirements") !== undefined;
      const states = isReplaced && this.version === "present" ? [true, false] : [isReplaced];
      return states.flatMap((state) => keysOf(places, missing, one?.name.replace(/^\d+$/, ""), state));
    });
  }

  /** A rule's `at` may name a place and hold no values. */
  #find(at: Located | undefined): Located | undefined {
    return at && this.source.document.root?.find(at);
  }

  /** `/skills/3/tags/0` is `["skills", "tides", "tags", null]`. An entry whose label may have been fixed has two places. */
  #placesOf(at: Located | undefined): unknown[][] {
    const trail = at?.trail ?? [];
    const steps: unknown[] = trail.map((step) => (typeof step.key === "string" ? fold(step.key) : this.#labelOf(step)));
    const [list] = steps;
    const otherLabel = trail[1]?.isObject() ? this.#otherLabelOf(String(list), trail[1]) : undefined;
    return otherLabel === undefined ? [steps] : [steps, steps.with(1, otherLabel)];
  }

  /** An interface that had no valid binding is known by its URL, and a skill that had no id by its name. */
  #otherLabelOf(list: string, entry: Located): unknown {
    const binding = (entry.member("protocolBinding") ?? entry.member("transport"))?.value;
    const [hasLabel, other] = ENDPOINTS.has(list)
      ? [CORE_BINDINGS.some((core) => core === binding), "url"]
      : [entry.member("id")?.isString(), "name"];
    const value = this.version === "earlier" && hasLabel ? undefined : entry.member(other)?.value;
    return typeof value === "string" ? [other, value] : undefined;
  }

  #labelOf(entry: Located): string | undefined {
    if (!entry.isObject()) return undefined;
    if (!this.#labels.has(entry.value)) this.#labels.set(entry.value, entryLabelOf(entry));
    return this.#labels.get(entry.value);
  }

  /** An object or a list counts by its place alone, so that an edit inside it does not make its fault new. */
  #valueOf(node: Located | undefined): unknown {
    if (!node || node.isObject() || node.isList()) return undefined;
    return identityOfUnknown(this.source.unknowns, node) ?? node.value;
  }
}
