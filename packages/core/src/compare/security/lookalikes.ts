import type { Credential } from "./credentials.ts";
import type { Guard } from "./guard.ts";
import type { ListDifference } from "./losses.ts";

/**
 * Two schemes with one definition, such as bearer tokens for users and for administrators, count as one credential.
 * Yet a card that declares both may mean two, so a move from one to the other must not pass for unchanged.
 */
export class Lookalikes {
  readonly #held = new Map<Guard, { names: Set<string>; byIdentity: Map<string | undefined, string> }>();

  /** `credentials` are the new card's, by the name of their scheme. */
  constructor(private readonly credentials: ReadonlyMap<string, Credential[]>) {}

  /** Reports a list in which every alternative names a scheme that callers held only the like of. */
  explain(old: Guard, current: Guard): ListDifference[] {
    const held = [old, old.card].flatMap((guard) => (guard ? this.#heldFor(guard) : []));
    const lookalikeOf = (name: string) => {
      if (held.some(({ names }) => names.has(name))) return [];
      return held
        .flatMap(({ byIdentity }) => byIdentity.get(this.#identityOf(name)) ?? [])
        .map((like) => ({ name, like }));
    };
    const found =
      current.list?.requirements.map(
        ({ requiredSchemes }) => requiredSchemes.flatMap(({ name }) => lookalikeOf(name))[0],
      ) ?? [];
    if (found.length === 0 || found.includes(undefined)) return [];
    const message = `{{subject}} now needs "{{name}}", which is defined just as "{{like}}" is. Check by hand that the same credentials meet both.`;
    return [{ id: "effect-unknown", message, data: found[0] }];
  }

  #identityOf(name: string): string | undefined {
    return this.credentials.get(name)?.[0]?.identity;
  }

  #heldFor(guard: Guard) {
    let held = this.#held.get(guard);
    if (!held) {
      const names = new Set(
        guard.list?.requirements.flatMap(({ requiredSchemes }) => requiredSchemes.map(({ name }) => name)),
      );
      const declared = [...names].filter((name) => this.credentials.has(name));
      held = { names, byIdentity: new Map(declared.map((name) => [this.#identityOf(name), name])) };
      this.#held.set(guard, held);
    }
    return held;
  }
}
