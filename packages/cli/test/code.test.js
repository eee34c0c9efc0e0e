import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { at, card, skill, URL_A } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { AGENT_PY, LANGUAGES } from "../../../test/support/code.js";
import { folderWith, read, ROOT, writeFiles } from "../../../test/support/folder.js";
import { checkoutWith } from "../../../test/support/git.js";

const BAD = at({ protocolBinding: "jsonrpc" });
const asJson = async (cwd, ...args) => JSON.parse((await runCli(cwd, [...args, "--json"])).stdout);
const changesIn = ({ files }) => files.flatMap(({ changes }) => changes.map(({ level, id }) => `${level} ${id}`));

describe("a search", () => {
  const pathsIn = async (files, ...args) => (await asJson(folderWith(files), ...args)).files.map(({ path }) => path);
  const others = {
    "cards/tides.json": card(),
    "cards/broken.json": JSON.stringify(card()).slice(0, -1),
    "package.json": { name: "tides", skills: [] },
    "tests/test_card.py": AGENT_PY,
    ".venv/lib/agent.py": AGENT_PY,
    ...LANGUAGES[0].files,
  };
  const found = ["app/agent.py", "cards/broken.json", "cards/tides.json"];

  const files = { ...others, "agent-card.json": card() };

  it("goes by names and content, and leaves out tests and other JSON", async () => {
    expect((await pathsIn(files)).sort()).toEqual(["agent-card.json", ...found]);
  });

  it("keeps to the names when told to, or where the config lists files", async () => {
    const listing = { ...files, "agent-card-lint.json": { files: ["agent-card.json"] } };
    expect(await pathsIn(files, "--search", "names")).toEqual(["agent-card.json"]);
    expect(await pathsIn(listing)).toEqual(["agent-card.json"]);
    expect(await pathsIn(listing, "--search", "content")).toHaveLength(4);
  });

  it("takes a card once, though a link gives it a usual name", async () => {
    const folder = folderWith({ "tides.json": card() });
    symlinkSync("tides.json", join(folder, "agent-card.json"));
    expect((await asJson(folder)).files.map(({ path }) => path)).toEqual(["agent-card.json"]);
  });

  it("reads a named test", async () => {
    expect(await pathsIn(others, "tests/test_card.py")).toEqual(["tests/test_card.py"]);
  });

  it("fixes no other JSON", async () => {
    const manifest = { name: "bot", supported_interfaces: ["telegram"] };
    const folder = folderWith({ "tides.json": BAD, "bot.json": manifest });
    await runCli(folder, ["--fix"]);
    expect(["tides.json", "bot.json"].map((name) => JSON.parse(read(folder, name)))).toEqual([card(), manifest]);
  });

  it.each([
    ["card.yaml", "name: Tide Agent\n", /YAML/],
    ["card.rs", "fn main() {}\n", /Rust.*URL/],
    ["card.md", "# Tide Agent\n", /Markdown/],
  ])("says that %s is of a kind that is not read", async (name, content, cause) => {
    expect(await runCli(folderWith({ [name]: content }), [name])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(cause),
    });
  });

  it.each(["python", "typescript"])("finds the mistakes of the %s example, and fixes them", async (language) => {
    const name = language === "python" ? "agent.py" : "agent.ts";
    const folder = folderWith({ [name]: read(ROOT, `examples/${language}/${name}`) });
    expect((await asJson(folder)).files[0].findings.map(({ rule }) => rule)).toEqual(["binding-case", "media-type"]);
    expect((await runCli(folder, ["--fix", "--strict"])).status).toBe(0);
  });
});

describe.each(LANGUAGES)("the card in $main", ({ main, code, imported, skillsOf, files }) => {
  const withUnknownUrl = code.replace(`"${URL_A}"`, "address()");

  it("has its finding where the value is written", async () => {
    const report = await asJson(folderWith({ ...files, [imported]: skillsOf(["tides"], "text") }));
    expect(report.files).toMatchObject([
      { path: main, cards: [{ line: 4, unknown: [] }], findings: [] },
      { path: imported, findings: [{ rule: "media-type", line: 4, fixable: false }] },
    ]);
  });

  it("names the clients whose verdict depends on an unknown value", async () => {
    const { stdout } = await runCli(folderWith({ ...files, [main]: withUnknownUrl }), [
      "--client",
      "go",
      "--client",
      "adk",
    ]);
    expect(stdout).toContain("not checked: /supportedInterfaces/0/url. To learn what adk will make of the card");
  });

  it("is compared with JSON", async () => {
    const skills = ["tides", "waves", "ice"].map((id) => skill({ id, name: id, description: `Lists ${id}.` }));
    const report = await asJson(folderWith({ ...files, "old.json": card({ skills }) }), "diff", "old.json", main);
    expect(changesIn(report)).toContain("breaking skill-removed");
    expect(report.files).toMatchObject([{ oldPath: "old.json", path: main, card: { line: 4 } }]);
  });

  it.each([
    ["the same expression", withUnknownUrl, { [main]: `\n${withUnknownUrl}` }, []],
    ["a value that becomes unknown", code, { [main]: withUnknownUrl }, [expect.stringMatching(/^risky/)]],
    [
      "a change in an import",
      code,
      { [imported]: skillsOf(["tides"]) },
      expect.arrayContaining(["breaking skill-removed"]),
    ],
  ])("is compared with the base: %s", async (_, before, changes, expected) => {
    const cwd = checkoutWith({ ...files, [main]: before });
    writeFiles(cwd, changes);
    expect(changesIn(await asJson(cwd, "diff", "--base", "main"))).toEqual(expected);
  });

  it("is inspected, and keeps its verdicts while the URL is unknown", async () => {
    const folder = folderWith(files);
    expect(await asJson(folder, "inspect", main)).toMatchObject({ line: 4, clients: { js: { status: "ok" } } });
    writeFiles(folder, { [main]: withUnknownUrl });
    expect((await runCli(folder, ["inspect", main])).stdout).toMatch(
      /Unknown +\/supportedInterfaces\/0\/url[^]*js +ok +JSONRPC/,
    );
  });
});

