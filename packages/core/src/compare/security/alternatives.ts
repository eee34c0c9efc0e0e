import type { Located } from "../../json/located.ts";
import type { RequiredScheme, Requirement } from "../../model/requirements.ts";
import type { CardLayout } from "../../spec/versions.ts";
import type { Budget } from "../budget.ts";
import type { Side } from "../context.ts";
import { credentialsOf, type Credential } from "./credentials.ts";

/** The id of one thing that a caller must have: a credential, one of its scopes, or PKCE for it. */
export type Condition = number;

/** One scheme of an alternative, with the flow chosen. */
export interface RequiredCredential {
  required: RequiredScheme;
  /** None if the card declares no such scheme. */
  credential: Credential | undefined;
  conditions: Condition[];
}

/** One way to be let in, such as `{ "login": ["read"], "key": [] }`. With no conditions, it allows anonymous calls. */
export interface Alternative {
  node: Located | undefined;
  credentials: RequiredCredential[];
  conditions: ReadonlySet<Condition>;
}

export const ANONYMOUS: Alternative = { node: undefined, credentials: [], conditions: new Set() };

/** Memory is what runs out first when OAuth flows multiply alternatives, so storing a condition costs many steps. */
const STEPS_PER_CONDITION = 40;

/** Numbers the conditions of both cards alike, so that a look-up costs the same however long their text is. */
export class ConditionIds {
  readonly #numbers = new Map<string, Condition>();
  readonly #ofCredential = new Map<Credential, Condition>();

  of(text: string): Condition {
    const condition = this.#numbers.get(text) ?? this.#numbers.size;
    this.#numbers.set(text, condition);
    return condition;
  }

  ofCredential(credential: Credential): Condition {
    const condition = this.#ofCredential.get(credential) ?? this.of(`credential ${credential.identity}`);
    this.#ofCredential.set(credential, condition);
    return condition;
  }
}

/** Reads one card's requirements as sets of conditions. */
export class AlternativeReader {
  /** By the name of their scheme. */
  readonly credentials: ReadonlyMap<string, Credential[]>;

  constructor(
    side: Side,
    layout: CardLayout,
    private readonly ids: ConditionIds,
    private readonly budget: Budget,
  ) {
    this.credentials = new Map(side.schemes.map((scheme) => [scheme.name, credentialsOf(scheme, layout)]));
  }

  /** Each set once, the smallest first. */
  read(requirements: Requirement[]): Alternative[] {
    const alternatives = new Map<string, Alternative>();
    for (const { entity, requiredSchemes } of requirements) {
      for (const credentials of this.#combinations(requiredSchemes)) {
        const conditions = new Set(credentials.flatMap((each) => each.conditions));
        const key = keyOf(conditions);
        if (!alternatives.has(key)) alternatives.set(key, { node: entity.node, credentials, conditions });
      }
    }
    return alternatives.size > 0
      ? [...alternatives.values()].sort((a, b) => a.conditions.size - b.conditions.size)
      : [ANONYMOUS];
  }

  #combinations(requiredSchemes: RequiredScheme[]): RequiredCredential[][] {
    const choices = requiredSchemes.map((required) => this.#choicesFor(required));
    const count = choices.reduce((product, { length }) => product * length, 1);
    const size = requiredSchemes.reduce((sum, { scopes }) => sum + 1 + scopes.length, 1);
    this.budget.spend(count * size * STEPS_PER_CONDITION);

    let combinations = [choices.filter(({ length }) => length === 1).flat()];
    for (const options of choices.filter(({ length }) => length > 1)) {
      combinations = combinations.flatMap((start) => options.map((option) => [...start, option]));
    }
    return combinations;
  }

  /** As in a migration, a required scheme is met by each flow that lists its scopes, or by each flow if none does. */
  #choicesFor(required: RequiredScheme): RequiredCredential[] {
    const credentials = this.credentials.get(required.name) ?? [undefined];
    const listing = credentials.filter((credential) =>
      required.scopes.every(({ value }) => credential?.flow?.scopes?.has(value)),
    );
    return (listing.length > 0 ? listing : credentials).map((credential) => {
      const own = credential ? this.ids.ofCredential(credential) : this.ids.of(`undeclared ${required.name}`);
      const scopes = required.scopes.map(({ value }) => this.ids.of(`scope ${own} ${value}`));
      const pkce = credential?.needsPkce ? [this.ids.of(`pkce ${own}`)] : [];
      return { required, credential, conditions: [own, ...scopes, ...pkce] };
    });
  }
}

export const keyOf = (conditions: ReadonlySet<Condition>): string => [...conditions].sort((a, b) => a - b).join();
