import { describe, expect, it } from "vitest";
import { analysisOf, fixedText, marksIn, modesIn, programWith } from "./support.js";

describe("an import", () => {
  const ESM = `export const modes = ["a/b"];`;
  const tsconfig = (compilerOptions) => `// A comment\n${JSON.stringify({ compilerOptions })}`;

  it.each([
    [`import { modes } from "./io.js";`, { "src/io.ts": ESM }],
    [`import { modes } from "../io";`, { "io/index.ts": `export * from "./modes.mjs";`, "io/modes.mts": ESM }],
    [
      `import { all as modes } from "./io";`,
      { "src/io.ts": `export { default as all } from "./all";`, "src/all.js": `export default ["a/b"];` },
    ],
    [`import * as io from "./io"; const modes = io.modes;`, { "src/io.tsx": ESM }],
    [`const { modes } = require("./io");`, { "src/io.js": `const modes = ["a/b"]; module.exports = { modes };` }],
    [`const modes = require("./io.cjs").modes;`, { "src/io.cjs": `exports.modes = ["a/b"];` }],
    [`import io from "./io.json"; const { modes } = io;`, { "src/io.json": `{ "modes": ["a/b"] }` }],
    [
      `import { list } from "./io"; const modes = list("a/b");`,
      { "src/io.ts": `export function list(mode) { return [mode]; }` },
    ],
    [
      `import { modes } from "@/io";`,
      { "src/io.ts": ESM, "tsconfig.json": tsconfig({ paths: { "@/*": ["./src/*"] } }) },
    ],
    [
      `import { modes } from "io";`,
      { "src/io.ts": ESM, "tsconfig.json": `{ "extends": "./base" }`, "base.json": tsconfig({ baseUrl: "src" }) },
    ],
  ])("is followed: %s", (before, files) => {
    expect(modesIn(programWith(before, "modes"), { files })).toEqual(["a/b"]);
  });

  it.each([
    ["a package", "io", { "node_modules/io/index.js": ESM }],
    ["a file outside the repository", "../../io", { "../io.ts": ESM }],
    ["a broken file", "./io", { "src/io.ts": `${ESM} {` }],
    ["a circle", "./io", { "src/io.ts": `export * from "./back";`, "src/back.ts": `export { modes } from "./io";` }],
  ])("of %s is unknown", (_, source, files) => {
    expect(modesIn(programWith(`import { modes } from "${source}";`, "modes"), { files })).toBe("unknown");
  });

  it("may be changed by the file that imports it", () => {
    const files = { "src/io.ts": `export * from "./modes";`, "src/modes.ts": ESM };
    expect(modesIn(programWith(`import { modes } from "./io";`, "modes", "modes.push(x);"), { files })).toBe("open");
  });

  it("has its findings where it is written, and no fix", () => {
    const text = programWith(`import { modes } from "./io";`, "modes");
    const files = { "src/io.ts": `export const modes = ["text"];` };
    expect(marksIn(text, { files })).toEqual([`src/io.ts media-type "text"`]);
    expect(fixedText(text, { files })).toBe(text);
    expect(analysisOf(text, { files }).listImports()).toEqual(["src/io.ts"]);
  });
});

describe("a file that is named in another way than by its path", () => {
  const json = JSON.stringify;
  const workspace = (manifest) => ({
    "package.json": json({ workspaces: ["packages/*"] }),
    "packages/io/package.json": json({ name: "@org/io", ...manifest }),
  });

  it.each([
    ["@io", "src/all.ts", { "tsconfig.json": json({ compilerOptions: { paths: { "@io": ["./src/all.ts"] } } }) }],
    [
      "~/io",
      "src/io/index.ts",
      {
        "tsconfig.json": json({ references: [{ path: "./tsconfig.app.json" }] }),
        "tsconfig.app.json": json({ extends: ["./strict", "./paths"] }),
        "paths.json": json({ compilerOptions: { paths: { "~/*": ["./src/*"] } } }),
      },
    ],
    ["#io", "src/all.js", { "package.json": json({ imports: { "#io": { node: "./src/all.js" } } }) }],
    ["#lib/all", "src/all.ts", { "package.json": json({ imports: { "#lib/*": "./dist/*.js" } }) }],
    ["tides/io", "src/all.js", { "package.json": json({ name: "tides", exports: { "./io": "./src/all.js" } }) }],
    ["@org/io", "packages/io/src/index.ts", workspace({})],
    ["@org/io", "packages/io/src/main.ts", workspace({ main: "dist/main.js" })],
    ["@org/io", "packages/io/src/main.ts", workspace({ exports: { types: "./dist/main.d.ts" } })],
    ["@org/io/modes", "packages/io/all.mjs", workspace({ exports: { "./modes": "./all.mjs" } })],
    ["@org/io", "packages/io/index.js", { ...workspace({}), "package.json": "{}", "pnpm-workspace.yaml": "" }],
    [
      "@org/io",
      "packages/io/index.js",
      { ...workspace({}), "package.json": json({ dependencies: { "@org/io": "file:packages/io" } }) },
    ],
  ])("is followed from %s to %s, and knows its importer", (specifier, path, files) => {
    const head = `import { modes } from "${specifier}";`;
    const source = `export const modes = ["a/b"];`;
    expect(modesIn(programWith(head, "modes"), { files: { ...files, [path]: source } })).toEqual(["a/b"]);
    const withImporter = { ...files, "src/plugin.ts": `${head} modes.push(x);` };
    expect(modesIn(programWith(source, "modes"), { path, files: withImporter })).toBe("open");
  });

  it("is installed code where no workspace links it", () => {
    const files = { ...workspace({}), "package.json": "{}", "packages/io/index.js": `export const modes = ["a/b"];` };
    expect(modesIn(programWith(`import { modes } from "@org/io";`, "modes"), { files })).toBe("unknown");
  });
});

it.each([
  ["export { modes };", `import {\n  modes\n} from\n  "./card.js"; modes.push(x);`],
  ["export { modes };", `const { modes } = await import(/* lazy */ "./card"); modes.push(x);`],
  ["export { modes };", "log('from', require(`./card`).modes.push(x));"],
  ["export { modes };", `import card = require("./card"); card.modes.push(x);`],
  ["export { modes };", `import { io } from "./all"; io.modes.push(x);`, `export * as io from "./card";`],
  ["export default modes;", `(await import("./card")).default.push(x);`],
  ["exports.modes = modes;", `import io from "./card"; io.modes.push(x);`],
  ["exports.modes = modes;", `require("./all").modes.push(x);`, `module.exports = require("./card");`],
  ["module.exports = start; module.exports.modes = modes;", `require("./card").modes.push(x);`],
  ["exports.modes = modes; const add = () => exports.modes.push(x);", ""],
])("sees a change after %s in %j", (exported, plugin, all = "") => {
  const text = programWith(`const modes = ["a/b"]; function start() {}`, "modes", exported);
  expect(modesIn(text, { files: { "src/plugin.ts": plugin, "src/all.ts": all } })).toBe("open");
});
