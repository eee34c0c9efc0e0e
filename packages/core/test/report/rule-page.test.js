import { expect, test } from "vitest";
import { reasonFor } from "../../src/report/rule-page.ts";
import { RULES } from "../../src/rules/index.ts";

test.each([
  ["It fails. See [Clients](../clients.md).\n\nAn option.", "It fails."],
  ["It fails; see [Clients](../clients.md). Always.", "It fails. Always."],
  ["As [`ownFields`](../configuration.md#own) says.", "As `ownFields` says."],
])("a reason stands without the manual: %j", (why, reason) => {
  expect(reasonFor({ why })).toBe(reason);
  expect(reasonFor({ why, spec: "4.4" })).toBe(`${reason} A2A specification, section 4.4.`);
});

test("no rule's reason holds other Markdown than code", () => {
  expect(RULES.map(reasonFor).filter((reason) => /\]\(|\*\*|\n[-|]/.test(reason))).toEqual([]);
});
