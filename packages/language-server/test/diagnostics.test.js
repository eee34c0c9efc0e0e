import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { at, card, text, v03 } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { AGENT_PY, LANGUAGES, skillsPy } from "../../../test/support/code.js";
import { folderWith, writeFiles } from "../../../test/support/folder.js";
import { diagnosticsByCli, editorOn, eventually } from "./support.js";

const FAULTY = at({ protocolBinding: "jsonrpc" });

describe.each(LANGUAGES)("$main", ({ main, code, imported, skillsOf, files }) => {
  test("shows the CLI's findings where they stand, and follows unsaved text in both files", async () => {
    const editor = await editorOn({ [main]: code.replace("JSONRPC", "jsonrpc"), [imported]: skillsOf(["a"], "text") });
    const expected = await diagnosticsByCli(editor.folder);
    expect(Object.values(expected).map((list) => list.length)).toEqual([1, 1]);
    editor.open(main);
    expect(await editor.diagnostics(main)).toMatchObject(expected[main]);
    expect(await editor.diagnostics(imported)).toMatchObject(expected[imported]);

    editor.replace(main, "jsonrpc", "JSONRPC");
    editor.open(imported);
    editor.replace(imported, '"text"', '"text/plain"');
    expect([await editor.rules(main), await editor.rules(imported)]).toEqual([[], []]);

    editor.close(imported);
    expect(await editor.rules(imported)).toEqual(["media-type"]);
    editor.close(main);
    expect(await editor.rules(imported)).toEqual([]);
  });

  test("checks an imported file while its card is not open", async () => {
    const editor = await editorOn({ ...files, [main]: code.replace("JSONRPC", "jsonrpc") });
    editor.open(imported);
    editor.replace(imported, '"text/plain"', '"text"');
    await eventually(() => editor.rules(imported)).toEqual(["media-type"]);
    expect(await editor.rules(main)).toEqual([]);
  });
});

test("reports a value once, however many cards import it", async () => {
  const editor = await editorOn({ "a.py": AGENT_PY, "b.py": AGENT_PY, "skills.py": skillsPy(["a"], "text") });
  editor.open("a.py");
  editor.open("b.py");
  expect(await editor.rules("skills.py")).toEqual(["media-type"]);
});

test("lints the files that a search would, and new and untitled ones", async () => {
  const editor = await editorOn({ "agent-card-lint.json": { exclude: ["old"] }, "agent.py": AGENT_PY });
  const linted = ["agent-card.json", "cards/tides.json", "untitled:Untitled-1"];
  const passedOver = ["old/agent-card.json", "tests/tides.json", "notes.txt", "git:/agent-card.json"];
  for (const name of [...linted, ...passedOver]) editor.open(name, text(FAULTY), "json");
  editor.open(".well-known/agent.json", text({ protocol: "another" }));
  for (const name of linted) expect(await editor.rules(name), name).toEqual(["binding-case"]);
  for (const name of [...passedOver, ".well-known/agent.json"]) expect(await editor.rules(name), name).toEqual([]);

  editor.open("agent.py");
  await editor.diagnostics("agent.py");
  editor.open("skills.py", skillsPy(["a"], "text"));
  expect(await editor.rules("skills.py")).toEqual(["media-type"]);
});

test("reads an untitled document as the language that the editor gives it", async () => {
  const editor = await editorOn({});
  const code = LANGUAGES[1].code.replace("JSONRPC", "jsonrpc");
  for (const [id, content] of Object.entries({ jsonc: text(FAULTY), typescript: code, typescriptreact: code })) {
    editor.open(`untitled:${id}`, content, id);
    expect(await editor.rules(`untitled:${id}`), id).toContain("binding-case");
  }
});

describe("follows what other programs change, untold", () => {
  test("the config", async () => {
    const editor = await editorOn({ "a/agent-card.json": FAULTY });
    const severities = async () => (await editor.diagnostics("a/agent-card.json")).map(({ severity }) => severity);
    editor.open("a/agent-card.json");
    expect(await severities()).toEqual([1]);
    writeFiles(editor.folder, { "agent-card-lint.json": { rules: { "binding-case": "warn" } } });
    await eventually(severities).toEqual([2]);
    writeFiles(editor.folder, { "a/agent-card-lint.json": { rules: { "binding-case": "off" } } });
    await eventually(severities).toEqual([]);
  });

  test("a manifest", async () => {
    const editor = await editorOn({ "agent-card.json": v03() });
    editor.open("agent-card.json");
    const before = await editor.diagnostics("agent-card.json");
    writeFiles(editor.folder, { "requirements.txt": "a2a-sdk==0.3.26\n" });
    const after = (await diagnosticsByCli(editor.folder))["agent-card.json"];
    expect(before).not.toMatchObject(after);
    await eventually(() => editor.diagnostics("agent-card.json")).toMatchObject(after);
  });

  test("an import", async () => {
    const editor = await editorOn({ "agent.py": AGENT_PY });
    editor.open("agent.py");
    expect(await editor.rules("skills.py")).toEqual([]);
    writeFiles(editor.folder, { "skills.py": skillsPy(["a"], "text") });
    await eventually(() => editor.rules("skills.py")).toEqual(["media-type"]);
    rmSync(join(editor.folder, "skills.py"));
    await eventually(() => editor.rules("skills.py")).toEqual([]);
  });
});

