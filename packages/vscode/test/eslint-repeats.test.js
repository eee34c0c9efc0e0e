import { expect, test } from "vitest";
import { at, text } from "../../../test/support/cards.js";
import { eslintSettings, startServer } from "../../../test/support/language-server.js";
import { linkedProjectWith } from "../../../test/support/project.js";
import { editorOn } from "../../language-server/test/support.js";
import { repeatsOfEslint } from "../src/eslint-repeats.ts";

const CONFIG = `import plugin from "agent-card-lint/eslint";
export default [plugin.configs.recommended, { rules: { "agent-card/require-https": "off" } }];`;

test("leaves to ESLint exactly the findings that it shows", async () => {
  const card = text(at({ url: "http://tides.example.com/a2a", protocolBinding: "jsonrpc" }));
  const folder = linkedProjectWith({ "eslint.config.mjs": CONFIG });
  const eslint = await startServer("eslint", folder, { settings: eslintSettings(folder) });
  const shown = await eslint.open("agent-card.json", card).diagnostics();
  const editor = await editorOn({ "agent-card.json": card });
  editor.open("agent-card.json");
  const keptBeside = async (others) => {
    const isRepeat = repeatsOfEslint(others);
    return (await editor.diagnostics("agent-card.json")).filter((ours) => !isRepeat(ours)).map(({ code }) => code);
  };

  expect(await keptBeside(await editor.diagnostics("agent-card.json"))).toEqual(["require-https", "binding-case"]);
  expect(await keptBeside(shown)).toEqual(["require-https"]);
  // VS Code wraps the code of a rule that has a page.
  const reworded = shown.map((each) => ({ ...each, message: "Other words.", code: { value: each.code } }));
  expect(await keptBeside(reworded)).toEqual(["require-https"]);
  editor.replace("agent-card.json", "{", "{\n");
  expect(await keptBeside(shown)).toEqual(["require-https"]);
});
