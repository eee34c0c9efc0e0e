// Prepares two cards in code for the comparisons, which read plain values. Where one card has an unknown value, both get
// the same placeholder, so that no comparison sees a change there. What did change there is reported once, from here.
import { Located } from "../json/located.ts";
import { cardAt } from "../model/card.ts";
import { entityAt } from "../model/entity.ts";
import { UNKNOWN } from "../text/partly-known.ts";
import { fold } from "../text/words.ts";
import { identityOfUnknown } from "../unknowns/identity.ts";
import { KnownValues, type UnknownValues } from "../unknowns/known-values.ts";
import { joinParts } from "../unknowns/string-parts.ts";
import { siteOf, type Difference, type Side } from "./context.ts";
import { entryLabelOf } from "./entry-label.ts";
import type { CardVersion } from "./file-version.ts";
import { pairUp } from "./pair-up.ts";
import { fingerprint } from "./values.ts";

const PLACEHOLDER = /\{unknown-(\d+)\}/gi;

/** Gives equal unknown values of both cards the same placeholder. It holds no code, which a message could take for a value. */
class Placeholders {
  readonly #indexes = new Map<string, number>();
  readonly #texts: string[] = [];

  /** `text` is what a message may show of the value. */
  for(identity: string, text: string): string {
    const index = this.#indexes.get(identity) ?? this.#texts.push(text) - 1;
    this.#indexes.set(identity, index);
    return `{unknown-${index}}`;
  }

  resolveIn(text: string): string {
    return text.replace(PLACEHOLDER, (whole, index: string) => this.#texts[Number(index)] ?? whole);
  }
}

/** A copy of one card, whose values can be replaced by placeholders. */
class CardCopy implements UnknownValues {
  readonly root: Located;
  readonly all: Located[] = [];
  readonly #placeholders = new Map<string, string>();
  readonly #open = new Set<string>();

  constructor(
    private readonly version: CardVersion,
    placeholders: Placeholders,
  ) {
    this.root = new Located(structuredClone(version.card.root.node.value));
    const { unknowns } = version.source;
    for (const at of unknowns?.all ?? []) {
      const identity = identityOfUnknown(unknowns, at);
      const parts = unknowns?.partsAt(at);
      if (identity !== undefined) this.replace(at, placeholders.for(identity, parts ? joinParts(parts) : UNKNOWN));
      else {
        this.#open.add(at.pointer);
        this.all.push(at);
      }
    }
  }

  /** An unknown value's placeholder. */
  expressionAt(at: Located): string | undefined {
    return this.#placeholders.get(at.pointer);
  }

  isOpen(at: Located): boolean {
    return this.#open.has(at.pointer);
  }

  replace(at: Located, placeholder: string): void {
    const holder = at.parent && this.root.find(at.parent)?.value;
    if (typeof holder === "object" && holder !== null) Reflect.set(holder, at.key, placeholder);
    this.#placeholders.set(at.pointer, placeholder);
    this.all.push(at);
  }

  /** The placeholders at or below a value. */
  placeholdersIn(at: Located): string[] {
    const below = [...at.elements, ...at.members].flatMap((one) => this.placeholdersIn(one));
    return below.concat(this.expressionAt(at) ?? []);
  }

  toSide(): Side {
    const { source, card } = this.version;
    const copy = cardAt(entityAt(this.root, "card") ?? card.root);
    return { ...copy, document: source.document, known: new KnownValues(copy.root.node, this) };
  }
}

const MESSAGES = {
  became: `"{{name}}" is now known only at run time. Check by hand that it gives callers what they had.`,
  was: `"{{name}}" was known only at run time. Check by hand that callers keep what it gave them.`,
  other: `The code for "{{name}}" changed, and its value is known only at run time. Check by hand that callers lose nothing.`,
  cardOpened: "Other code may now add to the card at run time. Check by hand what that means for callers.",
  cardClosed: "Other code no longer adds to the card at run time. Check by hand that callers lose nothing.",
  opened: `"{{name}}" may now get other entries at run time. Check by hand what they mean for callers.`,
  closed: `"{{name}}" no longer gets other entries at run time. Check by hand that callers lose nothing.`,
};

const memberTextOf = (key: string) => (node: Located) => node.member(key) && fingerprint(node.member(key)?.value);

class Alignment {
  readonly #differences: Difference[] = [];
  /** The unknown values that only one card has at their place. One that has only moved is not reported. */
  readonly #unmatched: { placeholder: string; isOld: boolean; difference?: Difference }[] = [];

