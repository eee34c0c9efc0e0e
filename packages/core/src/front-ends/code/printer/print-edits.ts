import type { PrintObstacle, Printed, TextFile } from "../../../contract/front-end.ts";
import { copiesIn, type Edit, type Fragment, type Insertion, type TextEdit } from "../../../edit/edits.ts";
import { indentAt } from "../../../edit/layout.ts";
import { haveOverlap, mergeTextEdits } from "../../../edit/text-edits.ts";
import { Located } from "../../../json/located.ts";
import type { Range } from "../../../json/range.ts";
import { groupBy } from "../../../util/group-by.ts";
import type { Language } from "../language.ts";
import { codeAt, type ServedCard } from "../served-card.ts";
import type { EntryRanges, Value } from "../values.ts";
import { CodeText } from "./code-text.ts";
import { addEntries, removeEntries } from "./entries.ts";
import { printFragment, printKey, type CodeStyle } from "./literals.ts";
import { quoteOf, styleOf } from "./style.ts";

export interface PrintContext {
  /** The linted file, which is the only one that a fix may touch. */
  file: TextFile;
  language: Language;
  isShared: (value: Value) => boolean;
}

/** One string, number or constant such as `True`, and no expression that works a value out. */
const LITERAL = /^(?:[rRuU]?(?:"[^"]*"|'[^']*'|"""[^"]*"""|'''[^']*''')|`[^`$]*`|-?[\d.]+|[Tt]rue|[Ff]alse|None|null)$/;
/** Indenting such code would change a string in it. */
const SPANS_LINES_IN_STRING = /"""|'''|`|\\[\r\n]/;

class Unprintable extends Error {
  constructor(readonly obstacle: PrintObstacle) {
    super(obstacle);
  }
}

const isWithin = ([start, end]: Range, [from, to]: Range): boolean => start >= from && end <= to;

/** Whether a fragment is or holds an object that is not copied. */
function hasNewObject(fragment: Fragment): boolean {
  if (fragment instanceof Located || typeof fragment !== "object" || fragment === null) return false;
  return !Array.isArray(fragment) || fragment.some(hasNewObject);
}

/** Prints the edits of one repair. */
class EditPrinter {
  /** Set where the edits can be written, but only a person can tell whether they should be. */
  obstacle: PrintObstacle | undefined;
  readonly #style: CodeStyle;
  readonly #copied: Range[] = [];
  readonly #dropped: Range[] = [];

  constructor(
    private readonly card: ServedCard,
    private readonly code: CodeText,
    private readonly context: PrintContext,
  ) {
    this.#style = styleOf(card.root, code, context.language);
  }

  print(edits: readonly Edit[]): TextEdit[] {
    const renamed = new Set(edits.flatMap((edit) => (edit.op === "rename" ? edit.at.pointer : [])));
    const removals = edits.flatMap((edit) => (edit.op === "remove" ? edit.at : []));
    const insertions = edits.filter((edit) => edit.op === "insert");
    const containers = [...removals.map(({ parent }) => parent), ...insertions.map(({ into }) => into)];
    const textEdits = edits.flatMap((edit) => {
      if (edit.op === "splice") throw new Unprintable("form");
      if (edit.op === "rename") return this.#rename(edit.at, edit.key);
      return edit.op === "set" ? this.#set(edit.at, edit.value, renamed.has(edit.at.pointer)) : [];
    });
    for (const [pointer, [container]] of groupBy(containers, (node) => node?.pointer)) {
      if (!container) throw new Unprintable("form");
      const removed = removals.filter(({ parent }) => parent?.pointer === pointer);
      const added = insertions.filter(({ into }) => into.pointer === pointer);
      textEdits.push(...this.#reshape(container, removed, added));
    }
    const comments = this.#dropped.flatMap((range) => this.code.commentsIn(range));
    if (comments.some((comment) => !this.#copied.some((range) => isWithin(comment, range)))) this.obstacle = "form";
    return textEdits;
  }

  /** The value at a place that is about to be edited. */
  #editable(at: Located): Value {
    const { value } = this.card.entryAt(at);
    if (value.place.file !== this.context.file) throw new Unprintable("otherFile");
    if (at.trail.some((node) => this.context.isShared(this.card.entryAt(node).value))) this.obstacle ??= "shared";
    return value;
  }

  #rangesOf(at: Located): EntryRanges {
    const { ranges } = this.card.entryAt(at);
    if (ranges?.file === this.context.file) return ranges;
    throw new Unprintable(ranges ? "otherFile" : "form");
  }

  #keyIn(container: Value, key: string, style: CodeStyle): string {
    // A key that is written and not served, as in `provider=None`, would then be there twice.
    if (container.kind !== "object" || container.members.some((member) => member.key === key && !member.value)) {
      throw new Unprintable("form");
    }
    return printKey(container.spell?.(key) ?? key, style);
  }

