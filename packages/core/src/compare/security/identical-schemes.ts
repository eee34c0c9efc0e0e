import { memoize } from "../../util/memoize.ts";
import type { Credential } from "./credentials.ts";
import type { Policy } from "./policy.ts";
import type { ListDifference } from "./losses.ts";

/** The schemes that a policy requires. */
interface RequiredNames {
  names: Set<string>;
  /** The name of one of them, by the identity of its credential. */
  byIdentity: Map<string | undefined, string>;
}

/**
 * Two schemes with one definition, such as bearer tokens for users and for administrators, count as one credential.
 * Yet a card that declares both may mean two, so a change from `[{ "user": [] }]` to `[{ "admin": [] }]` is reported.
 */
export class IdenticalSchemes {
  /** `credentials` are the new card's, by the name of their scheme. */
  constructor(private readonly credentials: ReadonlyMap<string, Credential[]>) {}

  /** Reports a list in which every alternative requires a new scheme that is defined just as an old one is. */
  explain(old: Policy, current: Policy): ListDifference[] {
    const before = [old, old.card].flatMap((policy) => (policy ? this.#requiredBy(policy) : []));
    const twinsOf = (name: string) => {
      if (before.some(({ names }) => names.has(name))) return [];
      return before
        .flatMap(({ byIdentity }) => byIdentity.get(this.#identityOf(name)) ?? [])
        .map((twin) => ({ name, twin }));
    };
    const requirements = current.list?.requirements ?? [];
    const found = requirements.map(({ requiredSchemes }) => requiredSchemes.flatMap(({ name }) => twinsOf(name))[0]);
    if (found.length === 0 || found.includes(undefined)) return [];
    const message = `{{subject}} now needs "{{name}}", which is defined just as "{{twin}}" is. Check by hand that the same credentials meet both.`;
    return [{ id: "effect-unknown", message, data: found[0] }];
  }

  #identityOf(name: string): string | undefined {
    return this.credentials.get(name)?.[0]?.identity;
  }

  /** Memoised, since it is asked about the card's policy once for each skill. */
  readonly #requiredBy = memoize(({ list }: Policy): RequiredNames => {
    const names = new Set(list?.requirements.flatMap(({ requiredSchemes }) => requiredSchemes.map(({ name }) => name)));
    const declared = [...names].filter((name) => this.credentials.has(name));
    return { names, byIdentity: new Map(declared.map((name) => [this.#identityOf(name), name])) };
  });
}
