import { describe, expect, it } from "vitest";
import { findingsIn, fixedText } from "../../../test/support/findings.js";
import { exampleText } from "../src/rules/support/examples.ts";
import { RULES } from "../src/rules/index.ts";

describe.each(RULES)("$name", ({ name, severity, repair, examples }) => {
  const config = { ...examples.options, rules: { [name]: severity } };
  const findingsOf = (source, file) => findingsIn(source, config, file).filter(({ rule }) => rule === name);

  it("reports its bad example, in a complete sentence", () => {
    const findings = findingsOf(exampleText(examples.bad), examples.badFile);
    expect(findings).not.toEqual([]);
    for (const { message, data } of findings) {
      expect(message).toMatch(/[.?]$/);
      expect(Object.values(data).reduce((rest, value) => rest.replaceAll(value, ""), message)).not.toContain("{{");
    }
  });

  it("accepts its good example, which has no error of any rule", () => {
    const findings = findingsIn(exampleText(examples.good), config, examples.goodFile);
    expect(findings.filter((finding) => finding.rule === name || finding.severity === "error")).toEqual([]);
  });

  it("fixes its bad example if it says that it fixes, and only then", () => {
    const remaining = findingsOf(fixedText(exampleText(examples.bad), config), examples.badFile);
    expect(remaining.length === 0).toBe(repair === "fix");
  });
});