test("a faulty config is one message, until it is corrected", async () => {
  const config = "agent-card-lint.json";
  const editor = await editorOn({ [config]: { rulez: {} }, "agent-card.json": FAULTY, "agent_card.json": card() });
  editor.open("agent-card.json");
  editor.open("agent_card.json");
  await editor.diagnostics(config);
  editor.replace("agent-card.json", "Tide", "Wave");
  expect(await editor.diagnostics(config)).toMatchObject([{ severity: 1, message: editor.messages[0] }]);
  expect(editor.messages).toEqual([expect.stringMatching(/^agent-card-lint\.json: .*"rulez".* No card is checked/)]);

  writeFiles(editor.folder, { [config]: {} });
  await eventually(() => editor.rules("agent-card.json")).toEqual(["binding-case"]);
  expect(await editor.diagnostics(config)).toEqual([]);
});

test("a faulty config is named from the workspace folder, which may hold several", async () => {
  const editor = await editorOn({ "tides/agent-card-lint.json": "{", "tides/agent-card.json": FAULTY });
  editor.open("tides/agent-card.json");
  expect(await editor.diagnostics("tides/agent-card-lint.json")).toHaveLength(1);
  expect(editor.messages).toEqual([expect.stringMatching(/^tides\/agent-card-lint\.json:1:/)]);
});

test("hovering a finding explains its rule", async () => {
  const editor = await editorOn({ "agent-card.json": card({ descripton: "" }) });
  editor.open("agent-card.json");
  const [{ range }] = await editor.diagnostics("agent-card.json");
  const { contents } = await editor.hover("agent-card.json", range.start);
  expect(contents.value).toMatch(/^\*\*no-unknown-fields\*\*: .*Clients ignore a key/s);
  expect(contents.value).not.toContain(".md");
  expect(await editor.hover("agent-card.json", { line: 1, character: 3 })).toBeNull();
});

test("no input ends the server, and the editor's exit does", async () => {
  const editor = await editorOn({});
  const { connection, process: server } = editor;
  const texts = { "1.agent-card.json": "[".repeat(100_000), "2.agent-card.json": " ".repeat(2_000_000) };
  for (const [name, content] of Object.entries(texts)) editor.open(name, content);
  for (const name of Object.keys(texts)) expect(await editor.rules(name)).toEqual(["valid-json"]);
  editor.open("deep.py", AGENT_PY.replace("=SKILLS", `=${"[".repeat(20_000)}`));
  editor.open("deep.ts", LANGUAGES[1].code.replace("  skills,", `  skills: ${"[".repeat(20_000)}`));
  editor.open("file://host/%zz/%00/agent-card.json", "\ud800");
  editor.open("file:///%00/agent-card.json", "\ud800");
  await editor.diagnostics("deep.py");

  server.stdin.write("Content-Length: 5\r\n\r\n{nope");
  await connection.sendNotification("textDocument/didOpen", { textDocument: { uri: editor.uriOf("a.py"), text: 1 } });
  await connection.sendNotification("textDocument/didChange", {});
  await expect(connection.sendRequest("textDocument/codeAction", {})).rejects.toThrow();
  editor.open("agent-card.json", text(FAULTY));
  expect(await editor.rules("agent-card.json")).toEqual(["binding-case"]);
  expect(editor.messages).toEqual([]);

  await connection.sendRequest("shutdown");
  await connection.sendNotification("exit");
  expect(await once(server, "exit")).toEqual([0, null]);
});

test("without --stdio, server is the name of a folder", async () => {
  const linted = await runCli(folderWith({ "server/agent-card.json": FAULTY }), ["server"]);
  expect(linted).toMatchObject({ status: 1, stdout: expect.stringContaining("binding-case") });
  const refused = await runCli(folderWith(), ["server"]);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("server --stdio") });
});
