import { expect, it } from "vitest";
import { LANGUAGES } from "../../../test/support/code.js";
import { read } from "../../../test/support/folder.js";
import { run } from "../../../test/support/install.js";
import { linkedProjectWith } from "../../../test/support/project.js";

/** Prints the name of each WebAssembly file that is read. */
const SPY = `const fs = require("node:fs");
const { readFileSync } = fs;
fs.readFileSync = (path, ...rest) => {
  const [, name] = /([\\w-]+)\\.wasm\\.gz$/.exec(path) ?? [];
  if (name) console.log(name);
  return readFileSync(path, ...rest);
};
require("node:module").syncBuiltinESMExports();
`;

it.each([
  ["py", "python"],
  ["go", "go"],
  ["java", "java"],
  ["cs", "c-sharp"],
])("the source entry fixes a .%s card, and loads no other grammar", async (extension, grammar) => {
  const { main, code, files } = LANGUAGES.find((each) => each.main.endsWith(`.${extension}`));
  const folder = linkedProjectWith({
    ...files,
    [main]: code.replace("JSONRPC", "jsonrpc"),
    "spy.cjs": SPY,
    "eslint.config.mjs": `export { default } from "agent-card-lint/eslint/source";`,
  });
  const eslint = ["node", "--require", "./spy.cjs", "node_modules/eslint/bin/eslint.js", "--fix"];
  expect(await run(folder, eslint)).toMatchObject({ status: 0, stdout: `runtime\n${grammar}\n` });
  expect(read(folder, main)).toBe(code);
});
