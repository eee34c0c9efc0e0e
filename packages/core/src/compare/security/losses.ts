import { listed } from "../../text/words.ts";
import type { ComparisonContext, Difference } from "../context.ts";
import type { Alternative, RequiredCredential } from "./alternatives.ts";
import { describeCredential, type Credential } from "./credentials.ts";
import type { AlternativeIndex } from "./alternative-index.ts";
import { isAnonymous, type Caller } from "./policy.ts";
import { describeAlternative, describeChoice } from "./wording.ts";

/** A difference in one list of requirements. It points at that list unless it names a place, and may use `{{subject}}`. */
export type ListDifference = Omit<Difference, "at"> & Partial<Difference>;

/** How many new alternatives are searched for a stricter form of a lost one. Past that, the change keeps its level and gets a less exact id. */
const MOST_SUCCESSORS = 50;

const stillMeets = (old: Credential, current: Credential): boolean =>
  old.identity === current.identity && (old.needsPkce === true || !current.needsPkce);

/** Says why callers whom the old card accepted are now refused. */
export class LossExplainer {
  /** The names of the schemes that have been reported as redefined. */
  readonly redefined = new Set<string>();
  readonly #required: Set<string>;

  /** `credentials` are the new card's, by the name of their scheme. */
  constructor(
    private readonly context: ComparisonContext,
    private readonly credentials: ReadonlyMap<string, Credential[]>,
  ) {
    this.#required = new Set(context.after.requiredSchemes.map(({ name }) => name));
  }

  *explain(lost: Caller[], old: AlternativeIndex, current: AlternativeIndex): Generator<ListDifference> {
    const choice = describeChoice(current.alternatives);
    if (lost.some(isAnonymous)) {
      const message = "{{subject}} now needs {{choice}}. Callers without credentials will be refused.";
      yield { id: "authentication-added", message, data: { choice } };
      return;
    }
    const successors = current.alternatives.filter((alternative) => !old.has(alternative)).slice(0, MOST_SUCCESSORS);
    for (const { own, inherited } of lost) {
      const held = describeAlternative(own.conditions.size > 0 ? own : inherited);
      const asLost = { data: { held, choice }, ...(own.node && { at: own.node }) };
      if (own.credentials.some(({ credential }) => !credential?.isUsable)) {
        const message = `{{subject}} took {{held}}, which the old card did not define fully, and now needs {{choice}}. Check by hand who can still call.`;
        yield { id: "effect-unknown", message, ...asLost };
        continue;
      }
      const redefined = own.credentials.filter((each) => this.#isRedefined(each));
      for (const each of redefined) yield* this.#explainRedefinition(each);
      if (redefined.length > 0) continue;

      const successor = successors.find((candidate) => this.#asksForAllOf(candidate, own));
      if (successor?.node) {
        const message = "{{subject}} now needs {{needed}}. Callers that have only {{held}} will be refused.";
        const data = { held, needed: describeAlternative(successor) };
        yield { id: "requirement-tightened", message, data, at: successor.node, near: successor.node };
      } else {
        const message = "{{subject}} no longer accepts {{held}}. Callers that use it must switch to {{choice}}.";
        yield { id: "requirement-removed", message, ...asLost };
      }
    }
  }

  #asksForAllOf(candidate: Alternative, { conditions }: Alternative): boolean {
    this.context.budget.spend(conditions.size);
    return [...conditions].every((condition) => candidate.conditions.has(condition));
  }

  #isRedefined({ required: { name }, credential: old }: RequiredCredential): boolean {
    if (!old || !this.#required.has(name)) return false;
    return !this.credentials.get(name)?.some((current) => stillMeets(old, current));
  }

  /** A redefinition is one change, however many requirements name the scheme. */
  *#explainRedefinition({ required: { name }, credential: old }: RequiredCredential): Generator<ListDifference> {
    if (!old || this.redefined.has(name)) return;
    this.redefined.add(name);
    const credentials = this.credentials.get(name) ?? [];
    const node = credentials[0]?.scheme.entity.node;
    yield {
      id: "scheme-redefined",
      message: `Scheme "{{name}}" no longer allows {{old}}: it is now {{current}}. Callers that authenticate the old way will be refused.`,
      data: {
        name,
        old: describeCredential(old),
        current: listed(credentials.map(describeCredential), "or") || "undefined",
      },
      ...(node ? { at: node, near: node } : { at: old.scheme.entity.node }),
    };
  }
}
