import { Linter } from "eslint";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import agentCard from "../../packages/eslint-plugin/src/index.ts";
import { errorsIn, findingsIn, fixedText } from "../support/findings.js";
import { forAll } from "../support/property.js";
import { anyChange, oneMistake, placesIn } from "./mutations.js";
import { parse, style } from "./styles.js";
import { v03Card, v1Card, validCard } from "./valid-cards.js";

const config = fc.record(
  { target: fc.constantFrom("1.0", "dual", "0.3"), migrateTo: fc.constant("1.0") },
  { requiredKeys: [] },
);
const messyText = fc
  .tuple(validCard, fc.array(anyChange, { maxLength: 4 }), style)
  .map(([{ value }, changes, save]) => save(changes.reduce((changed, change) => change(changed), value)));
const brokenText = fc
  .tuple(messyText, fc.nat(), fc.nat(40), fc.string({ unit: fc.constantFrom(...'{}[]",:\\/*\n\r\uD83C 1a') }))
  .map(
    ([text, pick, length, typed]) =>
      text.slice(0, pick % text.length) + typed + text.slice((pick % text.length) + length),
  );

const applied = (text, { range, text: replacement }) => {
  const bare = text.replace(/^\uFEFF/, "");
  return bare.slice(0, range[0]) + replacement + bare.slice(range[1]);
};

it("finds no error in a valid card, however it is saved", () => {
  forAll(validCard, style, ({ value, target }, save) => {
    expect(errorsIn(save(value), { target })).toEqual([]);
    if (target !== "0.3") expect(errorsIn(save(value))).toEqual([]);
  });
});

it("gives one mistake one finding", () => {
  // A card may rightly have warnings before the mistake, such as a scheme that nothing requires.
  const key = ({ rule, pointer }) => `${rule} ${pointer.replace(/_(\w)/g, (_, letter) => letter.toUpperCase())}`;
  forAll(v1Card, oneMistake, style, ({ value }, mistake, save) => {
    const known = new Set(findingsIn(value).map(key));
    const mistaken = mistake(value);
    // A scheme that only a skill required is rightly unused once the skills are gone.
    const isRightlyUnused = ({ rule }) => rule === "no-unused-scheme" && !mistaken.skills;
    expect(
      findingsIn(save(mistaken))
        .filter((finding) => !known.has(key(finding)) && !isRightlyUnused(finding))
        .map(key),
    ).toEqual([expect.any(String)]);
  });
});

it("keeps every range inside any text", () => {
  forAll(fc.oneof(messyText, brokenText, fc.string({ unit: "binary" }), fc.json()), config, (text, options) => {
    const lines = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
    for (const { line, column, endLine, endColumn } of findingsIn(text, { ...options, extends: "all" })) {
      expect(Math.min(line, column)).toBeGreaterThanOrEqual(1);
      expect(endLine - line || endColumn - column).toBeGreaterThanOrEqual(0);
      expect(column).toBeLessThanOrEqual(lines[line - 1].length + 1);
      expect(endColumn).toBeLessThanOrEqual(lines[endLine - 1].length + 1);
    }
  });
});

describe("a fix", () => {
  it("leaves valid JSON without a repeated key, and so does each suggestion", () => {
    forAll(messyText, config, (text, options) => {
      const suggestions = findingsIn(text, options).flatMap((finding) => finding.suggestions);
      for (const result of [fixedText(text, options), ...suggestions.map(({ fix }) => applied(text, fix))]) {
        expect(findingsIn(result).filter(({ rule }) => /valid-json|no-duplicate-keys/.test(rule))).toEqual([]);
      }
    });
  });

  it("converges", () => {
    forAll(fc.oneof(messyText, brokenText), config, (text, options) => {
      expect(findingsIn(fixedText(text, options), options).filter(({ fixable }) => fixable)).toEqual([]);
    });
  });

  it("migrates any valid v0.3 card to one without errors", () => {
    forAll(v03Card, style, fc.constantFrom("1.0", "dual"), ({ value }, save, target) => {
      expect(errorsIn(fixedText(save(value), { target }), { target })).toEqual([]);
    });
  });

  it("keeps every value that it does not own", () => {
    const RESPELLED = /^(text|true|jsonrpc|http\+json|api_?key|http|oauth2|openidconnect|mutualtls|[\d.]+|)$/i;
    // An HTTP scheme is not case-sensitive, so "Bearer" in a wrapper keeps the "bearer" of the half that goes.
    const normal = (key, value) => (/^scheme$/i.test(key) ? value.toLowerCase() : value);
    const textsIn = (text) =>
      placesIn(parse(text)).flatMap(({ key, value }) => (typeof value === "string" ? normal(key, value) : []));
    const ownDataIn = (text) =>
      placesIn(parse(text)).flatMap(({ key, value }) =>
        /^(x-own|params)$/.test(key) && value ? JSON.stringify(value) : [],
      );
    forAll(messyText, config, (text, options) => {
      const after = fixedText(text, options);
      expect(textsIn(after)).toEqual(expect.arrayContaining(textsIn(text).filter((each) => !RESPELLED.test(each))));
      expect(new Set(ownDataIn(after))).toEqual(new Set(ownDataIn(text)));
    });
  });

  it("never loosens authentication", () => {
    // Each alternative as the schemes and scopes that it needs. A split scheme counts under its first name.
    const alternativesIn = (list) =>
      list.map((requirement) =>
        placesIn(requirement).flatMap(({ path, value }) => {
          const [name] = path.filter((step) => !/^(schemes|list|\d+)$/i.test(step));
          const scheme = name?.replace(/_(clientCredentials|authorizationCode)$/, "");
          return scheme === undefined || value === null
            ? []
            : typeof value === "string"
              ? `${scheme}:${value}`
              : scheme;
        }),
      );
    const askedBy = (owner) => {
      const fields = Object.entries(owner ?? {}).filter(([key]) => /^security(_?requirements)?$/i.test(key));
      const alternatives = fields.flatMap(([, list]) => (Array.isArray(list) ? alternativesIn(list) : []));
      return alternatives.length > 0 ? alternatives : [[]];
    };
    const ownersIn = (card) => [card, ...(Array.isArray(card.skills) ? card.skills : [])];

    forAll(messyText, config, (text, options) => {
      const after = ownersIn(parse(fixedText(text, options)));
      for (const [index, owner] of ownersIn(parse(text)).entries()) {
        for (const now of askedBy(after[index])) {
          expect(askedBy(owner).some((before) => before.every((need) => now.includes(need)))).toBe(true);
        }
      }
    });
  });

  it("gives the same bytes through ESLint", () => {
    const linter = new Linter();
    forAll(messyText, config, (text, options) => {
      const eslintConfig = [agentCard.configs.recommended, { settings: { "agent-card": options } }];
      expect(linter.verifyAndFix(text, eslintConfig, "agent-card.json").output).toBe(fixedText(text, options));
    });
  });
});
