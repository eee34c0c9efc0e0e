import { describe, expect, test } from "vitest";
import { at, card, signature, text, v03 } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { AGENT_PY, LANGUAGES, skillsPy } from "../../../test/support/code.js";
import { read } from "../../../test/support/folder.js";
import { editorOn } from "./support.js";

const CARD = "agent-card.json";

const suppressionsIn = async (editor, name) =>
  (await editor.actions(name, ["quickfix"])).filter(({ title }) => title.startsWith("Suppress"));

test("fix-all gives the CLI's bytes", async () => {
  const old = v03({ name: "Tide 🌊", preferredTransport: "jsonrpc" });
  const files = {
    "plain.agent-card.json": text(old),
    "windows.agent-card.json": `\uFEFF${text(old, "\t").replaceAll("\n", "\r\n")}`,
    "one-line.agent-card.json": `\uFEFF${JSON.stringify(old)}`,
    ...Object.fromEntries(LANGUAGES.map(({ main, code }) => [main, code.replace("JSONRPC", "jsonrpc")])),
  };
  const editor = await editorOn(files);
  const names = Object.keys(files);
  for (const name of names) editor.open(name);
  await runCli(editor.folder, ["--fix", ...names]);
  for (const name of names) {
    const actions = await editor.actions(name, ["source.fixAll"]);
    expect(actions).toMatchObject([{ kind: "source.fixAll.agentCardLint" }]);
    editor.apply(actions[0]);
    expect(editor.textOf(name)).toBe(read(editor.folder, name));
    expect(await editor.actions(name, ["source.fixAll"])).toEqual([]);
  }
});

test("a quick fix repairs the finding under the cursor, after a byte order mark too", async () => {
  const onOneLine = (protocolBinding) => `\uFEFF${JSON.stringify({ ...at({ protocolBinding }), descripton: 1 })}`;
  const editor = await editorOn({ [CARD]: onOneLine("jsonrpc") });
  editor.open(CARD);
  const [{ range }] = await editor.diagnostics(CARD);
  expect(editor.textOf(CARD).slice(range.start.character, range.end.character)).toBe('"jsonrpc"');
  const actions = await editor.actions(CARD, ["quickfix"], { start: range.start, end: range.start });
  expect(actions).toMatchObject([{ title: "Fix binding-case", isPreferred: true }]);
  editor.apply(actions[0]);
  expect(editor.textOf(CARD)).toBe(onOneLine("JSONRPC"));
});

test("on a signed card a fix is only a suggestion, and the hover says why", async () => {
  const editor = await editorOn({ [CARD]: card({ ...at({ protocolBinding: "jsonrpc" }), signatures: [signature()] }) });
  editor.open(CARD);
  const { range } = (await editor.diagnostics(CARD)).find(({ code }) => code === "binding-case");
  expect((await editor.hover(CARD, range.start)).contents.value).toContain("There is no automatic fix, because");
  const [suggestion, ...others] = await editor.actions(CARD, undefined, range);
  expect([suggestion.isPreferred, others]).toEqual([undefined, []]);
  editor.apply(suggestion);
  expect(await editor.rules(CARD)).not.toContain("binding-case");
});

describe("a suppression comment", () => {
  test.each(LANGUAGES)("goes above the value, in $imported", async ({ main, code, imported, skillsOf }) => {
    const editor = await editorOn({ [main]: code, [imported]: skillsOf(["a"], "text").replaceAll("\n", "\r\n") });
    editor.open(main);
    editor.open(imported);
    editor.apply((await suppressionsIn(editor, imported))[0]);
    expect(editor.textOf(imported)).toMatch(/\r\n([ \t]+)(#|\/\/) agent-card-lint-ignore media-type: TODO.*\r\n\1\S/);
    expect(await editor.rules(imported)).toEqual([]);
  });

  test("does not displace another", async () => {
    const code = AGENT_PY.replace("JSONRPC", "jsonrpc").replace("https:", "http:");
    const editor = await editorOn({ "agent.py": code, "skills.py": skillsPy(["a"]) });
    editor.open("agent.py");
    expect(await editor.rules("agent.py")).toEqual(["require-https", "binding-case"]);
    editor.apply((await suppressionsIn(editor, "agent.py"))[0]);
    editor.apply((await suppressionsIn(editor, "agent.py"))[0]);
    expect(await editor.rules("agent.py")).toEqual([]);
  });

  test("never lands in a string", async () => {
    const skills = skillsPy(["a"], "text").replace('"Lists a."', '"""Lists\n    a."""');
    const editor = await editorOn({ "agent.py": AGENT_PY, "skills.py": skills });
    editor.open("agent.py");
    editor.open("skills.py");
    editor.apply((await suppressionsIn(editor, "skills.py"))[0]);
    expect(editor.textOf("skills.py")).toContain('["text"]),  # agent-card-lint-ignore media-type');
    expect(await editor.rules("skills.py")).toEqual([]);
  });
});
