import fc from "fast-check";
import { expect, it } from "vitest";
import { anyChange } from "../../../../test/properties/mutations.js";
import { v03Card, validCard } from "../../../../test/properties/valid-cards.js";
import { dual, skill, text, v03 } from "../../../../test/support/cards.js";
import { fixedText, rulesIn } from "../../../../test/support/findings.js";
import { forAll } from "../../../../test/support/property.js";
import { readVersion } from "../../src/compare/file-version.ts";
import { OldFindings, readEarlier } from "../../src/history/old-findings.ts";
import { resolveSettings } from "../../src/index.ts";

const PATH = "agent-card.json";

function newRules(before, after) {
  const history = { before: readEarlier(PATH, before, {}, resolveSettings({})), after: readVersion(PATH, after, {}) };
  return rulesIn(after, {}, { oldProblemsOf: new OldFindings([history]).testsFor(PATH) });
}

it.each([[{}], [{ migrateTo: "1.0" }]])("a fix under %j makes no finding new", (config) => {
  forAll(fc.oneof(v03Card, validCard), fc.array(anyChange, { maxLength: 3 }), ({ value }, changes) => {
    const before = text(changes.reduce((changed, change) => change(changed), value));
    const after = fixedText(before, config);
    if (after !== before) expect(newRules(before, after).filter((rule) => rule !== "no-secrets")).toEqual([]);
  });
});

it("a warning that a fix copies to the v1.0 layout stays old", () => {
  const before = text(v03({ url: "https://10.0.0.7/a2a" }));
  expect(rulesIn(fixedText(before))).toContain("no-private-host");
  expect(newRules(before, fixedText(before))).toEqual([]);
});

it("a second fault of an old kind is new, though the fixed card has the first too", () => {
  const skills = (...inputModes) => ({ skills: [skill({ inputModes })] });
  expect(newRules(text(v03(skills("file"))), text(dual(skills("file", "file"))))).toEqual(["media-type"]);
});
