import { describe, expect, it } from "vitest";
import { startAgent } from "../../../test/support/agent.js";
import { at, card } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { LANGUAGES } from "../../../test/support/code.js";
import { folderWith } from "../../../test/support/folder.js";
import { run } from "../../../test/support/install.js";
import { linkedProjectWith } from "../../../test/support/project.js";
import { lintFiles } from "../src/index.ts";

const TYPO = at({ protocolBinding: "jsonrpc" });

const jsonOf = async (folder, ...args) => JSON.parse((await runCli(folder, [...args, "--json"])).stdout);

it("the built library gives what --json prints, under the config that the CLI finds", async () => {
  const unused = { rule: "require-https", reason: "a test server" };
  const code = LANGUAGES.flatMap((one) => [
    [one.main, one.code],
    [one.imported, one.skillsOf(["a"], "text")],
  ]);
  const folder = linkedProjectWith({
    ...Object.fromEntries(code),
    "agent-card.json": TYPO,
    "agent-card-lint.json": { rules: { "binding-case": "warn" }, ignore: [unused] },
    "main.mjs": `import { lintFiles } from "agent-card-lint";
      console.log(JSON.stringify([await lintFiles(), await lintFiles(["app", "*-card.json"])]));`,
  });
  const [whole, part] = JSON.parse((await run(folder, ["node", "main.mjs"])).stdout);
  expect(whole).toEqual(await jsonOf(folder));
  expect([whole.files.length, whole.summary.errors, whole.unusedIgnores]).toEqual([code.length + 1, 0, [unused]]);
  expect(part).toEqual(await jsonOf(folder, "app", "*-card.json"));
});

it("lays the options over the config file", async () => {
  const folder = folderWith({ "agent-card.json": TYPO, "lenient.json": { rules: { "binding-case": "off" } } });
  const errorsWith = async (options) =>
    (await lintFiles(folder, { config: `${folder}/lenient.json`, ...options })).summary.errors;
  expect([await errorsWith({ rules: undefined }), await errorsWith({ rules: {} })]).toEqual([0, 1]);
});

it("fetches and probes a served card", async () => {
  const { origin, urls } = await startAgent({ streaming: true });
  const report = await lintFiles([origin], {
    probe: true,
    allowOrigins: [urls.GRPC],
    headers: { "X-Tenant": "harbour" },
  });
  expect(report.files[0].probed[0].confirmed).toContain("binding");
  expect(report).toEqual(
    await jsonOf(folderWith(), origin, "--probe", "--allow-origin", urls.GRPC, "--header", "X-Tenant: harbour"),
  );
});

describe("rejects, so that nothing passes unchecked,", () => {
  it.each([
    ["a missing file", (folder) => [`${folder}/none.json`], {}, "No such file or folder"],
    ["a folder without a card", (folder) => [`${folder}/empty`], {}, "No agent card found"],
    ["an empty path", () => [""], {}, "A path is empty"],
    ["a mistake in the options", (folder) => [folder], { taget: "0.3" }, 'options: unknown key "taget"'],
    ["origins without a probe", (folder) => [folder], { allowOrigins: ["https://a.example"] }, "options.probe"],
  ])("%s", async (_, pathsIn, options, message) => {
    const folder = folderWith({ "agent-card.json": card(), "empty/notes.txt": "" });
    await expect(lintFiles(pathsIn(folder), options)).rejects.toThrow(message);
  });

  it("a URL without a card, beside a clean file", async () => {
    const { origin } = await startAgent();
    const paths = [folderWith({ "agent-card.json": card() }), `${origin}/none.json`];
    await expect(lintFiles(paths)).rejects.toThrow("/none.json");
  });
});
