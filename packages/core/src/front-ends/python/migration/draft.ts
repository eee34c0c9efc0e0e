import type { Dependent } from "../../../contract/front-end.ts";
import type { TextEdit } from "../../../edit/edits.ts";
import { mergeTextEdits } from "../../../edit/text-edits.ts";
import type { Range } from "../../../json/range.ts";
import type { Evaluated, EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import type { ReadingContext } from "../../code/language.ts";
import { Obstacle } from "../../code/obstacle.ts";
import type { CodeText } from "../../code/printer/code-text.ts";
import { editEntries, replaceEntries } from "../../code/printer/entries.ts";
import { quoted } from "../../code/printer/literals.ts";
import { descendantsOf, isInside, keyOf } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { sdkConstant } from "../sdk/classes.ts";
import { optionsOf } from "../../analysis/values/parts.ts";

export interface FileToMigrate extends ReadingContext {
  code: CodeText;
  quote: string;
  indentUnit: string;
}

export const insertAt = (offset: number, text: string): TextEdit => ({ range: [offset, offset], text });

export const wrap = ({ range }: Node, before: string, after: string): TextEdit[] => [
  insertAt(range[0], before),
  insertAt(range[1], after),
];

/** The edits that move one card to SDK 1.x, and the first code that they would break. */
export class MigrationDraft {
  dependent: Dependent | undefined;
  readonly edits: TextEdit[] = [];
  /** The code that the edits take out or replace. */
  readonly dropped: Range[] = [];
  /** The expressions that the edits change. */
  readonly changed = new Set<Node>();

  /** `classAt` gives the code that names one of the SDK's classes at a place. */
  constructor(
    readonly file: FileToMigrate,
    readonly card: EvaluatedRecord,
    readonly classAt: (site: Node, name: string) => string,
  ) {}

  quoted(text: string): string {
    return quoted(text, this.file.quote);
  }

  /** `name=value` in a call, and `"name": value` in a dict. */
  entryText({ kind }: Node, name: string, value: string): string {
    return kind === "call" ? `${name}=${value}` : `${this.quoted(name)}: ${value}`;
  }

  /** A node that is about to be edited. */
  editable(node: Node | undefined, key: string): Node {
    if (!node) throw new Obstacle("migrationUnwritten", key);
    if (node.file !== this.file.module.file) throw new Obstacle("migrationElsewhere", key, node.file.path);
    this.changed.add(node.parent ?? node);
    return node;
  }

  /** Notes that a list, a dict or a constant gets another form, which no other code may rely on. */
  reshape(value: Evaluated): void {
    this.dependent ??= this.file.wire.dependents.ofValue(value);
  }

  drop({ range }: Node, key: string): void {
    if (this.file.code.commentsIn(range).length > 0) throw new Obstacle("migrationComment", key);
    this.dropped.push(range);
  }

  /** Removes entries of a call, a dict or a list, and adds others at its end. */
  changeEntries(container: Node, key: string, removed: (Node | undefined)[], added: string[] = []): void {
    if (removed.length + added.length === 0) return;
    this.editable(container, key);
    const isOwn = (node: Node | undefined): node is Node => node?.parent === container;
    const brackets = "brackets" in container ? container.brackets : undefined;
    if (!brackets || !("items" in container) || !removed.every(isOwn)) throw new Obstacle("migrationUnwritten", key);
    for (const node of removed) this.drop(node, key);

    const { code } = this.file;
    const ranges = removed.map(({ range }) => range);
    const last = container.items.findLast((item) => !removed.includes(item));
    this.changed.add(container);
    const writers = added.map((text) => () => text);
    if (last) this.edits.push(...editEntries(code, ranges, [[last.range, writers]]));
    else if (added.length > 0) this.edits.push(...replaceEntries(code, brackets, ranges, writers));
    else this.edits.push(...editEntries(code, ranges, []));
  }

  /** pydantic takes "true" for a boolean, as the environment gives it. A message raises. */
  refuseText(boolean: Evaluated, key: string): void {
    const { flow, names } = this.file.program;
    const isText = (value: Evaluated): boolean => {
      if (value.kind !== "unknown") return value.kind === "scalar" && typeof value.value === "string";
      const { node, pieces } = value;
      const callee = node.kind === "call" ? flow.calleeOf(node) : undefined;
      const effect = callee?.kind === "library" ? callee.row.effect : undefined;
      const isVariable = node.kind === "member" && names.pathOf(node.object) === "os.environ";
      const givesText = typeof effect === "function" || effect === "configures" || effect === "formats";
      return pieces !== undefined || isVariable || givesText;
    };
    if (optionsOf(boolean).some(isText)) throw new Obstacle("migrationBoolean", key);
  }

  /** Writes out the members of the enums that 1.x lacks, wherever in a value they stand but in `moved` code. */
  replaceEnums(whole: Evaluated, key: string, moved?: Node): void {
    for (const value of optionsOf(whole).filter(({ node }) => !moved || !isInside(node, moved))) {
      const edits = this.#enumEdits(value.node);
      if (edits.length === 0) continue;
      this.editable(value.node, key);
      if (value.kind === "scalar") this.reshape(value);
      this.edits.push(...edits);
      this.dropped.push(...edits.map(({ range }) => range));
    }
  }

  /** The code of an expression in 1.x, to be written at another place. */
  codeOf(node: Node): string {
    return mergeTextEdits(node.file.text, [...wrap(node, "", ""), ...this.#enumEdits(node)]).text;
  }

  /** An enum's `.name`, and its text in an f-string, are not its value. Such a use stays, and holds the fix back. */
  #enumEdits(expression: Node): TextEdit[] {
    return descendantsOf([expression]).flatMap((node) => {
      const value = node.kind === "member" ? this.file.program.evaluate(node) : undefined;
      const constant = value?.kind === "scalar" && value.node === node ? sdkConstant(value.constant) : undefined;
      const isWhole = node.parent?.kind !== "member" && node.parent?.kind !== "template";
      const isAlias = node.kind === "member" && keyOf(node) === "value" && node.object.kind === "name";
      return constant?.isRemoved && isWhole && !isAlias ? { range: node.range, text: this.quoted(constant.value) } : [];
    });
  }
}
