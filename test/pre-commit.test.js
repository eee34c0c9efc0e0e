import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { at, card, text } from "./support/cards.js";
import { LANGUAGES } from "./support/code.js";
import { folderWith, read, ROOT, writeFiles } from "./support/folder.js";
import { git } from "./support/git.js";
import { copyOfCheckout, expectOnlyBuildTools, INSTALL_TIMEOUT, NPM_RELEASES, run, useNpm } from "./support/install.js";

const version = /\d+(?:\.\d+)+/.exec(spawnSync("pre-commit", ["--version"]).stdout ?? "")?.[0] ?? "0";
// This release began to install a hook with `npm install --global git+file://…`.
const isInstalled = version.localeCompare("4.6.1", "en", { numeric: true }) >= 0;
const typo = at({ protocolBinding: "jsonrpc" });

it.each(LANGUAGES)("runs when $main changes", ({ main }) => {
  const [{ files }] = parse(read(ROOT, ".pre-commit-hooks.yaml"));
  expect(main).toMatch(new RegExp(files));
});

it.for(NPM_RELEASES)(
  "checks and fixes as a hook with npm %i",
  { timeout: INSTALL_TIMEOUT },
  async (release, { skip }) => {
    skip(!isInstalled && !process.env.REQUIRE_TOOLS, "pre-commit 4.6.1 or later is not installed");
    expect(isInstalled, "pre-commit 4.6.1 or later is installed").toBe(true);

    const hooks = copyOfCheckout();
    const npm = await useNpm(release);
    const env = { ...npm.env, PRE_COMMIT_HOME: folderWith() };
    const folder = folderWith();
    git(folder, "init");

    function runHook(files, args = []) {
      // The system's Node, so that pre-commit downloads none.
      const hook = { id: "agent-card-lint", language_version: "system", args };
      const config = { repos: [{ repo: hooks.folder, rev: hooks.revision, hooks: [hook] }] };
      writeFiles(folder, { ...files, ".pre-commit-config.yaml": config });
      git(folder, "add", "--all");
      return run(folder, ["pre-commit", "run"], env);
    }
    const outcome = (status, words) => ({ status, output: expect.stringContaining(words) });

    expect(await runHook({ "README.md": "" })).toMatchObject(outcome(0, "Skipped"));
    const inPython = `CARD = ${JSON.stringify({ ...typo, capabilities: {} })}\n`;
    expect(await runHook({ "agent.py": inPython })).toMatchObject(outcome(1, "binding-case"));
    rmSync(join(folder, "agent.py"));

    const notOurs = {
      "agent-card-lint.json": { exclude: ["fixtures"] },
      "fixtures/agent-card.json": typo,
      ".well-known/agent.json": { protocol: "other" },
    };
    expect(await runHook({ ...notOurs, "agent-card.json": card() })).toMatchObject(outcome(0, "Passed"));
    expectOnlyBuildTools(npm.installed());
    expect(await runHook({ "agent-card.json": typo })).toMatchObject(outcome(1, "binding-case"));

    expect(await runHook({}, ["--fix"])).toMatchObject(outcome(1, "files were modified"));
    expect(read(folder)).toBe(text(card()));
    expect(read(folder, "fixtures/agent-card.json")).toBe(text(typo));
  },
);
