// What the tests of every language's reader share.
import { extname } from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import { oneMistake } from "../../../../../test/properties/mutations.js";
import { v03Card, v1Card } from "../../../../../test/properties/valid-cards.js";
import { findingsIn as findingsInJson, fixed as fixedJson } from "../../../../../test/support/findings.js";
import { forAll } from "../../../../../test/support/property.js";
import { filesInMemory } from "../../../../../test/support/repository.js";
import { codeFrontEnd } from "../../../src/front-ends/code/front-end.ts";
import { analyse, applyFixes, resolveSettings } from "../../../src/index.ts";

/** Replaces passages, given as pairs of old and new text, and fails if one is not there. */
export function edit(text, ...pairs) {
  if (pairs.length === 0) return text;
  const [from, to, ...rest] = pairs;
  expect(text).toContain(from);
  return edit(
    text.replace(from, () => to),
    ...rest,
  );
}

const withMistakes = (card, most) =>
  fc.tuple(card, fc.array(oneMistake, { maxLength: most })).map(([{ value, target }, mistakes]) => ({
    target,
    value: mistakes.reduce((changed, make) => make(changed), value),
  }));

/** Each is `{ value, target }`. */
export const faultyV1Card = withMistakes(v1Card, 2);
export const faultyV03Card = withMistakes(v03Card, 2);

/** Makes `choose(a, b, c)`, which picks one of its arguments. The same seed gives the same picks. */
export const chooser = fc.integer().map((seed) => {
  const create = () => {
    let state = seed;
    return (...options) => {
      state = (Math.imul(state, 1664525) + 1013904223) | 0;
      return options[(state >>> 16) % options.length];
    };
  };
  return Object.assign(create, { toString: () => `choices from seed ${seed}` });
});

const summaryOf = (findings) => findings.map(({ rule, severity, pointer }) => `${severity} ${rule} ${pointer}`).sort();

/**
 * The helpers take the text of the file at `path`, and optionally `{ files, config, path, isDiscovered }`. `files` are the other
 * files of its repository, by path. `languageFor` gives the `Language` of a path.
 */
export function harnessFor(languageFor, defaultPath) {
  const argumentsFor = (text, { files = {}, config = {}, path = defaultPath, isDiscovered } = {}) => [
    text,
    resolveSettings(config),
    {
      path,
      isDiscovered,
      repository: { files: filesInMemory({ ...files, [path]: text }), path },
      frontEnd: codeFrontEnd(languageFor(path), extname(path).slice(1)),
    },
  ];
  const analysisOf = (text, options) => analyse(...argumentsFor(text, options));
  const findingsIn = (text, options) => analysisOf(text, options).findings;
  const fixedText = (text, options) => applyFixes(...argumentsFor(text, options)).output ?? text;

  /** Each card as it would be served, with the pointers of its unknown values and of its open lists and objects. */
  const cardsIn = (text, options) =>
    analysisOf(text, options).cards.map(({ source: { name, layout, document, unknowns } }) => ({
      name,
      layout,
      value: document.root.value,
      unknown: unknowns.all.filter((at) => unknowns.expressionAt(at) !== undefined).map(({ pointer }) => pointer),
      open: unknowns.all.filter((at) => unknowns.isOpen(at)).map(({ pointer }) => pointer),
    }));

  /** Each finding as its rule and the first line of what it marks. One in an imported file starts with that file's path. */
  const marksIn = (text, options) =>
    findingsIn(text, options).map((finding) => {
      const { file, position } = finding.imported ?? { file: { text }, position: finding };
      const line = file.text.split(/\r\n?|\n/)[position.line - 1];
      const marked = line.slice(
        position.column - 1,
        position.endLine === position.line ? position.endColumn - 1 : undefined,
      );
      return [file.path, finding.rule, marked].filter(Boolean).join(" ");
    });

  /**
   * Checks that a card in code has the findings of its JSON form and, where each fix applies in both, the same result.
   * `print(value, choose)` writes a program, and `run(programs)` gives the cards that they build. `normalise` is
   * applied to both sides before they are compared.
   */
  function agreesWithJson({ cards, print, run, normalise = (value) => value, ...options }) {
    const repaired = [];
    forAll(cards, chooser, ({ value, target }, createChoose) => {
      const text = print(value, createChoose());
      const config = { target };
      const [inCode, inJson] = [findingsIn(text, { ...options, config }), findingsInJson(value, config)];
      expect(summaryOf(inCode), text).toEqual(summaryOf(inJson));

      const [fixableInCode, fixableInJson] = [inCode, inJson].map((findings) =>
        summaryOf(findings.filter(({ fixable }) => fixable)),
      );
      expect(fixableInJson, text).toEqual(expect.arrayContaining(fixableInCode));
      if (fixableInCode.length === 0 || fixableInCode.length < fixableInJson.length) return;
      const program = fixedText(text, { ...options, config });
      const left = findingsIn(program, { ...options, config });
      expect(
        left.filter(({ fixable }) => fixable),
        program,
      ).toEqual([]);
      if (!left.some(({ heldBack }) => heldBack)) repaired.push({ program, expected: fixedJson(value, config) });
    });

    expect(repaired.length).toBeGreaterThan(0);
    const built = run(repaired.map(({ program }) => program));
    repaired.forEach(({ program, expected }, index) =>
      expect(normalise(built[index]), program).toEqual(normalise(expected)),
    );
  }

  return { analysisOf, findingsIn, fixedText, cardsIn, marksIn, agreesWithJson };
}
