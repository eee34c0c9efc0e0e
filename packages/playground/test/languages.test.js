import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isCodePath } from "@agent-card-lint/core";
import { expect, it } from "vitest";
import { read, ROOT } from "../../../test/support/folder.js";
import { guessLanguage, languageOf, LANGUAGES } from "../src/languages.ts";

const EXAMPLES = join(ROOT, "packages/playground/static/examples");
const isRead = (extension) => extension === "json" || isCodePath(`agent.${extension}`);

it("offers each language that has an example and that core reads", () => {
  const extensions = readdirSync(EXAMPLES).map((name) => name.replace("agent.", ""));
  expect(LANGUAGES.map(({ extension }) => extension).sort()).toEqual(extensions.filter(isRead).sort());
});

it.each(LANGUAGES)("knows the example in $title by its text", (language) => {
  expect(guessLanguage(read(EXAMPLES, `agent.${language.extension}`))).toBe(language);
});

it.each([
  ["json", `\uFEFF\n  {\n"name": "Tides"}`],
  ["py", `card = types.AgentCard(name="Tides")`],
  ["py", `CARD = {\n    "name": "Tides",\n}`],
  ["py", `        self.card = AgentCard(\n            name="Tides",\n        )`],
  ["py", `    return AgentCard(name="Tides")`],
  ["ts", `  const card: AgentCard = {\n    name: "Tides",\n  };`],
  ["ts", `export const prompt = \`\nimport os\n\`;`],
  ["json", `{'name': 'Tides'}`],
  ["ts", `const card: AgentCard = {\n  name: "Tides",\n};`],
  ["ts", `const { A2AExpressApp } = require("@a2a-js/sdk");`],
  ["go", `card := &a2a.AgentCard{Name: "Tides"}`],
  ["java", `return new AgentCard.Builder().name("Tides").build();`],
  ["cs", `\uFEFFnamespace Tides;\n\nclass Cards {}`],
  ["cs", `return new AgentCard()\n{\n    Name = "Tides",\n};`],
])("knows a snippet as %s: %j", (extension, snippet) => {
  expect(guessLanguage(snippet)).toBe(languageOf(extension));
});
