import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { card, v03 } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { LANGUAGES, strandsServer } from "../../../test/support/code.js";
import { folderWith, read, ROOT } from "../../../test/support/folder.js";
import { linkedProjectWith } from "../../../test/support/project.js";

const CONFIG = "agent-card-lint.json";

async function init(files) {
  const folder = folderWith(files);
  return { folder, ...(await runCli(folder, ["init"])) };
}

it.each([
  ["a v1.0 card", { "cards/tides.json": card() }, "1.0"],
  ["a v0.3 card under SDK 0.3", { "tides.json": v03(), "requirements.txt": "a2a-sdk==0.3.1\n" }, "0.3"],
  ["a v0.3 card under no known SDK", { "tides.json": v03() }, "0.3"],
  ...LANGUAGES.map(({ main, files }) => [main, files, "1.0"]),
])("gives %s a config under which it passes", async (_, files, target) => {
  const { folder, status, stdout } = await init(files);
  expect(stdout).toContain(`  ${Object.keys(files)[0]}\n`);
  expect(JSON.parse(read(folder, CONFIG))).toEqual({ search: "content", target });
  expect([status, (await runCli(folder, [])).status]).toEqual([0, 0]);
});

it("prints the set-up that suits the repository", async () => {
  const [clean, faulty] = [
    await init({ "tides.json": card() }),
    await init({ ...LANGUAGES[1].files, "package.json": {}, "a.json": card({ version: 1 }) }),
  ];
  for (const part of ["eslint/source", "tseslint", "only-new: true", "once the errors are fixed"]) {
    expect(faulty.stdout).toContain(part);
    expect(clean.stdout).not.toContain(part);
  }
});

it("prints a hook that fails on a committed error too", async () => {
  const { stdout } = await init({ "a.json": card({ version: 1 }) });
  expect(parse(/^ {2}repos:[^]*?\n\n/m.exec(stdout)[0]).repos[0].hooks).toEqual([{ id: "agent-card-lint" }]);
});

it("offers a Python project the wheel and the language server, and no ESLint", async () => {
  const { stdout } = await init(LANGUAGES[0].files);
  expect(stdout).toMatch(/uv add --dev \S+\.whl[^]*server --stdio/);
  expect(stdout).not.toMatch(/eslint/i);
});

it("lists every card", async () => {
  const names = Array.from({ length: 30 }, (_, index) => `cards/${index}.json`);
  const { stdout } = await init(Object.fromEntries(names.map((name) => [name, card()])));
  expect(stdout.match(/cards\/\d+\.json/g)).toEqual(names.sort());
});

it.each([
  ["requirements.txt", "google-adk[a2a]\n"],
  ["services/tides/pyproject.toml", '[project]\ndependencies = ["crewai[tools,a2a]"]\n'],
  ["package.json", { dependencies: { "@a2a-js/sdk": "^1.0.0" } }],
  ["Tides/Tides.csproj", '<PackageReference Include="A2A.AspNetCore" Version="1.0.0" />'],
  ["svc/requirements/base.txt", Buffer.from("\uFEFFa2a-sdk\r\n", "utf16le")],
  ["Cargo.toml", '[dependencies]\na2a-rs = "0.1"\n'],
  ["src/main.rs", "fn main() { serve(AgentCard { skills }) }\n"],
  ["main.py", "from tides import agent\n\napp = agent.to_a2a()\n"],
])("starts no card beside an SDK or a framework in %s, and gives the URL recipe", async (name, content) => {
  const { folder, stdout } = await init({ [name]: content });
  expect(existsSync(join(folder, "agent-card.json"))).toBe(false);
  expect(stdout).toMatch(/agent-card-lint http:[^]*urls: http:/);
  expect(JSON.parse(read(folder, CONFIG))).toEqual({ search: "content" });
});

it("states no target for code that is still written for 0.x under SDK 1.x", async () => {
  const code = `from a2a.types import AgentCard\n\ncard = AgentCard(name="Tides", url="https://tides.example.com")\n`;
  const { folder } = await init({ "agent.py": code, "requirements.txt": "a2a-sdk>=1\n" });
  expect(JSON.parse(read(folder, CONFIG))).toEqual({ search: "content" });
});

it("prints an ESLint config that works after a type-checked preset", async () => {
  const files = {
    "package.json": {},
    "agent.py": read(ROOT, "examples/python/agent.py"),
    "tides.json": card({ version: 1 }),
  };
  const [config] = /import agentCard[^]*?export default .*/.exec((await init(files)).stdout);
  const typed = `import ts from "typescript-eslint";\n${config.replace("[", "[...ts.configs.recommendedTypeChecked, ")}`;
  const project = linkedProjectWith({ ...files, "eslint.config.mjs": typed });
  const args = ["--format", "json", "agent.py", "tides.json"];
  const { stdout } = await runCli(project, args, { script: "node_modules/eslint/bin/eslint.js" });
  expect(JSON.parse(stdout).map(({ errorCount, fatalErrorCount }) => [errorCount, fatalErrorCount])).toEqual([
    [1, 0],
    [1, 0],
  ]);
});

it("prints an ESLint config that leaves a Python agent's web front end alone", async () => {
  const files = {
    "package.json": {},
    "agent.py": read(ROOT, "examples/python/agent.py"),
    "page.tsx": "const page: Page = <p />;",
  };
  const [config] = /import agentCard[^]*?export default .*/.exec((await init(files)).stdout);
  const project = linkedProjectWith({ ...files, "eslint.config.mjs": config });
  const { stdout } = await runCli(project, ["--format", "json"], { script: "node_modules/eslint/bin/eslint.js" });
  const rules = JSON.parse(stdout).flatMap(({ messages }) => messages.map(({ ruleId }) => ruleId));
  expect(rules).toEqual(["agent-card/binding-case", "agent-card/media-type"]);
});

it("starts a card whose only findings are its blanks", async () => {
  const { folder } = await init({ "README.md": "Tides\n" });
  const { status, stdout } = await runCli(folder, ["--json"]);
  expect(new Set(JSON.parse(stdout).files[0].findings.map(({ rule }) => rule))).toEqual(new Set(["no-placeholder"]));
  expect(status).toBe(1);
});

it("overwrites nothing", async () => {
  const { folder, status } = await init({ [CONFIG]: "{}" });
  expect([status, read(folder, CONFIG)]).toEqual([2, "{}"]);
});

it("states no target for a card that a framework builds, whose release decides the layout", async () => {
  const { folder, stdout } = await init({ "agent.py": strandsServer() });
  expect(stdout).toContain("  agent.py\n");
  expect(JSON.parse(read(folder, CONFIG))).toEqual({ search: "content" });
});
