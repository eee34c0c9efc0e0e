import { expect, it } from "vitest";
import { mayHoldCard } from "../../src/front-ends/may-hold-card.ts";

const CARD = `export const card = { name: "Tides", defaultInputModes: ["text/plain"] };`;
const icon = (length) => `const icon = "data:image/png;base64,${"A".repeat(length)}";`;
const MINIFIED = "var a=1;function b(){return a}".repeat(200);

it.each([
  ["a long line above the card", `${icon(10_000)}\n${CARD}`, true],
  ["a long line that holds the card", icon(10_000) + CARD, true],
  ["a line that takes the file over the size limit", `${icon(2_000_000)}\n${CARD}`, true],
  ["a minified helper above the card", `${MINIFIED}\n${CARD}`, true],
  ["a minified card", MINIFIED + CARD, false],
  ["the lines of a bundle", "exports.someHelper = function () { return 1; };\n".repeat(30_000) + CARD, false],
])("tells source from a build by %s", (_, text, isSource) => {
  expect(mayHoldCard("route.js", text)).toBe(isSource);
});
