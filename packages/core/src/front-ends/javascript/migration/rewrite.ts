import type * as t from "@babel/types";
import type { TextEdit } from "../../../edit/edits.ts";
import { applyTextEdits } from "../../../edit/text-edits.ts";
import { contains, type Range } from "../../../json/range.ts";
import type { CodeText } from "../../code/printer/code-text.ts";
import { addEntries, removeEntries, replaceEntries } from "../../code/printer/entries.ts";
import { printKey, quoted, type CodeStyle } from "../../code/printer/literals.ts";
import type { Member, Value } from "../../code/values.ts";
import type { Module } from "../names/module.ts";
import { nameOf, spanOf } from "../syntax/nodes.ts";
import { annotationsOn, isSdkAnnotation } from "./annotations.ts";
import type { Family } from "./parts.ts";

/** Ends a migration. Its message completes "Migrate it by hand, since". */
export class Obstacle extends Error {}

export type Literal = t.ObjectExpression | t.ArrayExpression;

interface EntryChanges {
  removed: Set<t.Node>;
  /** The code of each new property, by key. */
  added: Map<string, string>;
}

interface Subject {
  module: Module;
  family: Family;
  code: CodeText;
  style: CodeStyle;
  /** Edits of type names, which may lie inside code that moves. */
  renames: readonly TextEdit[];
  isTypeScript: boolean;
}

const entriesOf = (node: Literal): t.Node[] =>
  node.type === "ObjectExpression" ? node.properties : node.elements.filter((element) => element !== null);

/** Collects the edits of one migration. They are made in place, so comments and layout stay. An edit made twice counts once. */
export class Rewrite {
  readonly #edits = new Map<string, TextEdit>();
  readonly #entryChanges = new Map<Literal, EntryChanges>();
  /** The code that is removed or replaced, and takes the edits inside it along. */
  readonly #gone: Range[] = [];

  readonly module: Module;
  readonly family: Family;
  readonly code: CodeText;
  readonly style: CodeStyle;

  constructor(private readonly subject: Subject) {
    ({ module: this.module, family: this.family, code: this.code, style: this.style } = subject);
  }

  quote(text: string): string {
    return quoted(text, this.style.quote);
  }

  entry(key: string, value: string): string {
    return `${printKey(key, this.style)}: ${value}`;
  }

  braces(...entries: string[]): string {
    return `{${this.style.bracePadding}${entries.join(", ")}${this.style.bracePadding}}`;
  }

  /** The code of a node that moves. */
  codeOf(node: t.Node): string {
    const [from, to] = spanOf(node);
    const renames = this.subject.renames.filter(({ range }) => contains([from, to], range));
    const shifted = renames.map(({ range: [start, end], text }): TextEdit => ({
      range: [start - from, end - from],
      text,
    }));
    return applyTextEdits(this.code.text.slice(from, to), shifted);
  }

  /** The types that a literal is given, other than that of its card. */
  annotationsOn(node: t.Node): string[] {
    const isCard = (outer: t.Node) => this.family.cards.some((card) => card.node === outer);
    return annotationsOn({ module: this.module, node }, isCard).map((type) => this.code.text.slice(...spanOf(type)));
  }

  /** Whether the compiler would take a string that is written at a node for any string, as no type says otherwise. */
  widensLiteralsAt(node: t.Node): boolean {
    const isInTypedCard = this.family.cards.some(
      (card) => card.isAnnotated && contains(spanOf(card.node), spanOf(node)),
    );
    return this.subject.isTypeScript && !isInTypedCard && this.annotationsOn(node).length === 0;
  }

