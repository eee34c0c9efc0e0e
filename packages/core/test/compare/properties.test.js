import fc from "fast-check";
import { expect, test } from "vitest";
import { anyChange } from "../../../../test/properties/mutations.js";
import { style } from "../../../../test/properties/styles.js";
import { validCard } from "../../../../test/properties/valid-cards.js";
import { apiKey, bearer, card, needs, oauth, skill } from "../../../../test/support/cards.js";
import { fixedText } from "../../../../test/support/findings.js";
import { forAll } from "../../../../test/support/property.js";
import { changesIn, comparisonOf, idsIn } from "./support.js";

const messyCard = fc
  .tuple(validCard, fc.array(anyChange, { maxLength: 4 }))
  .map(([{ value }, changes]) => changes.reduce((changed, change) => change(changed), value));
const target = fc.constantFrom(undefined, "1.0", "dual", "0.3");

const ORDERED = /^(supportedInterfaces|additionalInterfaces|signatures|params|x-own)$/;

/** Rotates every list and object whose order means nothing. */
function reordered(value, by) {
  if (typeof value !== "object" || value === null) return value;
  const rotate = (list) => list.map((_, index) => list[(index + by) % list.length]);
  if (Array.isArray(value)) return rotate(value).map((entry) => reordered(entry, by));
  const members = Object.entries(value).map(([key, entry]) => [key, ORDERED.test(key) ? entry : reordered(entry, by)]);
  return Object.fromEntries(rotate(members));
}

test("a card never differs from a reformatted and reordered copy", () => {
  forAll(validCard, style, style, fc.nat(5), ({ value }, save, saveAgain, by) => {
    expect(comparisonOf(save(value), saveAgain(reordered(value, by)))).toEqual({
      changes: [],
      suppressed: 0,
      bump: "none",
    });
  });
});

test("migrating a valid card changes nothing but the top-level url", () => {
  forAll(validCard, style, target, ({ value }, save, target) => {
    const ids = idsIn(save(value), fixedText(save(value), { target }));
    expect(ids.filter((id) => id !== "top-level-url-removed")).toEqual([]);
  });
});

test("no card differs in a breaking way from its own fixed text, but for the warned loss of its url", () => {
  forAll(messyCard, style, target, (value, save, target) => {
    const { changes } = comparisonOf(save(value), fixedText(save(value), { target }));
    expect(changes.filter(({ id, level }) => level === "breaking" && id !== "top-level-url-removed")).toEqual([]);
  });
});

test("any two cards give whole messages, and positions inside the new text", () => {
  forAll(messyCard, messyCard, style, (before, after, save) => {
    const lines = save(after)
      .replace(/^\uFEFF/, "")
      .split(/\r?\n/);
    for (const { message, position } of comparisonOf(before, save(after)).changes) {
      expect(message).not.toContain("{{");
      expect(position.endLine).toBe(position.line);
      expect(position.column).toBeLessThan(position.endColumn);
      expect(position.endColumn).toBeLessThanOrEqual(lines[position.line - 1].length + 1);
    }
  });
});

test("a security change is breaking exactly if some caller loses the card or the skill", () => {
  const HOLDINGS = ["login", "key", "oauth", "read", "write"];
  const callers = HOLDINGS.reduce((sets, holding) => sets.flatMap((set) => [set, [...set, holding]]), [[]]);
  const requirement = fc.record(
    { login: fc.constant([]), key: fc.constant([]), oauth: fc.subarray(["read", "write"]) },
    { requiredKeys: [] },
  );
  const list = fc.array(requirement, { maxLength: 4 });
  const meets = (caller, alternatives) =>
    alternatives.length === 0 ||
    alternatives.some((one) =>
      Object.entries(one)
        .flat(2)
        .every((holding) => caller.includes(holding)),
    );
  const access = (caller, [ofCard, ofSkill]) => [
    meets(caller, ofCard),
    meets(caller, ofCard) && meets(caller, ofSkill),
  ];
  const asking = ([ofCard, ofSkill]) =>
    card({
      securitySchemes: { login: bearer, key: apiKey(), oauth: oauth() },
      securityRequirements: ofCard.map(needs),
      skills: [skill({ securityRequirements: ofSkill.map(needs) })],
    });

  forAll(fc.tuple(list, list), fc.tuple(list, list), fc.boolean(), (before, [ofCard, ofSkill], keepsCard) => {
    const after = [keepsCard ? before[0] : ofCard, ofSkill];
    const loses = (caller) => access(caller, before).some((had, index) => had && !access(caller, after)[index]);
    const isBreaking = changesIn(asking(before), asking(after)).some(({ level }) => level === "breaking");
    expect(isBreaking).toBe(callers.some(loses));
  });
});
