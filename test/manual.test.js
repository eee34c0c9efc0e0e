// The manual's links, commands and configs. Its guides, workflows and installs have tests of their own.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { startAgent } from "./support/agent.js";
import { at, card, text } from "./support/cards.js";
import { runCli } from "./support/cli.js";
import { folderWith, read, ROOT } from "./support/folder.js";
import { checkoutWith, git } from "./support/git.js";
import { run } from "./support/install.js";
import { blocksIn, OFFLINE, PAGES, RULE_PAGES, runCommand, tokensOf } from "./support/manual.js";
import { linkedProjectWith } from "./support/project.js";

const PYTHON = read(ROOT, "examples/python/agent.py");
const MISSPELLED = at({ protocolBinding: "jsonrpc" });

it("links only to files and headings that exist", () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const anchorsIn = (page) =>
    tokensOf(page).flatMap(({ type }, index, all) => (type === "heading_open" ? anchorOf(all[index + 1].content) : []));
  const linksIn = (page) =>
    tokensOf(page)
      .flatMap(({ children }) => children ?? [])
      .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
      .filter((link) => !URL.canParse(link))
      .map((link) => ({ page, link }));
  const isBroken = ({ page, link }) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsIn(target).includes(anchor));
  };
  const links = [...PAGES, ...RULE_PAGES].flatMap(linksIn);
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(isBroken)).toEqual([]);
});

describe("the commands do their job", () => {
  const blocks = blocksIn("sh").filter(
    ({ page, content }) => !page.includes("guides") && /^(?:npx |.*\| )?agent-card-lint\b/m.test(content),
  );

  it.each(PAGES.filter((page) => blocks.some((block) => block.page === page)))("in %s", async (page) => {
    const agent = await startAgent({ streaming: true });
    const cards = { "agent-card.json": agent.card, "old.json": card(), "new.json": card({ version: "2.0.0" }) };
    const folder = checkoutWith({ ...cards, "agent.py": PYTHON });
    git(folder, "update-ref", "refs/remotes/origin/main", "HEAD");

    // A page's commands run in order, as its reader would run them.
    for (const command of blocks.flatMap((block) => (block.page === page ? block.content.trim().split("\n") : []))) {
      const local = command.replace(/[\w.]+:50051/, agent.urls.GRPC).replace(/^go run \S+/, "cat agent-card.json");
      const { status, output } = await runCommand(folder, local, { origin: agent.origin });
      expect(status, `${command}\n${output}`).toBeOneOf([0, 1]);
      expect(output, command).not.toBe("");
    }
  });
});

it.each(blocksIn("json").filter(({ page }) => page.endsWith("configuration.md")))(
  "the config at $place is accepted",
  async ({ content }) => {
    const folder = folderWith({ "agent-card-lint.json": content, "agent-card.json": MISSPELLED });
    const { status, stdout } = await runCli(folder, []);
    expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining("binding-case") });
  },
);

it.each(blocksIn("js").filter(({ content }) => content.includes("export default")))(
  "the ESLint config at $place finds a mistake",
  async ({ content }) => {
    const header = content.includes("import agentCard") ? "" : `import agentCard from "agent-card-lint/eslint";\n`;
    const files = {
      "agent-card.json": MISSPELLED,
      "agent.py": PYTHON,
      "tides/agent-card-lint.json": {},
      ...(content.includes("...source") && { "agent.ts": read(ROOT, "examples/typescript/agent.ts") }),
    };
    const folder = linkedProjectWith({ "eslint.config.mjs": header + content, ...files });
    const { stdout, output } = await run(folder, ["node", "node_modules/eslint/bin/eslint.js", "--format", "json"]);
    expect(stdout, output).not.toBe("");
    const flagged = JSON.parse(stdout)
      .filter(({ messages }) => messages.some(({ ruleId }) => ruleId === "agent-card/binding-case"))
      .map(({ filePath }) => filePath.slice(folder.length + 1));
    expect(flagged.sort()).toEqual(["agent-card.json", ...("agent.ts" in files ? ["agent.py", "agent.ts"] : [])]);
  },
);

it("the library's example runs", async () => {
  const [{ content }] = blocksIn("js").filter((block) => block.content.includes(`lint } from "agent-card-lint";`));
  const inputs = `const text = ${JSON.stringify(text(MISSPELLED))}, publishedText = ${JSON.stringify(text(card()))};`;
  const program = `${inputs}\n${content}\nconsole.log(JSON.stringify({ findings, remaining, changes }));`;
  const { stdout } = await run(linkedProjectWith({ "main.mjs": program }), ["node", "main.mjs"]);
  expect(JSON.parse(stdout)).toEqual({
    findings: expect.arrayContaining([expect.objectContaining({ rule: "binding-case" })]),
    remaining: [],
    changes: [],
  });
});

it("the library's unit test passes a clean card, and fails a faulty one", async () => {
  const [{ content }] = blocksIn("js").filter((block) => block.content.includes("lintFiles"));
  const runOn = (value) =>
    run(linkedProjectWith({ "main.mjs": content, "src/agent-card.json": value }), ["node", "main.mjs"], OFFLINE);
  expect(await runOn(card())).toMatchObject({ status: 0 });
  expect(await runOn(MISSPELLED)).toMatchObject({ status: 1, output: expect.stringContaining("binding-case") });
});

it("the comment that suppresses a finding does so", async () => {
  const [{ content }] = blocksIn("python").filter((block) => block.content.includes("agent-card-lint-ignore"));
  const folder = folderWith({ "agent.py": PYTHON.replace(`default_input_modes=["text"],\n`, content) });
  const { files, summary } = JSON.parse((await runCli(folder, ["--json"])).stdout);
  expect([files[0].findings.map(({ rule }) => rule), summary.suppressed]).toEqual([["binding-case"], 1]);
});
