import { describe, expect, it } from "vitest";
import { findingsIn, fixedText } from "../../../../test/support/findings.js";
import { exampleText } from "../../src/rules/support/examples.ts";
import { RULES } from "../../src/rules/index.ts";
import { loadFrontEnd } from "../../src/setup/front-ends.ts";

const withFrontEnd = async (file) => file && { ...file, frontEnd: await loadFrontEnd(file.path ?? "") };

describe.each(RULES)("$name", async ({ name, severity, repair, examples }) => {
  const [badFile, goodFile] = [await withFrontEnd(examples.badFile), await withFrontEnd(examples.goodFile)];
  const config = { ...examples.options, rules: { [name]: severity } };
  const findingsOf = (source, file) => findingsIn(source, config, file).filter(({ rule }) => rule === name);

  it("reports its bad example, in a complete sentence", () => {
    const findings = findingsOf(exampleText(examples.bad), badFile);
    expect(findings).not.toEqual([]);
    for (const { message, data } of findings) {
      expect(message).toMatch(/[.?]$/);
      expect(Object.values(data).reduce((rest, value) => rest.replaceAll(value, ""), message)).not.toContain("{{");
    }
  });

  it("accepts its good example, which has no error of any rule", () => {
    const findings = findingsIn(exampleText(examples.good), config, goodFile);
    expect(findings.filter((finding) => finding.rule === name || finding.severity === "error")).toEqual([]);
  });

  it("fixes its bad example if it says that it fixes, and only then", () => {
    const remaining = findingsOf(fixedText(exampleText(examples.bad), config, badFile), badFile);
    expect(remaining.length === 0).toBe(repair === "fix");
  });
});