  #editable<N extends t.Node>(node: N | undefined, what: string): N {
    if (!node) throw new Obstacle(`${what} is written in another file`);
    const literal = node.type === "ObjectProperty" ? this.module.parentOf(node) : node;
    if (!literal || !this.family.editable.has(literal)) throw new Obstacle(`other code may use ${what} too`);
    if (!this.annotationsOn(literal).every((type) => isSdkAnnotation(this.module, type))) {
      throw new Obstacle(`${what} has a type that would not fit afterwards`);
    }
    return node;
  }

  /** Where a list or an object is written. It throws if that must stay as it is. */
  literalOf(value: Value, what: string): Literal {
    return this.#editable(this.module.literalAt(value.place), what);
  }

  propertyOf({ key, keyPlace }: Member): t.ObjectProperty {
    const property = this.module.propertyAt(keyPlace);
    if (!property && keyPlace?.file === this.module.file) throw new Obstacle(`"${key}" is only known at run time`);
    return this.#editable(property, `"${key}"`);
  }

  #edit(range: Range, text: string): void {
    this.#edits.set(`${range.join()} ${text}`, { range, text });
  }

  replace(node: t.Node, text: string): void {
    this.#gone.push(spanOf(node));
    this.#edit(spanOf(node), text);
  }

  insert(offset: number, text: string): void {
    this.#edit([offset, offset], text);
  }

  /** `around` writes the new code, given a stand-in for the old. */
  wrap(node: t.Node, around: (inner: string) => string): void {
    const [start, end] = spanOf(node);
    const [before = "", after = ""] = around("\0").split("\0");
    this.insert(start, before);
    this.insert(end, after);
  }

  /** Gives a property another key, or puts code around its value, or both. */
  change(property: t.ObjectProperty, { key, around }: { key?: string; around?: (inner: string) => string }): void {
    if (property.shorthand) {
      const name = nameOf(property) ?? "";
      this.replace(property, this.entry(key ?? name, around?.(name) ?? name));
      return;
    }
    if (key !== undefined) {
      if (property.computed) throw new Obstacle(`the key that becomes "${key}" is computed`);
      this.replace(property.key, property.key.type === "StringLiteral" ? this.quote(key) : key);
    }
    if (around) this.wrap(property.value, around);
  }

  #changesOf(literal: Literal): EntryChanges {
    const changes = this.#entryChanges.get(literal) ?? { removed: new Set(), added: new Map() };
    this.#entryChanges.set(literal, changes);
    return changes;
  }

  /** Removes a property or an element. */
  remove(entry: t.Node): void {
    const literal = this.module.parentOf(entry);
    if (literal?.type === "ObjectExpression" || literal?.type === "ArrayExpression")
      this.#changesOf(literal).removed.add(entry);
    this.#gone.push(spanOf(entry));
  }

  add(literal: Literal, key: string, value: string): void {
    this.#changesOf(literal).added.set(key, this.entry(key, value));
  }

  #entryEdits(literal: Literal, changes: EntryChanges): TextEdit[] {
    const entries = entriesOf(literal);
    const removed = entries.filter((entry) => changes.removed.has(entry)).map(spanOf);
    const added = [...changes.added.values()];
    const writers = added.map((text) => () => text);
    const anchor = entries.findLast((entry) => !changes.removed.has(entry));
    if (added.length === 0) return removeEntries(this.code, removed, false);
    if (anchor) {
      const hasLastComma = this.code.commaAfter(spanOf(entries.at(-1) ?? anchor)) !== undefined;
      const additions = addEntries(this.code, spanOf(anchor), writers, hasLastComma);
      return [...additions, ...removeEntries(this.code, removed, false)];
    }
    const padded = () => this.braces(...added).slice(1, -1);
    return replaceEntries(this.code, spanOf(literal), removed, removed.length > 0 ? writers : [padded], false);
  }

  toEdits(): TextEdit[] {
    const renames = this.subject.renames.filter(({ range }) => !this.#gone.some((gone) => contains(gone, range)));
    const entryEdits = [...this.#entryChanges].flatMap(([literal, changes]) => this.#entryEdits(literal, changes));
    return [...this.#edits.values(), ...renames, ...entryEdits];
  }
}
