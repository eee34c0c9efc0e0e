import type { Located } from "../../json/located.ts";
import type { RequiredScheme, Requirement } from "../../model/requirements.ts";
import type { Budget } from "../budget.ts";
import type { Side } from "../context.ts";
import { credentialsOf, type Credential, type Layout } from "./credentials.ts";

/** One thing that a caller may hold: a credential, a scope of one, or the ability to use PKCE with one. */
export type Token = number;

/** One scheme of an alternative, with the flow chosen. */
export interface Demand {
  required: RequiredScheme;
  /** None if the card declares no such scheme. */
  credential: Credential | undefined;
  tokens: Token[];
}

/** A set of credentials that suffices. With no tokens, it allows anonymous calls. */
export interface Alternative {
  node: Located | undefined;
  demands: Demand[];
  tokens: ReadonlySet<Token>;
}

export const ANONYMOUS: Alternative = { node: undefined, demands: [], tokens: new Set() };

/** Memory is what runs out first when OAuth flows multiply alternatives, so holding a token costs many steps. */
const STEPS_PER_TOKEN = 40;

/** Numbers the tokens of both cards alike, so that a look-up costs the same however long their text is. */
export class Tokens {
  readonly #numbers = new Map<string, Token>();
  readonly #ofCredential = new Map<Credential, Token>();

  of(text: string): Token {
    const token = this.#numbers.get(text) ?? this.#numbers.size;
    this.#numbers.set(text, token);
    return token;
  }

  ofCredential(credential: Credential): Token {
    const token = this.#ofCredential.get(credential) ?? this.of(`credential ${credential.identity}`);
    this.#ofCredential.set(credential, token);
    return token;
  }
}

/** Reads one card's requirements as sets of tokens. */
export class AlternativeReader {
  /** By the name of their scheme. */
  readonly credentials: ReadonlyMap<string, Credential[]>;

  constructor(
    side: Side,
    layout: Layout,
    private readonly tokens: Tokens,
    private readonly budget: Budget,
  ) {
    this.credentials = new Map(side.schemes.map((scheme) => [scheme.name, credentialsOf(scheme, layout)]));
  }

  /** Each set once, the smallest first. */
  read(requirements: Requirement[]): Alternative[] {
    const alternatives = new Map<string, Alternative>();
    for (const { entity, requiredSchemes } of requirements) {
      for (const demands of this.#combinations(requiredSchemes)) {
        const tokens = new Set(demands.flatMap((demand) => demand.tokens));
        const key = keyOf(tokens);
        if (!alternatives.has(key)) alternatives.set(key, { node: entity.node, demands, tokens });
      }
    }
    return alternatives.size > 0
      ? [...alternatives.values()].sort((a, b) => a.tokens.size - b.tokens.size)
      : [ANONYMOUS];
  }

  #combinations(requiredSchemes: RequiredScheme[]): Demand[][] {
    const choices = requiredSchemes.map((required) => this.#choicesFor(required));
    const count = choices.reduce((product, { length }) => product * length, 1);
    const size = requiredSchemes.reduce((sum, { scopes }) => sum + 1 + scopes.length, 1);
    this.budget.spend(count * size * STEPS_PER_TOKEN);

    let combinations = [choices.filter(({ length }) => length === 1).flat()];
    for (const options of choices.filter(({ length }) => length > 1)) {
      combinations = combinations.flatMap((start) => options.map((option) => [...start, option]));
    }
    return combinations;
  }

  /** As in a migration, a required scheme is met by each flow that lists its scopes, or by each flow if none does. */
  #choicesFor(required: RequiredScheme): Demand[] {
    const credentials = this.credentials.get(required.name) ?? [undefined];
    const listing = credentials.filter((credential) =>
      required.scopes.every(({ value }) => credential?.flow?.scopes?.has(value)),
    );
    return (listing.length > 0 ? listing : credentials).map((credential) => {
      const own = credential ? this.tokens.ofCredential(credential) : this.tokens.of(`undeclared ${required.name}`);
      const scopes = required.scopes.map(({ value }) => this.tokens.of(`scope ${own} ${value}`));
      const pkce = credential?.needsPkce ? [this.tokens.of(`pkce ${own}`)] : [];
      return { required, credential, tokens: [own, ...scopes, ...pkce] };
    });
  }
}

export const keyOf = (tokens: ReadonlySet<Token>): string => [...tokens].sort((a, b) => a - b).join();
