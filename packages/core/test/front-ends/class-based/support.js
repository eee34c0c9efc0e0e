// Tables of small programs, for Java and C#.
import { expect, test } from "vitest";
import { analysesOf, findingsOf, fixedFiles } from "../analysis/support.js";

export const PLAIN = '"http://tides.harbour.dev/a2a"';
export const SECURE = '"https://tides.example.com/a2a"';

export function edited(text, ...pairs) {
  for (let index = 0; index < pairs.length; index += 2) {
    expect(text).toContain(pairs[index]);
    text = text.replace(pairs[index], () => pairs[index + 1]);
  }
  return text;
}

export const cardsIn = (files) => Object.values(analysesOf(files)).flatMap(({ cards }) => cards);

/** The one card of a program as it is served. An unknown value is its code in braces. */
export function servedBy(files) {
  const cards = cardsIn(files);
  expect(cards).toHaveLength(1);
  return JSON.parse(cards[0].source.document.text);
}

/** Each row has the rules that an edit of the program gives, and the edit as pairs of old and new text. */
export function testFindings(program, rows) {
  test.each(Object.entries(rows))("%s", (_, [rules, ...pairs]) => {
    const files = program(...pairs);
    expect(cardsIn(files)).not.toEqual([]);
    expect(findingsOf(files).map(({ rule }) => rule)).toEqual(rules);
  });
}

/** Each row has a part of the program, what is wrong in its place, and what the fix makes of that. */
export function testFixes(program, rows) {
  test.each(Object.entries(rows))("%s", (_, [part, wrong, right]) => {
    expect(fixedFiles(program(part, wrong))).toEqual(program(part, right));
  });
}

/** The files with a BOM, CRLF and tabs. */
export const asOnWindows = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [
      path,
      `\uFEFF${text.replaceAll("\n", "\r\n").replaceAll("    ", "\t")}`,
    ]),
  );
