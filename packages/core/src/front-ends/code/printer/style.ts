import { indentAt } from "../../../edit/layout.ts";
import type { Spelling } from "../language.ts";
import { codeAt } from "../../tree/navigate.ts";
import type { ObjectValue } from "../values.ts";
import type { CodeText } from "./code-text.ts";
import type { CodeStyle } from "./literals.ts";

/** The quote that a string literal has, if new strings can have it too. */
export const quoteOf = (code: string): string | undefined => /^[a-z]{0,2}(['"])/i.exec(code)?.[1];

/** The style of a card, as its outermost object shows it. */
export function styleOf(root: ObjectValue, { text, lineEnd }: CodeText, spelling: Spelling): CodeStyle {
  const [open, close] = root.brackets ?? root.place.range;
  const firstEntry = root.members.find(({ ranges }) => ranges?.file === root.place.file)?.ranges?.whole[0];
  const outer = indentAt(text, close - 1);
  const inner = firstEntry === undefined ? undefined : indentAt(text, firstEntry);
  const isIndented = outer !== undefined && inner !== undefined && inner.length > outer.length;
  const quotes = root.members.flatMap(({ value }) =>
    value?.kind === "scalar" ? (quoteOf(codeAt(value.place)) ?? []) : [],
  );
  const inlineBrace = /\{( ?)["'\w]+:/.exec(text.slice(open, close));
  return {
    literals: spelling,
    // Where lists have types, a single quote makes a character.
    quote: (spelling.stringList && '"') ?? quotes[0] ?? /['"]/.exec(text.slice(open, close))?.[0] ?? '"',
    hasPrototypes: spelling.hasPrototypes ?? false,
    keyForm: root.keyForm,
    bracePadding: inlineBrace?.[1] ?? (root.keyForm === "bare" ? " " : ""),
    indentUnit: isIndented ? inner.slice(outer.length) : "    ",
    lineEnd,
  };
}
