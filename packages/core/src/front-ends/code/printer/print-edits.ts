import type { Printed } from "../../../contract/front-end.ts";
import type { Place, TextFile } from "../../../contract/place.ts";
import { copiesIn, type Edit, type Fragment, type TextEdit } from "../../../edit/edits.ts";
import { indentAt } from "../../../edit/layout.ts";
import { haveOverlap, mergeTextEdits } from "../../../edit/text-edits.ts";
import type { Located } from "../../../json/located.ts";
import { contains } from "../../../json/range.ts";
import { groupBy } from "../../../util/group-by.ts";
import { memoize } from "../../../util/memoize.ts";
import { codeAt } from "../../tree/navigate.ts";
import type { ServedCard } from "../served-card.ts";
import { CodeText } from "./code-text.ts";
import { printEntryChanges } from "./entry-changes.ts";
import { isLiteral, type CodeStyle } from "./literals.ts";
import { Repair, Unprintable, type PrintContext } from "./repair.ts";
import { quoteOf } from "./style.ts";
import { writeKey, writeValue } from "./write-value.ts";

function printRename(repair: Repair, at: Located, key: string): TextEdit {
  const container = repair.editable(at.parent ?? at);
  const { whole, value } = repair.rangesOf(at);
  const { keyPlace } = repair.card.entryAt(at);
  if (keyPlace?.range[0] !== whole[0]) throw new Unprintable("form");
  const quote = quoteOf(codeAt(keyPlace));
  const style: CodeStyle = quote ? { ...repair.style, quote, keyForm: "quoted" } : { ...repair.style, keyForm: "bare" };
  const text = writeKey(container, key, style);
  return value[0] === whole[0] ? { range: [whole[0], whole[0]], text: `${text}: ` } : { range: keyPlace.range, text };
}

const LITERAL_TYPE =
  /\bLiteral\[[^\]]{1,500}\]|(["'])[\w/+.-]{1,60}\1(?=\s*\|(?!\|))|(?<!\|)\|\s*(["'])[\w/+.-]{1,60}\2/g;
const literalTypesIn = memoize((file: TextFile) => [...file.text.matchAll(LITERAL_TYPE)], new WeakMap());

/** A type of the file that lists a string, as `"text" | "file"` and `Literal["text"]` do. It would refuse another. */
function literalTypeWith(value: string, file: TextFile): Place | undefined {
  const type = literalTypesIn(file).find(([code]) => code.includes(`"${value}"`) || code.includes(`'${value}'`));
  return type && { file, range: [type.index, type.index + type[0].length] };
}

function printSet(repair: Repair, at: Located, fragment: Fragment, isRenamed: boolean): TextEdit {
  const { parent } = at;
  if (!parent) throw new Unprintable("form");
  // A new scalar goes where the old one is written. Anything else replaces the entry, so a constant keeps its type.
  if (typeof fragment !== "object" && typeof at.value !== "object") {
    const { place } = repair.editable(at);
    const { ranges, keyPlace } = repair.card.entryAt(at);
    if (!ranges && !keyPlace && parent.isObject()) throw new Unprintable("form");
    if (!isLiteral(codeAt(place))) repair.obstacle = "form";
    else if (at.isString()) repair.dependent ??= literalTypeWith(at.value, repair.file);
    const style = { ...repair.style, quote: quoteOf(codeAt(place)) ?? repair.style.quote };
    return { range: place.range, text: writeValue(repair, fragment, parent, undefined, style) };
  }
  repair.editable(parent);
  const { whole, value } = repair.rangesOf(at);
  const isNameKept = copiesIn(fragment).some(({ pointer }) => pointer === at.pointer);
  if (!isNameKept && !contains(value, repair.card.entryAt(at).value.place.range)) repair.obstacle = "form";
  repair.dropped.push(value);
  const isShorthand = repair.card.entryAt(at).keyPlace?.range[0] === value[0];
  const text = writeValue(repair, fragment, parent, indentAt(repair.code.text, whole[0]), repair.style);
  return { range: value, text: isShorthand && !isRenamed ? `${at.name}: ${text}` : text };
}

function toTextEdits(repair: Repair, edits: readonly Edit[]): TextEdit[] {
  const renamed = new Set(edits.flatMap((edit) => (edit.op === "rename" ? edit.at.pointer : [])));
  const removals = edits.flatMap((edit) => (edit.op === "remove" ? edit.at : []));
  const insertions = edits.filter((edit) => edit.op === "insert");
  const containers = [...removals.map(({ parent }) => parent), ...insertions.map(({ into }) => into)];
  const textEdits = edits.flatMap((edit) => {
    if (edit.op === "splice" && !edit.isInCode) throw new Unprintable("form");
    if (edit.op === "splice") return { range: edit.range, text: edit.text };
    if (edit.op === "rename") return printRename(repair, edit.at, edit.key);
    return edit.op === "set" ? printSet(repair, edit.at, edit.value, renamed.has(edit.at.pointer)) : [];
  });
  for (const [pointer, [container]] of groupBy(containers, (node) => node?.pointer)) {
    if (!container) throw new Unprintable("form");
    const removed = removals.filter(({ parent }) => parent?.pointer === pointer);
    const added = insertions.filter(({ into }) => into.pointer === pointer);
    textEdits.push(...printEntryChanges(repair, container, removed, added));
  }
  return textEdits;
}

const codeTextOf = memoize((file: TextFile) => new CodeText(file), new WeakMap());

/** Turns structural edits into one replacement that keeps the file's quotes, comments and layout. */
export function printEdits(edits: readonly Edit[], card: ServedCard, context: PrintContext): Printed {
  const code = codeTextOf(context.file);
  const repair = new Repair(card, code, context);
  try {
    const textEdits = toTextEdits(repair, edits);
    // One constant can stand at two places of a card, where a repair would edit it twice.
    const distinct = [...new Map(textEdits.map((edit) => [JSON.stringify(edit), edit])).values()];
    if (haveOverlap(distinct)) return { obstacle: "form" };
    const merged = mergeTextEdits(code.text, distinct);
    const edit = context.spelling.realign?.(code.text, merged) ?? merged;
    const obstacle = repair.losesComment ? "form" : repair.obstacle;
    return obstacle ? { edit, obstacle } : { edit, dependent: repair.dependent };
  } catch (error) {
    if (error instanceof Unprintable) return { obstacle: error.obstacle };
    throw error;
  }
}
