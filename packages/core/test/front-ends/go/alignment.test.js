import { expect, test } from "vitest";
import { realign } from "../../../src/front-ends/go/alignment.ts";

function replaced(text, from, to) {
  const start = text.indexOf(from);
  const { range, text: written } = realign(text, { range: [start, start + from.length], text: to });
  return text.slice(0, range[0]) + written + text.slice(range[1]);
}

test("the values of a run of entries move with its longest key", () => {
  const text = '{\n\tID:       "a",\n\tExamples: nil,\n\tTags: []string{\n\t\t"b",\n\t},\n}';
  expect(replaced(text, "\tExamples: nil,\n", "")).toBe('{\n\tID: "a",\n\tTags: []string{\n\t\t"b",\n\t},\n}');
});

test("slashes in a string start no comment", () => {
  const text = '\ta = "x //y" // one\n\tb = "z"     // two\n';
  expect(replaced(text, '"z"', '"longest"')).toBe('\ta = "x //y"   // one\n\tb = "longest" // two\n');
});

test("code that gofmt has not seen keeps its layout", () => {
  expect(replaced('\tID: "a",\n\tName: "b",\n', '"b"', '"c"')).toBe('\tID: "a",\n\tName: "c",\n');
});