  #rename(at: Located, key: string): TextEdit {
    const container = this.#editable(at.parent ?? at);
    const { whole, value } = this.#rangesOf(at);
    const { keyPlace } = this.card.entryAt(at);
    if (keyPlace?.range[0] !== whole[0]) throw new Unprintable("form");
    const quote = quoteOf(codeAt(keyPlace));
    const style: CodeStyle = quote ? { ...this.#style, quote, keyForm: "quoted" } : { ...this.#style, keyForm: "bare" };
    const text = this.#keyIn(container, key, style);
    return value[0] === whole[0] ? { range: [whole[0], whole[0]], text: `${text}: ` } : { range: keyPlace.range, text };
  }

  #set(at: Located, fragment: Fragment, isRenamed: boolean): TextEdit {
    const { parent } = at;
    if (!parent) throw new Unprintable("form");
    // A new scalar goes where the old one is written. Anything else replaces the entry, so a constant keeps its type.
    if (typeof fragment !== "object" && typeof at.value !== "object") {
      const { place } = this.#editable(at);
      const { ranges, keyPlace } = this.card.entryAt(at);
      if (!ranges && !keyPlace && parent.isObject()) throw new Unprintable("form");
      if (!LITERAL.test(codeAt(place).replace(/\\./g, ""))) this.obstacle = "form";
      const style = { ...this.#style, quote: quoteOf(codeAt(place)) ?? this.#style.quote };
      return { range: place.range, text: this.#write(fragment, parent, undefined, style) };
    }
    this.#editable(parent);
    const { whole, value } = this.#rangesOf(at);
    const isNameKept = copiesIn(fragment).some(({ pointer }) => pointer === at.pointer);
    if (!isNameKept && !isWithin(this.card.entryAt(at).value.place.range, value)) this.obstacle = "form";
    this.#dropped.push(value);
    const isShorthand = parent.isObject() && value[0] === whole[0];
    const text = this.#write(fragment, parent, indentAt(this.code.text, whole[0]), this.#style);
    return { range: value, text: isShorthand && !isRenamed ? `${at.name}: ${text}` : text };
  }

  #reshape(at: Located, removed: Located[], insertions: Insertion[]): TextEdit[] {
    const container = this.#editable(at);
    const brackets = "isOpen" in container ? container.brackets : undefined;
    const demanded = (container.kind === "object" && container.demandedKeys) || [];
    if (!brackets || removed.some(({ name }) => demanded.includes(name))) throw new Unprintable("form");
    const rangeOf = (entry: Located): Range => {
      const { whole } = this.#rangesOf(entry);
      if (!isWithin(whole, brackets)) throw new Unprintable("form");
      return whole;
    };
    const gone = removed.map(rangeOf);
    this.#dropped.push(...gone);
    const isTuple = container.kind === "list" && this.code.text[brackets[0]] === "(";
    const removals = removeEntries(this.code, gone, isTuple);

    const removedKeys = new Set(removed.map(({ key }) => key));
    const kept = (at.isList() ? at.elements : at.members).filter(
      (entry) => !removedKeys.has(entry.key) && this.card.entryAt(entry).ranges,
    );
    const anchorOf = ({ after }: Insertion) => kept.find(({ key }) => key === after?.key) ?? kept.at(-1);
    const additions = [...groupBy(insertions, anchorOf)].flatMap(([anchor, added]) => {
      const writers = added.map((insertion) => (indent?: string) => this.#entry(container, insertion, indent));
      if (!anchor)
        return this.#fill(
          brackets,
          gone,
          isTuple,
          writers.map((write) => write()),
        );
      const comma = this.code.commaAfter(rangeOf(anchor)) ?? -1;
      const isFollowed = !removals.some(({ range }) => isWithin([comma, comma + 1], range));
      return addEntries(this.code, rangeOf(anchor), writers, isFollowed);
    });
    // Two fixes that are each right could together leave a tuple without a comma, so each spans all of it.
    const span = isTuple ? brackets.map((offset): TextEdit => ({ range: [offset, offset], text: "" })) : [];
    return [...additions, ...removals, ...span];
  }

