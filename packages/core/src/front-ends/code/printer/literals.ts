import type { Fragment } from "../../../edit/edits.ts";
import { Located } from "../../../json/located.ts";
import type { Spelling } from "../language.ts";
import type { ObjectValue } from "../values.ts";

const LONGEST_INLINE = 80;
const NAME = /^[A-Za-z_]\w*$/;
const LITERAL =
  /^(?:[rRuU@]?(?:"[^"]*"|'[^']*'|"""[^"]*"""|'''[^']*''')|`[^`$]*`|-?[\d.]+|[Tt]rue|[Ff]alse|None|null)$/;

/** How the code around a new value is written. */
export interface CodeStyle {
  literals: Pick<Spelling, "true" | "false" | "null" | "assignment" | "stringList">;
  quote: string;
  /** In JavaScript, `__proto__: x` sets the prototype and makes no member. */
  hasPrototypes: boolean;
  keyForm: ObjectValue["keyForm"];
  /** Inside the braces of a one-line object. */
  bracePadding: string;
  indentUnit: string;
  lineEnd: string;
}

/** One string, number or constant such as `True`, and no expression that works a value out. */
export const isLiteral = (code: string): boolean => LITERAL.test(code.replace(/\\./g, ""));

/** JSON's escapes mean the same in Python and JavaScript. */
export function quoted(text: string, quote: string): string {
  const json = JSON.stringify(text);
  if (quote === '"') return json;
  return `'${json.slice(1, -1).replace(/\\.|'/g, (part) => (part === "'" ? "\\'" : part === '\\"' ? '"' : part))}'`;
}

export function printKey(key: string, { keyForm, quote, hasPrototypes }: CodeStyle): string {
  if (hasPrototypes && key === "__proto__") return `[${quoted(key, quote)}]`;
  return keyForm !== "quoted" && NAME.test(key) ? key : quoted(key, quote);
}

/** Writes a value on one line where that fits. `indent` is that of its line, or none to stay on one line. */
export function printFragment(
  fragment: Fragment,
  indent: string | undefined,
  style: CodeStyle,
  copy: (located: Located, indent: string | undefined) => string,
): string {
  if (fragment instanceof Located) return copy(fragment, indent);
  if (fragment === null) return style.literals.null;
  if (typeof fragment === "boolean") return fragment ? style.literals.true : style.literals.false;
  if (typeof fragment !== "object")
    return typeof fragment === "string" ? quoted(fragment, style.quote) : String(fragment);

  const isList = Array.isArray(fragment);
  const keyStyle: CodeStyle = style.keyForm === "keyword" ? { ...style, keyForm: "quoted" } : style;
  const entriesAt = (inner: string | undefined) =>
    Object.entries(fragment).map(([key, value]: [string, Fragment]) => {
      const text = printFragment(value, inner, style, copy);
      if (isList) return text;
      const name = printKey(key, keyStyle);
      return name === text && keyStyle.keyForm === "bare" ? name : `${name}: ${text}`;
    });
  const [open, close, padding] = isList
    ? [...(style.literals.stringList ?? (["[", "]"] as const)), ""]
    : ["{", "}", style.bracePadding];
  const inline = entriesAt(undefined).join(", ");
  if (inline === "") return open + close;
  const fits = indent === undefined || (indent.length + inline.length < LONGEST_INLINE && !/[\r\n]/.test(inline));
  // Not every language takes a comma after the last argument.
  if (fits || style.literals.stringList) return open + padding + inline + padding + close;
  const inner = indent + style.indentUnit;
  return (
    open +
    entriesAt(inner)
      .map((entry) => `${style.lineEnd}${inner}${entry},`)
      .join("") +
    style.lineEnd +
    indent +
    close
  );
}
