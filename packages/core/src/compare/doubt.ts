// Decides which changes still hold where a card has unknown values.
import type { Located } from "../json/located.ts";
import type { Skill } from "../model/card.ts";
import type { ChangeId } from "./change-kinds.ts";
import { knows, type Difference, type Side } from "./context.ts";

/** The values that a kind of change rests on, as a rule's `assumes` are written. */
interface Assumed {
  before?: string[];
  after?: string[];
  /** From the value that the change is about. */
  own?: string[];
  /** From the skill that the change is in, in both cards. */
  skill?: string[];
}

const inBoth = (...patterns: string[]): Assumed => ({ before: patterns, after: patterns });

const PROTOCOLS = [
  "/supportedInterfaces/*/protocolBinding",
  "/supportedInterfaces/*/protocolVersion",
  "/additionalInterfaces/*/transport",
  "/preferredTransport",
  "/protocolVersion",
];
const TENANTS = "/supportedInterfaces/*/tenant";
const URLS = ["/url", "/supportedInterfaces/*/url", "/additionalInterfaces/*/url"];
const EXTENSIONS = "/capabilities/extensions/*/uri";
const REQUIREMENTS = ["/securityRequirements/**", "/security/**"];
const AUTHENTICATION: Assumed = { ...inBoth(...REQUIREMENTS), skill: REQUIREMENTS.map((pattern) => `.${pattern}`) };
const CREDENTIALS: Assumed = { ...AUTHENTICATION, ...inBoth(...REQUIREMENTS, "/securitySchemes/**") };

const ASSUMED: Partial<Record<ChangeId, Assumed>> = {
  "interface-removed": inBoth(...PROTOCOLS),
  "top-level-url-removed": { before: PROTOCOLS, after: [...PROTOCOLS, "/url"] },
  "url-changed": inBoth(...PROTOCOLS, ...URLS),
  "tenant-changed": inBoth(...PROTOCOLS, TENANTS),
  "preferred-interface-changed": inBoth(...PROTOCOLS),
  "skill-removed": { own: ["./id"], after: ["/skills/*/id"] },
  "extension-required": { ...inBoth(EXTENSIONS), before: [EXTENSIONS, "/capabilities/extensions/*/required"] },
  "extension-removed": { own: ["./uri"], after: [EXTENSIONS] },
  "extension-added": { own: ["./required"] },
  "authentication-added": AUTHENTICATION,
  "authentication-dropped": AUTHENTICATION,
  "requirement-tightened": AUTHENTICATION,
  "requirement-removed": CREDENTIALS,
  "scheme-redefined": CREDENTIALS,
  "provider-changed": { own: ["."], after: ["/provider/organization", "/provider/url"] },
  "signatures-removed": { after: ["/signatures"] },
  "effect-unknown": { own: ["**"] },
};

const IN_DOUBT = `"{{name}}" changed, and what that means for callers depends on a value that is known only at run time. Check by hand.`;

/** The v0.3 fields, each with its successor. */
const SUCCESSORS = new Map([
  ["security", "securityRequirements"],
  ["additionalInterfaces", "supportedInterfaces"],
  ["preferredTransport", "supportedInterfaces"],
  ["protocolVersion", "supportedInterfaces"],
]);

/** Unseen code may add any field to an open card, but a v0.3 field is not taken to overrule a v1.0 one that is written. */
function knowsFields(side: Side, patterns: string[]): boolean {
  const isOverruled = (pattern: string) => {
    const [, name = ""] = pattern.split("/");
    const successor = SUCCESSORS.get(name);
    return successor !== undefined && side.root.member(successor) !== undefined && !side.root.member(name);
  };
  return knows(
    side,
    patterns.filter((pattern) => !isOverruled(pattern)),
  );
}

const rootOf = (node: Located): Located => (node.parent ? rootOf(node.parent) : node);

/** Turns a change that rests on an unknown value into `effect-unknown`. */
export class Doubt {
  /** Both versions of each surviving skill, by the value of either. */
  readonly #skills = new Map<unknown, [Skill, Skill]>();
  /** The pointers at or above each value that already has an `effect-unknown`. */
  readonly #reported = new Set<string>();

  constructor(
    private readonly before: Side,
    private readonly after: Side,
    reported: readonly Difference[],
  ) {
    for (const { at } of reported) this.#noteReported(at);
  }

  noteSkills(pairs: [Skill, Skill][]): void {
    for (const pair of pairs) for (const { entity } of pair) this.#skills.set(entity.node.value, pair);
  }

  /** Gives a certain change as it is. For one that rests on an unknown value, gives `effect-unknown`, once for each value. */
  weigh(difference: Difference): Difference | undefined {
    if (!difference.isInDoubt && this.#isCertain(difference)) return difference;
    const { at, near = at } = difference;
    if ([at, near].some((node) => node.parent && this.#reported.has(node.pointer))) return undefined;
    this.#noteReported(at);
    const name = at.memberName ?? "card";
    return { id: "effect-unknown", message: IN_DOUBT, data: { name }, at, near };
  }

  #noteReported({ trail }: Located): void {
    for (const { pointer } of trail) this.#reported.add(pointer);
  }

  #isCertain({ id, at, near = at }: Difference): boolean {
    if (!this.before.known) return true;
    const { before = [], after = [], own = [], skill = [] } = ASSUMED[id] ?? {};
    const pair = [...at.trail, ...near.trail].map(({ value }) => this.#skills.get(value)).find(Boolean);
    const ownSide = rootOf(at).value === this.before.root.node.value ? this.before : this.after;
    return (
      knowsFields(this.before, before) &&
      knowsFields(this.after, after) &&
      knows(ownSide, own, at) &&
      (!pair || (knows(this.before, skill, pair[0].entity.node) && knows(this.after, skill, pair[1].entity.node)))
    );
  }
}
