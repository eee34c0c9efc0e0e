import type { TextEdit } from "../../../edit/edits.ts";
import { mergeTextEdits } from "../../../edit/text-edits.ts";
import { contains, type Range } from "../../../json/range.ts";
import type { NameResolver } from "../names/resolver.ts";
import { sdkConstant } from "../sdk/classes.ts";
import type { Sharing } from "../sharing.ts";
import { removeNodes, renameKey } from "../syntax/edits.ts";
import { codeOf, type SyntaxNode } from "../syntax/nodes.ts";
import { asWritten, type Evaluated, type KeyedItem, type PythonObject } from "../values/evaluated.ts";
import type { SdkImports } from "./imports.ts";

/** The value of an entry as it is written, with all the names on the way from the card. */
export function partOf(owner: Evaluated, value: Evaluated): Evaluated {
  return { ...asWritten(value), hops: [...owner.hops, ...value.hops] };
}

/** The edits that move one card to SDK 1.x, or the first reason why there are none. */
export class MigrationDraft {
  edits: TextEdit[] = [];
  obstacle: string | undefined;
  /** The expressions that the card is made of, and those of them that the edits change. */
  readonly visited = new Set<SyntaxNode>();
  readonly changed = new Set<SyntaxNode>();
  /** The code that the edits take out or replace. */
  readonly dropped: Range[] = [];
  readonly #quote: string;

  constructor(
    readonly card: PythonObject,
    readonly imports: SdkImports,
    private readonly names: NameResolver,
    private readonly sharing: Sharing,
  ) {
    this.#quote = /[=:[]\s*f?(["'])/.exec(codeOf(card.node))?.[1] ?? '"';
  }

  block(obstacle: string): void {
    this.obstacle ??= obstacle;
  }

  quoted(text: string): string {
    return this.#quote + text + this.#quote;
  }

  /** `name=value` in a call, and `"name": value` in a dict. */
  entryText({ node }: PythonObject, name: string, value: string): string {
    return node.type === "call" ? `${name}=${value}` : `${this.quoted(name)}: ${value}`;
  }

  /** How the code at a node names one of the SDK's classes. */
  classAt(site: SyntaxNode, name: string): string {
    const reference = this.imports.referenceAt(site, name);
    if (reference === undefined) this.block(`${name} cannot be imported where the card needs it`);
    return reference ?? name;
  }

  /** `what` names the value for the author. */
  change(value: Evaluated, what: string, edits: TextEdit[]): void {
    const hop = value.hops.find((each) => this.sharing.isReadOutsideCards(each));
    if (value.node.file !== this.card.node.file)
      this.block(`${what} is written in ${value.node.file.path ?? "another file"}`);
    else if (hop) this.block(`${what} comes from ${hop.variable.name}, which other code may read`);
    this.changed.add(value.node);
    this.edits.push(...edits);
  }

  rename(object: PythonObject, entry: KeyedItem, name: string): void {
    if (entry.key === name) return;
    const edit = entry.node && renameKey(entry.keyNode, name);
    if (edit) this.change(object, `"${entry.key}"`, [edit]);
    else this.block(`"${entry.key}" is not written out in its call`);
  }

  remove(owner: Evaluated, what: string, nodes: (SyntaxNode | undefined)[]): void {
    const written = nodes.filter((node) => node !== undefined);
    if (written.length < nodes.length) this.block(`${what} is not written out in its call`);
    if (written.length === 0) return;
    for (const node of written) this.drop(node, what);
    this.change(owner, what, removeNodes(written));
  }

  /** Notes that an edit takes a node's code out. */
  drop({ file, range }: SyntaxNode, what: string): void {
    if (file.comments?.some((comment) => contains(range, comment)))
      this.block(`a comment inside ${what} would be lost`);
    this.dropped.push(range);
  }

  /** The code of an expression that moves, with the edits that were made inside it. */
  take(node: SyntaxNode): string {
    const inside = this.edits.filter(({ range }) => contains(node.range, range));
    this.edits = this.edits.filter((edit) => !inside.includes(edit));
    const ends = node.range.map((offset): TextEdit => ({ range: [offset, offset], text: "" }));
    return mergeTextEdits(node.file.text, [...ends, ...inside]).text;
  }

  /** Writes out the members of the enums that 1.x lacks, wherever in an expression they stand. */
  replaceEnums(value: Evaluated): void {
    const nodes = [value.node];
    this.visited.add(value.node);
    for (const node of nodes) {
      const constant = node.type === "attribute" ? sdkConstant(this.names.pathOf(node)) : undefined;
      if (!constant?.isRemoved) {
        for (const child of node.children) nodes.push(child);
        continue;
      }
      const isMember = node.field === "object";
      const whole = (isMember ? node.parent : undefined) ?? node;
      if ((isMember && !codeOf(whole).endsWith(".value")) || whole.parent?.type === "interpolation") {
        this.block(`1.x has no ${codeOf(node)}`);
      }
      this.dropped.push(whole.range);
      this.change(value, codeOf(node), [{ range: whole.range, text: this.quoted(constant.value) }]);
    }
  }
}
