import { join } from "node:path";
import { defineConfig } from "eslint/config";
import { describe, expect, it } from "vitest";
import { at, card, dual, skill, text, v03 } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { agentCard, comparable, ESLINTS, findingsOf, runEslint } from "../../../test/support/eslint.js";
import { folderWith, read, writeFiles } from "../../../test/support/folder.js";
import { git } from "../../../test/support/git.js";
import { keyPair, signedOver, trusting } from "../../core/test/signing/support.js";

const { recommended } = agentCard.configs;
const typo = at({ protocolBinding: "jsonrpc" });
const CONFIG = "agent-card-lint.json";

const signer = keyPair();

const TREE = {
  "keys.json": trusting(signer).jwks,
  "signed.agent-card.json": signedOver(["spec"], card(), signer),
  "forged.agent-card.json": signedOver(["spec"], card(), keyPair()),
  "agent-card.json": typo,
  "agents/a.json": v03({ extra: 1 }),
  "agents/b": typo,
  "agents/.hidden/c.json": typo,
  "agents/old/agent_card.json": card({ skills: [skill({ input_modes: ["text/plain"] })] }),
  "app/(public)/[locale]/agent-card.json": typo,
  "app/(public)/[tenant-id]/agent-card.json": typo,
  "fixtures/broken.agent-card.json": text(typo).replace("{", "{ // no\n"),
  "public/.well-known/agent.json": v03(),
  "node_modules/other/agent-card.json": typo,
};

const CONFIGS = {
  empty: {},
  "presets and levels": {
    extends: "all",
    rules: { "binding-case": "warn", "no-unknown-fields": "off", "require-auth": "error" },
  },
  "excluded folders": { exclude: ["fixtures", "./agents/old/"] },
  "excluded globs": { exclude: ["**/*.agent-card.json", "agents/*"] },
  "no exclusions": { exclude: [] },
  "files by extension": { files: ["./agents/**/*.json"], exclude: ["agents/old/**"] },
  "files that would match the config": { files: ["*.json"], exclude: ["keys.json"] },
  "files by *": { files: ["agents/*"] },
  "files by **": { files: ["agents/**"] },
  "files by folder": { files: ["agents", "./public/"] },
  "files in a web framework's folders": { files: ["app/(public)/[locale]/*.json", "app/*/[tenant-id]/*.json"] },
  "excluded folders of a web framework": { exclude: ["app/(public)/[locale]", "app/*/[tenant-id]"] },
  "a target": { target: "0.3" },
  "a key set": { jwks: "keys.json" },
  clients: { clients: ["go", "bifrost"] },
  ignores: {
    ignore: [
      { rule: "binding-case", files: ["agent-card.json"], reason: "legacy" },
      { rule: "field-casing", pointer: "/skills/tides", reason: "legacy" },
    ],
  },
};

async function findingsOfCli(folder) {
  const { files } = JSON.parse((await runCli(folder, ["--json"])).stdout);
  return Object.fromEntries(files.map(({ path, findings }) => [path, findings.map(comparable)]));
}

async function findingsOfEslint(...args) {
  const results = Object.entries(await runEslint(...args));
  return Object.fromEntries(results.map(([path, messages]) => [path, findingsOf(messages)]));
}

describe("fromConfig", () => {
  it.each(Object.entries(CONFIGS))("lints the files that the CLI lints, with its findings: %s", async (_, config) => {
    const folder = folderWith({ ...TREE, [CONFIG]: config });
    const expected = await findingsOfCli(folder);
    for (const { ESLint } of ESLINTS) {
      const preset = agentCard.fromConfig(join(folder, CONFIG));
      expect(await findingsOfEslint(ESLint, folder, [preset])).toEqual(expected);
      expect(await findingsOfEslint(ESLint, folder, defineConfig({ extends: [preset] }))).toEqual(expected);
    }
  });

  it("does not take the config for a card", async () => {
    const folder = folderWith({ "a.json": card(), [CONFIG]: { files: ["*.json"] } });
    expect(await findingsOfCli(folder)).toEqual({ "a.json": [] });
  });

  it("refuses a mistake in the file, and names the nearest key", () => {
    const folder = folderWith({ [CONFIG]: { exlude: [] } });
    expect(() => agentCard.fromConfig(join(folder, CONFIG))).toThrow(/agent-card-lint\.json.*exlude.*exclude/);
  });

  it("holds the keys themselves, so that ESLint's cache depends on them", () => {
    const { jwks } = trusting(signer);
    const folder = folderWith({ [CONFIG]: { jwks: "keys.json" }, "keys.json": jwks });
    expect(agentCard.fromConfig(join(folder, CONFIG)).settings["agent-card"].jwks).toEqual(jwks);
  });

  it("leaves out what git ignores when ESLint is given the .gitignore", async () => {
    const { includeIgnoreFile } = await import("eslint/config");
    const folder = folderWith({ ".gitignore": "build/\n", "build/agent-card.json": typo, "agent-card.json": typo });
    git(folder, "init");
    const config = [includeIgnoreFile(join(folder, ".gitignore")), recommended];
    expect(await findingsOfEslint(ESLINTS.at(-1).ESLint, folder, config)).toEqual(await findingsOfCli(folder));
  });
});

