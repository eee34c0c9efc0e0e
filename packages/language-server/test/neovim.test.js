import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { text, v03 } from "../../../test/support/cards.js";
import { CLI, runCli } from "../../../test/support/cli.js";
import { AGENT_PY, skillsPy } from "../../../test/support/code.js";
import { folderWith, read } from "../../../test/support/folder.js";
import { blocksIn } from "../../../test/support/manual.js";
import { lacks } from "../../../test/support/programs.js";
import { diagnosticsByCli } from "./support.js";

const FILES = {
  "pyproject.toml": "",
  "agent.py": AGENT_PY.replace("JSONRPC", "jsonrpc"),
  "skills.py": skillsPy(["a"], "text"),
  "agent-card.json": `\uFEFF${text(v03({ name: "Tide 🌊" })).replaceAll("\n", "\r\n")}`,
};

const SESSION = `
local seen = {}
local function wait_for(condition) assert(vim.wait(60000, condition, 20), debug.traceback("Timed out")) end
local function diagnostics() return vim.tbl_map(function(each) return each.user_data.lsp end, vim.diagnostic.get(0)) end

for _, name in ipairs({ "skills.py", "agent-card.json", "agent.py" }) do
  vim.cmd.edit(name)
  wait_for(function() return #diagnostics() > 0 end)
  seen[name] = diagnostics()
end

vim.cmd.edit("skills.py")
vim.cmd([[%s,"text","text/plain",]])
wait_for(function() return #diagnostics() == 0 end)

for _, name in ipairs({ "agent-card.json", "agent.py" }) do
  vim.cmd.edit(name)
  vim.cmd.AgentCardFix()
  wait_for(function() return vim.bo.modified end)
  vim.cmd("silent write")
end
io.stdout:write(vim.json.encode(seen))
`;

test.skipIf(lacks("nvim"))("the manual's Neovim config lints and fixes", async () => {
  const { content } = blocksIn("lua").find(({ page }) => page.endsWith("editors.md"));
  const home = folderWith({ "init.lua": content, "session.lua": SESSION });
  symlinkSync(CLI, join(home, "agent-card-lint"));
  const [edited, byCli] = [folderWith(FILES), folderWith(FILES)];

  const args = ["--headless", "-n", "-i", "NONE", "-u", join(home, "init.lua"), "-l", join(home, "session.lua")];
  const env = { HOME: home, PATH: home + delimiter + process.env.PATH };
  const { status, stdout, stderr } = spawnSync("nvim", args, { cwd: edited, env, encoding: "utf8" });
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject(await diagnosticsByCli(byCli, ["agent.py", "agent-card.json"]));

  await runCli(byCli, ["--fix", "agent.py", "agent-card.json"]);
  for (const name of ["agent.py", "agent-card.json"]) expect(read(edited, name)).toBe(read(byCli, name));
});
