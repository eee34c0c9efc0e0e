// Prepares two cards in code for the comparisons, which read plain values. Where one card has an unknown value, both get
// the same placeholder, so that no comparison sees a change there. What did change there is reported once, from here.
import { Certainty, type UnknownValues } from "../engine/assumptions.ts";
import { Located } from "../json/located.ts";
import { cardAt } from "../model/card.ts";
import { entityAt } from "../model/entity.ts";
import { fold } from "../text/words.ts";
import { placeOf, type Difference, type Side } from "./context.ts";
import { entryLabelOf } from "./entry-label.ts";
import { normalExpression } from "./expression.ts";
import type { CardVersion } from "./file-version.ts";
import { pairUp } from "./pair-up.ts";
import { fingerprint } from "./values.ts";

/** A copy of one card, whose values can be replaced by placeholders. */
class MaskedCard implements UnknownValues {
  readonly root: Located;
  readonly all: Located[] = [];
  readonly #expressions = new Map<string, string>();
  readonly #unmasked = new Map<string, string>();
  readonly #open = new Set<string>();

  constructor(private readonly version: CardVersion) {
    this.root = new Located(structuredClone(version.card.root.node.value));
    const { unknowns } = version.source;
    for (const at of unknowns?.all ?? []) {
      const expression = unknowns?.expressionAt(at);
      if (expression !== undefined) {
        this.mask(at, normalExpression(expression));
        this.#unmasked.set(at.pointer, normalExpression(unknowns?.unmaskedAt?.(at) ?? expression));
      } else {
        this.#open.add(at.pointer);
        this.all.push(at);
      }
    }
  }

  expressionAt(at: Located): string | undefined {
    return this.#expressions.get(at.pointer);
  }

  unmaskedAt(at: Located): string | undefined {
    return this.#unmasked.get(at.pointer);
  }

  isOpen(at: Located): boolean {
    return this.#open.has(at.pointer);
  }

  mask(at: Located, expression: string): void {
    const holder = at.parent && this.root.find(at.parent)?.value;
    if (typeof holder === "object" && holder !== null) Reflect.set(holder, at.key, `{${expression}}`);
    this.#expressions.set(at.pointer, expression);
    this.all.push(at);
  }

  /** The expressions of the unknown values at or below a value. */
  expressionsIn(at: Located): string[] {
    return [
      this.expressionAt(at) ?? [],
      ...[...at.elements, ...at.members].map((one) => this.expressionsIn(one)),
    ].flat();
  }

  toSide(): Side {
    const { source, card } = this.version;
    const masked = cardAt(entityAt(this.root, "card") ?? card.root);
    return { ...masked, document: source.document, certainty: new Certainty(masked, this) };
  }
}

const MESSAGES = {
  became: `"{{name}}" is now "{{current}}", which is known only at run time. Check by hand that it gives callers what they had.`,
  was: `"{{name}}" was "{{old}}", which is known only at run time. Check by hand that callers keep what it gave them.`,
  other: `"{{name}}" changed from "{{old}}" to "{{current}}", which are known only at run time. Check by hand that callers lose nothing.`,
  opened: `"{{name}}" may now get further entries at run time. Check by hand what they mean for callers.`,
  closed: `"{{name}}" no longer gets further entries at run time. Check by hand that callers lose nothing.`,
};

const memberTextOf = (key: string) => (node: Located) => node.member(key) && fingerprint(node.member(key)?.value);

class Alignment {
  readonly #differences: Difference[] = [];
  /** The unknown values with no counterpart, each with what to say unless it has only moved. */
  readonly #unmatched: { expression: string; isOld: boolean; difference?: Difference }[] = [];

  constructor(
    readonly before: MaskedCard,
    readonly after: MaskedCard,
  ) {
    this.#align(before.root, after.root, after.root);
  }

  /** A migration carries the expression of `url` into an interface, which changes no unknown value. */
  get differences(): Difference[] {
    const keys = new Set(this.#unmatched.map(({ expression, isOld }) => `${isOld} ${expression}`));
    const lone = this.#unmatched.filter(({ expression, isOld }) => !keys.has(`${!isOld} ${expression}`));
    return [...this.#differences, ...lone.flatMap(({ difference }) => difference ?? [])];
  }

  /** `holder` is the nearest value in the new card. */
  #align(old: Located | undefined, current: Located | undefined, holder: Located): void {
    const [was, is] = [old && this.before.expressionAt(old), current && this.after.expressionAt(current)];
    const describe = (message: string): Difference => {
      const place = placeOf(old, current, holder);
      const name = place.at.memberName ?? "card";
      return {
        id: "effect-unknown",
        message,
        data: { name, old: was ?? "", current: is ?? "" },
        bump: "none",
        ...place,
      };
    };
    const expression = is ?? was;
    if (expression === undefined) {
      const [wasOpen, isOpen] = [old && this.before.isOpen(old), current && this.after.isOpen(current)];
      if (!wasOpen !== !isOpen) this.#differences.push(describe(isOpen ? MESSAGES.opened : MESSAGES.closed));
      this.#alignEntries(old, current, current ?? holder);
    } else if ((old && this.before.unmaskedAt(old)) !== (current && this.after.unmaskedAt(current))) {
      const difference = describe(
        was === undefined ? MESSAGES.became : is === undefined ? MESSAGES.was : MESSAGES.other,
      );
      if (old && current) {
        this.#differences.push(difference);
        this.before.mask(old, expression);
        this.after.mask(current, expression);
      } else this.#unmatched.push({ expression, isOld: !current, difference });
    }
  }

  #alignEntries(old: Located | undefined, current: Located | undefined, holder: Located): void {
    const isUnknownIn = (card: MaskedCard) => (node: Located) => card.expressionAt(node) !== undefined;
    const members = pairUp(
      old?.members ?? [],
      current?.members ?? [],
      ({ name }) => name,
      ({ name }) => fold(name),
    );
    const elements = pairUp(
      old?.elements ?? [],
      current?.elements ?? [],
      ({ value }) => fingerprint(value),
      entryLabelOf,
      memberTextOf("name"),
      memberTextOf("url"),
    );
    for (const [a, b] of [...members.pairs, ...elements.pairs]) this.#align(a, b, holder);
    for (const node of [...members.removed, ...elements.removed.filter(isUnknownIn(this.before))]) {
      this.#align(node, undefined, holder);
    }
    for (const node of [...members.added, ...elements.added.filter(isUnknownIn(this.after))]) {
      this.#align(undefined, node, holder);
    }
    // A skill or an interface that came or went is a change of its own, whatever is unknown in it.
    this.#noteUnmatched(this.before, elements.removed);
    this.#noteUnmatched(this.after, elements.added);
  }

  #noteUnmatched(card: MaskedCard, nodes: Located[]): void {
    for (const expression of nodes.flatMap((node) => card.expressionsIn(node))) {
      this.#unmatched.push({ expression, isOld: card === this.before });
    }
  }
}

interface AlignedCards {
  before: Side;
  after: Side;
  /** The values that became unknown, became known, or have another expression. */
  differences: Difference[];
}

const plainSideOf = ({ card, source: { document } }: CardVersion): Side => ({ ...card, document });

export function alignUnknowns(old: CardVersion, current: CardVersion): AlignedCards {
  if (![old, current].some(({ source }) => source.unknowns?.all.length)) {
    return { before: plainSideOf(old), after: plainSideOf(current), differences: [] };
  }
  const { before, after, differences } = new Alignment(new MaskedCard(old), new MaskedCard(current));
  return { before: before.toSide(), after: after.toSide(), differences };
}
