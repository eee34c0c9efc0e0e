// The code of a new key or value, which may copy code that the card has already.
import type { Fragment } from "../../../edit/edits.ts";
import { indentAt } from "../../../edit/layout.ts";
import { Located } from "../../../json/located.ts";
import { contains } from "../../../json/range.ts";
import type { Value } from "../values.ts";
import { isLiteral, printFragment, printKey, type CodeStyle } from "./literals.ts";
import { Unprintable, type Repair } from "./repair.ts";

/** Indenting such code would change a string in it. */
const SPANS_LINES_IN_STRING = /"""|'''|`|\\[\r\n]/;

/** Whether a fragment is or holds an object that is not copied. */
function hasNewObject(fragment: Fragment): boolean {
  if (fragment instanceof Located || typeof fragment !== "object" || fragment === null) return false;
  return !Array.isArray(fragment) || fragment.some(hasNewObject);
}

/** Whether a fragment is a new list or object other than a list of strings. */
function needsOtherType(fragment: Fragment): boolean {
  const isText = (item: Fragment) => typeof (item instanceof Located ? item.value : item) === "string";
  return Array.isArray(fragment) ? fragment.length === 0 || !fragment.every(isText) : hasNewObject(fragment);
}

export function writeKey(container: Value, key: string, style: CodeStyle): string {
  // A key that is written and not served, as in `provider=None`, would then be there twice.
  if (container.kind !== "object" || container.members.some((member) => member.key === key && !member.value)) {
    throw new Unprintable("form");
  }
  return printKey(container.spell?.(key) ?? key, style);
}

export function writeValue(
  repair: Repair,
  fragment: Fragment,
  into: Located,
  indent: string | undefined,
  style: CodeStyle,
): string {
  const around = [repair.card.root, ...into.trail.map((node) => repair.card.entryAt(node).value)];
  const object = around.findLast((value) => value.kind === "object");
  if (object?.isTyped && hasNewObject(fragment)) throw new Unprintable("form");
  if (style.literals.stringList && needsOtherType(fragment)) throw new Unprintable("form");
  return printFragment(fragment, indent, style, (located, at) => copyValue(repair, located, into, at, style));
}

/** The code of a value, for another place. A name may mean something else outside the expression that has it. */
function copyValue(repair: Repair, at: Located, into: Located, indent: string | undefined, style: CodeStyle): string {
  const { value, ranges } = repair.card.entryAt(at);
  repair.repeat(at);
  const isInSameExpression = at.parent && expressionAround(repair, at.parent) === expressionAround(repair, into);
  if (ranges?.file !== repair.file || !isInSameExpression) {
    if (value.kind !== "scalar") throw new Unprintable("form");
    if (ranges && !isLiteral(ranges.file.text.slice(...ranges.value))) repair.obstacle = "form";
    return printFragment(value.value, undefined, style, String);
  }
  repair.copied.push(ranges.value);
  const text = repair.code.text.slice(...ranges.value);
  const oldIndent = indentAt(repair.code.text, ranges.whole[0]);
  if (indent === undefined || oldIndent === undefined || SPANS_LINES_IN_STRING.test(text)) return text;
  return text.replaceAll(style.lineEnd + oldIndent, style.lineEnd + indent);
}

/** The outermost list or object in which a container is written out, with no name between them. */
function expressionAround(repair: Repair, at: Located): Value {
  const { value } = repair.card.entryAt(at);
  if (!at.parent) return value;
  const outer = repair.card.entryAt(at.parent).value.place;
  const isInline = outer.file === value.place.file && contains(outer.range, value.place.range);
  return isInline ? expressionAround(repair, at.parent) : value;
}
