import type { TextEdit } from "../../../edit/edits.ts";
import { indentAt } from "../../../edit/layout.ts";
import { applyTextEdits } from "../../../edit/text-edits.ts";
import { contains, type Range } from "../../../json/range.ts";
import { memoize } from "../../../util/memoize.ts";
import type { CodeText } from "../../code/printer/code-text.ts";
import { editEntries, replaceEntries, type Writer } from "../../code/printer/entries.ts";
import { quoted, type CodeStyle } from "../../code/printer/literals.ts";
import { quoteOf } from "../../code/printer/style.ts";
import { codeAt } from "../../tree/navigate.ts";
import type { EntryNode, ListNode, Node, RecordNode } from "../../tree/nodes.ts";

/** Writes new code around the old. */
export type Wrapper = (inner: string) => string;

const SUPPRESSION = "agent-card-lint-ignore";

/** Collects edits in place, so comments and layout stay. An edit that is made twice counts once. */
export class Rewrite {
  readonly #edits = new Map<string, TextEdit>();
  readonly #changed = new Set<ListNode | RecordNode>();
  readonly #changesOf = memoize((container: ListNode | RecordNode) => {
    this.#changed.add(container);
    return { removed: new Set<Node>(), added: new Map<string, Writer>() };
  });

  /** `renames` may lie inside code that moves. */
  constructor(
    readonly code: CodeText,
    private readonly style: CodeStyle,
    private readonly renames: readonly TextEdit[],
  ) {}

  quote(text: string): string {
    return quoted(text, this.style.quote);
  }

  braces(...entries: string[]): string {
    return `{${this.style.bracePadding}${entries.join(", ")}${this.style.bracePadding}}`;
  }

  /** A list or an object with each entry on a line of its own, where its first line has an `indent`. */
  block(brackets: "[]" | "{}", writers: Writer[], indent: string | undefined): string {
    const inner = indent === undefined ? undefined : indent + this.style.indentUnit;
    const entries = writers.map((write) => write(inner));
    if (inner === undefined) return brackets === "{}" ? this.braces(...entries) : `[${entries.join(", ")}]`;
    const lines = entries.map((entry) => `${this.code.lineEnd}${inner}${entry},`);
    return `${brackets.charAt(0)}${lines.join("")}${this.code.lineEnd}${indent ?? ""}${brackets.charAt(1)}`;
  }

  indentOf({ range }: Node): string | undefined {
    return indentAt(this.code.text, range[0]);
  }

  /** The code of a node, for another place. */
  codeOf(node: Node): string {
    const [offset] = node.range;
    const renames = this.renames.filter(({ range }) => contains(node.range, range));
    const shifted = renames.map(({ range, text }): TextEdit => ({
      range: [range[0] - offset, range[1] - offset],
      text,
    }));
    return applyTextEdits(codeAt(node), shifted);
  }

  /** The suppression comments of an entry that has its lines to itself: the one above it, and the one after it. */
  #suppressionsOf(entry: Node): Range[] {
    const { code } = this;
    const end = code.endOfLine((code.commaAfter(entry.range) ?? entry.range[1] - 1) + 1);
    if (end === undefined || this.indentOf(entry) === undefined) return [];
    const above = code.commentsIn([code.previous(entry.range[0]), entry.range[0]]).slice(-1);
    return [
      ...above.filter(([start]) => indentAt(code.text, start) !== undefined),
      ...code.commentsIn([entry.range[1], end]),
    ].filter((range) => code.text.slice(...range).includes(SUPPRESSION));
  }

  /** Writes new code for an entry, with that entry's suppression comments before it. */
  withSuppressions(entry: Node | undefined, text: string): Writer {
    const comments = entry ? this.#suppressionsOf(entry).map((range) => this.code.text.slice(...range)) : [];
    const inline = (comment: string) => `/*${comment.slice(2).replaceAll("*/", "").trimEnd()} */ `;
    return (indent) =>
      comments.map((each) => (indent === undefined ? inline(each) : each + this.code.lineEnd + indent)).join("") + text;
  }

  /** Takes out the suppression comments of an entry. One after an entry that `isRemoved` takes the line along. */
  #removeSuppressions(entry: Node, isRemoved: boolean): void {
    const { code } = this;
    const lineStart = (offset: number) => offset - (indentAt(code.text, offset)?.length ?? 0);
    for (const [start, end] of this.#suppressionsOf(entry)) {
      if (start < entry.range[0]) this.edit([lineStart(start), lineStart(entry.range[0])], "");
      else if (isRemoved) this.edit([lineStart(entry.range[0]), code.afterSpaces(end) + code.lineEnd.length], "");
      else this.edit([code.previous(start), end], "");
    }
  }

  replace(entry: Node, text: string): void {
    this.#removeSuppressions(entry, false);
    this.edit(entry.range, text);
  }

  edit(range: Range, text: string): void {
    this.#edits.set(`${range.join()} ${text}`, { range, text });
  }

  wrap({ range: [start, end] }: Node, around: Wrapper): void {
    const [before = "", after = ""] = around("\0").split("\0");
    this.edit([start, start], before);
    this.edit([end, end], after);
  }

  /** Gives an entry another key, or puts code around its value, or both. */
  change(entry: EntryNode, { key, around }: { key?: string; around?: Wrapper }): void {
    const [start] = entry.range;
    if (start === entry.value.range[0]) {
      const shorthand = codeAt(entry);
      this.edit(entry.range, `${key ?? shorthand}: ${around?.(shorthand) ?? shorthand}`);
      return;
    }
    const isQuoted = quoteOf(codeAt(entry.key)) !== undefined || entry.key.range[0] > start;
    if (key !== undefined) this.edit(entry.key.range, isQuoted ? this.quote(key) : key);
    if (around) this.wrap(entry.value, around);
  }

  remove(item: Node): void {
    const { parent } = item;
    if (parent?.kind === "list" || parent?.kind === "record") this.#changesOf(parent).removed.add(item);
    this.#removeSuppressions(item, true);
  }

  /** Adds an entry at the end. */
  add(container: ListNode | RecordNode, entry: string | Writer): void {
    const write = typeof entry === "string" ? () => entry : entry;
    this.#changesOf(container).added.set(write(undefined), write);
  }

  #entryEdits(container: ListNode | RecordNode): TextEdit[] {
    const { code } = this;
    const { items, range } = container;
    const { removed, added } = this.#changesOf(container);
    const gone = items.filter((item) => removed.has(item)).map((item) => item.range);
    const anchor = items.findLast((item) => !removed.has(item));
    const writers = [...added.values()];
    if (!anchor && writers.length > 0) {
      const padded = () => this.braces(...added.keys()).slice(1, -1);
      return replaceEntries(code, range, gone, gone.length > 0 ? writers : [padded]);
    }
    return editEntries(code, gone, anchor ? [[anchor.range, writers]] : []);
  }

  /** Code that is removed or replaced takes the edits inside it along. */
  toEdits(): TextEdit[] {
    const all = [
      ...this.#edits.values(),
      ...[...this.#changed].flatMap((each) => this.#entryEdits(each)),
      ...this.renames,
    ];
    let end = 0;
    return all
      .sort(({ range: a }, { range: b }) => a[0] - b[0] || a[1] - b[1])
      .flatMap(({ range, text }): TextEdit[] => {
        if (range[0] < end && range[1] <= end) return [];
        const start = Math.max(range[0], end);
        end = range[1];
        return [{ range: [start, end], text }];
      });
  }
}
