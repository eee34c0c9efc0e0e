import { expect, it } from "vitest";
import { card, v03 } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { LANGUAGES } from "../../../test/support/code.js";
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
  ["a card in Python", LANGUAGES[0].files, "1.0"],
])("gives %s a config under which it passes", async (_, files, target) => {
  const { folder, status, stdout } = await init(files);
  expect(stdout).toContain(`  ${Object.keys(files)[0]}\n`);
  expect(JSON.parse(read(folder, CONFIG))).toEqual({ search: "content", target });
  expect([status, (await runCli(folder, [])).status]).toEqual([0, 0]);
});

it("prints the set-up that suits the repository", async () => {
  const [clean, faulty] = [
    await init({ "tides.json": card() }),
    await init({ ...LANGUAGES[1].files, "a.json": card({ version: 1 }) }),
  ];
  for (const part of ["eslint/source", "tseslint", "only-new: true", "--new-since"]) {
    expect(faulty.stdout).toContain(part);
    expect(clean.stdout).not.toContain(part);
  }
});

it("prints an ESLint config that leaves a Python agent's web front end alone", async () => {
  const files = { "agent.py": read(ROOT, "examples/python/agent.py"), "page.tsx": "const page: Page = <p />;" };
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
