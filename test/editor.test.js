import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { at, card, dual, text, v03 } from "./support/cards.js";
import { folderWith, read, ROOT } from "./support/folder.js";
import { eslintSettings, startServer } from "./support/language-server.js";
import { linkedProjectWith } from "./support/project.js";

const CARD = ".well-known/agent-card.json";

const IMPORTS = {
  agentCard: "agent-card-lint/eslint",
  source: "agent-card-lint/eslint/source",
  js: "@eslint/js",
  json: "@eslint/json",
  jsonc: "eslint-plugin-jsonc",
  tseslint: "typescript-eslint",
};
const PRESET = "agentCard.configs.recommended";
const ESLINT_JSON = `{ files: ["**/*.json"], language: "json/json", ...json.configs.recommended }`;
const PLUGIN_JSONC = `...jsonc.configs["recommended-with-json"]`;
const TYPE_CHECKED = `...tseslint.configs.recommendedTypeChecked.map((each) => ({ ...each, files: ["**/*.ts"] }))`;

const SETUPS = {
  alone: [PRESET],
  "before @eslint/json": [PRESET, ESLINT_JSON],
  "after @eslint/json": [ESLINT_JSON, PRESET],
  "before eslint-plugin-jsonc": [PRESET, PLUGIN_JSONC],
  "after eslint-plugin-jsonc": [PLUGIN_JSONC, PRESET],
  "after JavaScript and type-checked TypeScript presets": ["js.configs.recommended", TYPE_CHECKED, PRESET],
};

const example = (path) => read(ROOT, `examples/${path}`).replace(`"jsonrpc"`, `"rest"`);
const IN_CODE = { "agent.ts": example("typescript/agent.ts"), "agent.py": example("python/agent.py") };

function projectWith(eslint, entries, files) {
  const used = Object.entries(IMPORTS).filter(([name]) =>
    entries.some((entry) => new RegExp(`\\b${name}(\\.|$)`).test(entry)),
  );
  const imports = used.map(([name, from]) => `import ${name} from "${from}";\n`).join("");
  const config = `${imports}export default [${entries.join(", ")}];\n`;
  return linkedProjectWith({ "eslint.config.mjs": config, ...files }, eslint);
}

const marksIn = async (file) => (await file.diagnostics()).map(({ code, range }) => [code, file.textAt(range)]);

/** Picks a code action on a rule's diagnostic, as the light-bulb menu does. */
async function pick(server, file, rule, title) {
  const diagnostic = (await file.diagnostics()).find(({ code }) => code === `agent-card/${rule}`);
  const actions = await file.request("codeAction", { range: diagnostic.range, context: { diagnostics: [diagnostic] } });
  const { command } = actions.find((action) => title.test(action.title));
  await server.execute(command);
}

async function fixAll(file) {
  const start = { line: 0, character: 0 };
  const context = { diagnostics: await file.diagnostics(), only: ["source.fixAll.eslint"] };
  const [{ edit }] = await file.request("codeAction", { range: { start, end: start }, context });
  file.apply(edit.documentChanges[0].edits);
}

describe.each([
  [9, "eslint-9"],
  [10, "eslint"],
])("the ESLint language server on ESLint %i", (_, eslint) => {
  async function openIn(entries, source, files, path = CARD) {
    const folder = projectWith(eslint, entries, files);
    // This is what `"eslint.validate": ["python"]` sends. The extension probes only the languages that it knows.
    const settings = { ...eslintSettings(folder), ...(path.endsWith(".py") && { validate: "on" }) };
    const server = await startServer("eslint", folder, { settings });
    return { server, file: server.open(path, source) };
  }

  it.each(Object.entries(SETUPS))("takes a v0.3 card with typos to a clean card: %s", async (_, entries) => {
    const typos = { preferredTransport: "jsonrpc", capabilities: { streamng: true } };
    const { server, file } = await openIn(entries, text(v03(typos)));
    expect(await marksIn(file)).toEqual([
      ["agent-card/no-unknown-fields", `"streamng"`],
      ["agent-card/no-v03-fields", `"protocolVersion"`],
      ["agent-card/no-v03-fields", `"url"`],
      ["agent-card/no-v03-fields", `"preferredTransport"`],
      ["agent-card/binding-case", `"jsonrpc"`],
    ]);

    await pick(server, file, "binding-case", /^Fix this/);
    await pick(server, file, "no-unknown-fields", /"streaming"/);
    expect(file.text).toBe(text(v03({ preferredTransport: "JSONRPC" })));

    await fixAll(file);
    expect(JSON.parse(file.text)).toEqual(dual({ preferredTransport: "JSONRPC" }));
    expect((await marksIn(file)).map(([code]) => code)).toEqual(["agent-card/prefer-v1-interface"]);

    file.type(file.text.replace(`"0.3"`, `"1.`));
    expect(await file.diagnostics()).toMatchObject([{ message: expect.stringContaining("Parsing error") }]);
    file.type(file.text.replace(`"1.\n`, `"0.3"\n`));
    await pick(server, file, "prefer-v1-interface", /pure v1\.0 card/);
    expect(JSON.parse(file.text)).toEqual(card());
    expect(await file.diagnostics()).toEqual([]);
  });

  it.each(Object.entries(IN_CODE))("marks and fixes the card in %s, beside typescript-eslint", async (path, code) => {
    const entries = ["...tseslint.configs.recommended", "agentCard.fromConfig()", "...source"];
    const { server, file } = await openIn(entries, code, { [path]: "" }, path);
    expect(await marksIn(file)).toEqual([
      ["agent-card/known-binding", `"rest"`],
      ["agent-card/media-type", `"text"`],
    ]);

    await pick(server, file, "known-binding", /HTTP\+JSON/);
    await fixAll(file);
    expect(file.text).toBe(code.replace(`"rest"`, `"HTTP+JSON"`).replace(`"text"`, `"text/plain"`));
    expect(await file.diagnostics()).toEqual([]);
  });

  it("counts lines and columns as the editor does, past a U+2028 and an emoji", async () => {
    const source = JSON.stringify({ ...at({ protocolBinding: "jsonrpc" }), name: "Tide\u2028Agent 🌊" });
    const { file } = await openIn([PRESET], source);
    expect(await marksIn(file)).toEqual([["agent-card/binding-case", `"jsonrpc"`]]);
  });

  it("obeys agent-card-lint.json through fromConfig", async () => {
    const config = { "agent-card-lint.json": { migrateTo: "1.0" } };
    const { file } = await openIn(["agentCard.fromConfig()"], text(v03({ preferredTransport: "jsonrpc" })), config);
    await fixAll(file);
    expect(JSON.parse(file.text)).toEqual(card());
    expect(await file.diagnostics()).toEqual([]);
  });
});

it("completes a card's fields from the shipped schema in the JSON language server", async () => {
  const schemas = [{ fileMatch: ["agent-card.json"], url: pathToFileURL(join(ROOT, "schema.json")).href }];
  const server = await startServer("json", folderWith(), {
    settings: { json: { schemas } },
    initializationOptions: { handledSchemaProtocols: ["file"] },
  });
  const file = server.open(CARD, `{ "capabilities": {\n\n} }`);
  const { items } = await file.request("completion", { position: { line: 1, character: 0 } });
  expect(items).toContainEqual(expect.objectContaining({ label: "streaming", documentation: expect.any(String) }));
});