  #fill([open, close]: Range, gone: Range[], isTuple: boolean, entries: string[]): TextEdit {
    const isEmpty = this.code.next(open + 1) === close - 1;
    const text = entries.join(", ") + (isEmpty && gone.length === 0 && !isTuple ? "" : ",");
    return { range: [open + 1, open + 1], text };
  }

  #entry(container: Value, { into, key, value }: Insertion, indent: string | undefined): string {
    const text = this.#write(value, into, indent, this.#style);
    if (key === undefined || container.kind !== "object") return text;
    const { keyForm } = container;
    return this.#keyIn(container, key, { ...this.#style, keyForm }) + (keyForm === "keyword" ? "=" : ": ") + text;
  }

  #write(fragment: Fragment, into: Located, indent: string | undefined, style: CodeStyle): string {
    const around = [this.card.root, ...into.trail.map((node) => this.card.entryAt(node).value)];
    const object = around.findLast((value) => value.kind === "object");
    if (object?.isTyped && hasNewObject(fragment)) throw new Unprintable("form");
    return printFragment(fragment, indent, style, (located, at) => this.#copy(located, into, at, style));
  }

  /** The code of a value, for another place. A name may mean something else outside the expression that has it. */
  #copy(at: Located, into: Located, indent: string | undefined, style: CodeStyle): string {
    const { value, ranges } = this.card.entryAt(at);
    const isInSameExpression = at.parent && this.#expressionAround(at.parent) === this.#expressionAround(into);
    if (!ranges || ranges.file !== this.context.file || !isInSameExpression) {
      if (value.kind !== "scalar") throw new Unprintable("form");
      if (ranges && !LITERAL.test(ranges.file.text.slice(...ranges.value))) this.obstacle = "form";
      return printFragment(value.value, undefined, style, String);
    }
    this.#copied.push(ranges.value);
    const text = this.code.text.slice(...ranges.value);
    const oldIndent = indentAt(this.code.text, ranges.whole[0]);
    if (indent === undefined || oldIndent === undefined || SPANS_LINES_IN_STRING.test(text)) return text;
    return text.replaceAll(style.lineEnd + oldIndent, style.lineEnd + indent);
  }

  /** The outermost list or object in which a container is written out, with no name between them. */
  #expressionAround(at: Located): Value {
    const { value } = this.card.entryAt(at);
    if (!at.parent) return value;
    const outer = this.card.entryAt(at.parent).value.place;
    const isInline = outer.file === value.place.file && isWithin(value.place.range, outer.range);
    return isInline ? this.#expressionAround(at.parent) : value;
  }
}

const texts = new WeakMap<TextFile, CodeText>();

/** Turns structural edits into one replacement that keeps the file's quotes, comments and layout. */
export function printEdits(edits: readonly Edit[], card: ServedCard, context: PrintContext): Printed {
  const code = texts.get(context.file) ?? new CodeText(context.file);
  texts.set(context.file, code);
  const printer = new EditPrinter(card, code, context);
  try {
    const textEdits = printer.print(edits);
    // One constant can stand at two places of a card, where a repair would edit it twice.
    const distinct = [...new Map(textEdits.map((edit) => [JSON.stringify(edit), edit])).values()];
    if (haveOverlap(distinct)) return { obstacle: "form" };
    const edit = mergeTextEdits(code.text, distinct);
    return printer.obstacle ? { edit, obstacle: printer.obstacle } : { edit };
  } catch (error) {
    if (error instanceof Unprintable) return { obstacle: error.obstacle };
    throw error;
  }
}