it("ignores a missing field under the name that a Python message gives it", async () => {
  const { main, code, files } = LANGUAGES[0];
  const ignore = [
    { rule: "required-fields", pointer: "/supportedInterfaces/*/protocol_version", reason: "Set later." },
  ];
  const folder = folderWith({
    ...files,
    [main]: code.replace(`, protocol_version="1.0"`, ""),
    "agent-card-lint.json": { ignore },
  });
  expect(await runCli(folder, [])).toMatchObject({ status: 0, stderr: "" });
});

it.each([
  [LANGUAGES[0], `api_key = os.getenv("GEMINI", "hunter2hunter2")`],
  [LANGUAGES[1], `const apiKey = process.env.GEMINI ?? "hunter2hunter2";`],
])("masks the fallback of a secret in a diff (%#)", async ({ main, code, files }, line) => {
  const faulty = code
    .replace(`"1.0.0"`, "1")
    .replace(/^( *)(.*streaming.*)$/m, `$1$2 ${main.endsWith(".py") ? "#" : "//"} ${line}`);
  const { stdout } = await runCli(folderWith({ ...files, [main]: faulty }), ["--fix", "--dry-run"]);
  expect(stdout).toContain("GEMINI");
  expect(stdout).not.toContain("hunter2");
});

it("sees a change in a value that it masks", async () => {
  const { code } = LANGUAGES[0];
  const routedBy = (tenant) => code.replace(/url="[^"]*"/, `url=route(routing_key="${tenant}")`);
  const { stdout } = await runCli(folderWith({ "a.py": routedBy("tenant-a"), "b.py": routedBy("tenant-b") }), [
    "diff",
    "a.py",
    "b.py",
  ]);
  expect(stdout).toContain("effect-unknown");
  expect(stdout).not.toContain("tenant-");
});

describe("--output", () => {
  const { files, main, imported } = LANGUAGES[0];
  const project = { ...files, "requirements.txt": "a2a-sdk==1.0.0\n", "lint.json": {}, "other.py": "N = 1\n" };

  it.each([imported, "requirements.txt", "lint.json", "other.py", "link.txt"])("never replaces %s", async (name) => {
    const folder = folderWith(project);
    symlinkSync(main, join(folder, "link.txt"));
    const before = read(folder, name);
    const { status, stderr } = await runCli(folder, ["--config", "lint.json", "--output", name]);
    expect([status, read(folder, name)]).toEqual([2, before]);
    expect(stderr).toContain(`would replace ${name}`);
  });

  it("replaces an earlier report, though the search opened it", async () => {
    const folder = folderWith({ ...files, "report.json": { files: [] } });
    expect((await runCli(folder, ["--json", "--output", "report.json"])).status).toBe(0);
    expect(read(folder, "report.json")).toContain(main);
  });
});

describe("a card that is built at run time", () => {
  const server = `from a2a.server.apps import A2AStarletteApplication\nfrom registry import load\n\napp = A2AStarletteApplication(agent_card=load())\n`;
  const files = { "agent-card.json": card(), "server.py": server };

  it("blocks a comparison only once its file changes", async () => {
    const cwd = checkoutWith(files);
    expect((await runCli(cwd, ["diff", "--base", "main"])).status).toBe(0);
    writeFiles(cwd, { "server.py": server.replace("load()", "load(2)") });
    expect((await runCli(cwd, ["diff", "--base", "main"])).status).toBe(2);
  });

  it("is listed under --new-since, with no further note", async () => {
    const result = await runCli(checkoutWith(files), ["--new-since", "main"]);
    expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining("unchecked-card"), stderr: "" });
  });
});

describe("a card whose URL another file fills in", () => {
  const { files, main } = LANGUAGES[0];
  const filler = "import os\nfrom app.agent import card\n\ncard.supported_interfaces[0].url = os.environ['URL']\n";

  it("has a new error once that file is deleted", async () => {
    const cwd = checkoutWith({ ...files, [main]: AGENT_PY.replace(`"${URL_A}"`, `""`), "app/main.py": filler });
    expect((await runCli(cwd, ["--new-since", "main"])).status).toBe(0);
    rmSync(join(cwd, "app/main.py"));
    expect((await runCli(cwd, ["--new-since", "main"])).status).toBe(1);
  });
});

it("lints a later card against the text that --fix gave an earlier file", async () => {
  const [{ files, main }] = LANGUAGES;
  const first = AGENT_PY.replace("card = ", `MODES = ["text"]\ncard = `).replace(`["text/plain"]`, "MODES");
  const second = `from agent import MODES\n${AGENT_PY.replace(`["text/plain"]`, "MODES")}`;
  const folder = folderWith({ ...files, [main]: first, "app/second.py": second });
  const { summary } = await asJson(folder, "--fix");
  expect(summary.warnings).toBe((await asJson(folder)).summary.warnings);
  expect(read(folder, main)).toContain(`MODES = ["text/plain"]`);
});

it("refuses a card that a search finds past the size limit, after one long line", async () => {
  const folder = folderWith({ "agent-card.json": card(), "agent.py": `LOGO = "${"a".repeat(2 ** 20)}"\n${AGENT_PY}` });
  expect(await runCli(folder, [])).toMatchObject({ status: 1, stdout: expect.stringMatching(/agent\.py[^]*1 MiB/) });
});
