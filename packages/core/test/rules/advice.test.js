import { expect, it } from "vitest";
import { bearer, card, needs, secured, skill } from "../../../../test/support/cards.js";
import { rulesIn } from "../../../../test/support/findings.js";

const reports = (rule, value) => rulesIn(value, { extends: "all" }).includes(rule);

it("gives advice only under the preset all", () => {
  const value = card({ version: "latest" });
  expect(rulesIn(value)).toEqual([]);
  expect(rulesIn(value, { extends: "all" }).sort()).toEqual([
    "require-auth",
    "require-provider",
    "require-signature",
    "semver-version",
    "skill-examples",
  ]);
});

it.each([
  ["1.4.0-rc.1+build.7", false],
  ["v1.4.0", true],
  ["1.4", true],
  ["${VERSION}", false],
])("semver-version on %s: %s", (version, isReported) => {
  expect(reports("semver-version", card({ version }))).toBe(isReported);
});

it("require-auth sees an anonymous alternative, and accepts requirements on every skill", () => {
  const securityRequirements = [needs({ auth: [] })];
  const guarded = skill({ securityRequirements });
  const withSkills = (...skills) => card({ securitySchemes: { auth: bearer }, skills });
  expect(reports("require-auth", secured(bearer, [], { securityRequirements: [...securityRequirements, {}] }))).toBe(
    true,
  );
  expect(reports("require-auth", withSkills(guarded))).toBe(false);
  expect(reports("require-auth", withSkills(guarded, skill({ id: "open" })))).toBe(true);
});

it.each([
  ["require-provider", { provder: { organization: "Harbour Co", url: "https://example.com" } }],
  ["require-auth", { securitySchemes: { auth: bearer }, securityRequirement: [needs({ auth: [] })] }],
  ["skill-examples", { skills: [skill({ example: ["Tides at Dover"] })] }],
])("%s leaves a misspelled key to no-unknown-fields", (rule, patch) => {
  expect(reports(rule, card(patch))).toBe(false);
  expect(reports("no-unknown-fields", card(patch))).toBe(true);
});