describe.each(ESLINTS)("ESLint $version", ({ ESLint, Linter }) => {
  const rulesIn = (value, options, name = "agent-card.json") =>
    findingsOf(new Linter().verify(text(value), [recommended, { settings: { "agent-card": options } }], name)).map(
      ({ rule }) => rule,
    );

  it("starts the paths of fromConfig at the config file, wherever ESLint's own config is", async () => {
    const ignore = [{ rule: "binding-case", files: ["cards/b.json"], reason: "legacy" }];
    const folder = folderWith({ "cards/a.json": typo });
    writeFiles(join(folder, "service"), {
      [CONFIG]: { files: ["cards/*.json"], exclude: ["cards/c.json"], ignore },
      "cards/a.json": typo,
      "cards/b.json": typo,
      "cards/c.json": typo,
    });
    expect(await findingsOfEslint(ESLint, folder, [agentCard.fromConfig(join(folder, "service", CONFIG))])).toEqual({
      "service/cards/a.json": [expect.objectContaining({ rule: "binding-case" })],
      "service/cards/b.json": [],
    });
  });

  it("narrows the files of fromConfig by those of a config that extends it", async () => {
    const folder = folderWith({ [CONFIG]: { files: ["*/*.json"] }, "a/one.json": typo, "b/two.json": typo });
    const config = defineConfig({ files: ["a/**"], extends: [agentCard.fromConfig(join(folder, CONFIG))] });
    expect(Object.keys(await runEslint(ESLint, folder, config))).toEqual(["a/one.json"]);
  });

  it("keeps a package's own config to its folder", async () => {
    const folder = folderWith({
      [CONFIG]: { exclude: ["tides"] },
      "agent-card.json": typo,
      [`tides/${CONFIG}`]: { rules: { "binding-case": "off" } },
      "tides/agent-card.json": typo,
    });
    const own = { ...agentCard.fromConfig(join(folder, "tides", CONFIG)), basePath: "tides" };
    expect(await findingsOfEslint(ESLint, folder, [agentCard.fromConfig(join(folder, CONFIG)), own])).toEqual({
      "agent-card.json": [expect.objectContaining({ rule: "binding-case" })],
      "tides/agent-card.json": [],
    });
  });

  it("lets fromConfig turn off a rule of an earlier preset", async () => {
    const folder = folderWith({ [CONFIG]: { rules: { "binding-case": "off" } }, "agent-card.json": typo });
    const config = [recommended, agentCard.fromConfig(join(folder, CONFIG))];
    expect(await runEslint(ESLint, folder, config)).toEqual({ "agent-card.json": [] });
  });

  it("skips another protocol's agent.json", async () => {
    const folder = folderWith({ ".well-known/agent.json": { protocol: "other" } });
    expect(await runEslint(ESLint, folder, [recommended])).toEqual({ ".well-known/agent.json": [] });
  });

  it("migrates to the version in the settings", async () => {
    const folder = folderWith({ "agent-card.json": v03(), "other/agent-card.json": v03() });
    const config = [recommended, { files: ["agent-card.json"], settings: { "agent-card": { migrateTo: "1.0" } } }];
    await runEslint(ESLint, folder, config, { fix: true });
    expect(JSON.parse(read(folder))).toEqual(card());
    expect(JSON.parse(read(folder, "other/agent-card.json"))).toEqual(dual());
  });

  it("takes the target, exclusions and ignore entries from the settings", () => {
    const ignore = [{ rule: "binding-case", files: ["dev/**"], reason: "legacy" }];
    expect(rulesIn(v03(), {})).toContain("no-v03-fields");
    expect(rulesIn(v03(), { target: "0.3" })).not.toContain("no-v03-fields");
    expect(rulesIn(typo, { exclude: ["dev"] }, "dev/agent-card.json")).toEqual([]);
    expect(rulesIn(typo, { rules: { "binding-case": "off" } })).toEqual([]);
    expect(rulesIn(typo, { ignore }, "dev/agent-card.json")).toEqual([]);
    expect(rulesIn(typo, { ignore }, "app/dev/agent-card.json")).toEqual(["binding-case"]);
    expect(rulesIn(typo, { ignore, basePath: "app" }, "app/dev/agent-card.json")).toEqual([]);
  });

  it.each([
    [{ taget: "0.3" }, /settings\["agent-card"\].*taget.*target/],
    [{ rules: { "require-auth": "error" } }, /ESLint itself chooses/],
    [{ files: ["a.json"] }, /ESLint itself chooses/],
    [{ basePath: 1 }, /basePath/],
    [{ jwks: "absent.json" }, /Cannot read absent\.json/],
    ["0.3", /must be an object/],
  ])("refuses the settings %j", (options, message) => {
    expect(() => rulesIn(card(), options)).toThrow(message);
  });
});