  constructor(
    readonly before: CardCopy,
    readonly after: CardCopy,
  ) {
    this.#align(before.root, after.root, after.root);
  }

  /** A migration carries the expression of `url` into an interface, which changes no unknown value. */
  get differences(): Difference[] {
    const keys = new Set(this.#unmatched.map(({ placeholder, isOld }) => `${isOld} ${placeholder}`));
    const lone = this.#unmatched.filter(({ placeholder, isOld }) => !keys.has(`${!isOld} ${placeholder}`));
    return [...this.#differences, ...lone.flatMap(({ difference }) => difference ?? [])];
  }

  /** `holder` is the nearest value in the new card. */
  #align(old: Located | undefined, current: Located | undefined, holder: Located): void {
    const [was, is] = [old && this.before.expressionAt(old), current && this.after.expressionAt(current)];
    const describe = (message: string): Difference => {
      const site = siteOf(old, current, holder);
      const name = site.at.memberName ?? "card";
      return {
        id: "effect-unknown",
        message,
        data: { name },
        bump: "none",
        ...site,
      };
    };
    const placeholder = is ?? was;
    if (placeholder === undefined) {
      const [wasOpen, isOpen] = [old && this.before.isOpen(old), current && this.after.isOpen(current)];
      const message = this.#describeOpening(Boolean(wasOpen), Boolean(isOpen), current === this.after.root);
      if (message) this.#differences.push(describe(message));
      this.#alignEntries(old, current, current ?? holder);
    } else if (was !== is) {
      const difference = describe(
        was === undefined ? MESSAGES.became : is === undefined ? MESSAGES.was : MESSAGES.other,
      );
      if (old && current) {
        this.#differences.push(difference);
        this.before.replace(old, placeholder);
        this.after.replace(current, placeholder);
      } else this.#unmatched.push({ placeholder, isOld: !current, difference });
    }
  }

  /** Handing a card to unseen code opens it and much inside it, which is one change. */
  #describeOpening(wasOpen: boolean, isOpen: boolean, isRoot: boolean): string | undefined {
    if (wasOpen === isOpen) return undefined;
    if (isRoot) return isOpen ? MESSAGES.cardOpened : MESSAGES.cardClosed;
    const isLikeRoot =
      this.before.isOpen(this.before.root) === wasOpen && this.after.isOpen(this.after.root) === isOpen;
    return isLikeRoot ? undefined : MESSAGES[isOpen ? "opened" : "closed"];
  }

  #alignEntries(old: Located | undefined, current: Located | undefined, holder: Located): void {
    const isUnknownIn = (card: CardCopy) => (node: Located) => card.expressionAt(node) !== undefined;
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

  #noteUnmatched(card: CardCopy, nodes: Located[]): void {
    for (const placeholder of nodes.flatMap((node) => card.placeholdersIn(node))) {
      this.#unmatched.push({ placeholder, isOld: card === this.before });
    }
  }
}

interface AlignedCards {
  before: Side;
  after: Side;
  /** The values that became unknown, became known, or have another expression. */
  differences: Difference[];
  /** Replaces each placeholder in a text by what is written of its value, such as `https://…/a2a`. */
  resolve: (text: string) => string;
}

const plainSideOf = ({ card, source: { document } }: CardVersion): Side => ({ ...card, document });

export function alignUnknowns(old: CardVersion, current: CardVersion): AlignedCards {
  if (![old, current].some(({ source }) => source.unknowns?.all.length)) {
    return { before: plainSideOf(old), after: plainSideOf(current), differences: [], resolve: (text) => text };
  }
  const placeholders = new Placeholders();
  const { before, after, differences } = new Alignment(
    new CardCopy(old, placeholders),
    new CardCopy(current, placeholders),
  );
  return {
    before: before.toSide(),
    after: after.toSide(),
    differences,
    resolve: (text) => placeholders.resolveIn(text),
  };
}
