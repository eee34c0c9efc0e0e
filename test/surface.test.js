// What programs are written against. A release may add to the lists below, and takes nothing away.
import { createRequire } from "node:module";
import { expect, it } from "vitest";
import { at, card, secured, bearer, skill } from "./support/cards.js";
import { runCli } from "./support/cli.js";
import { folderWith } from "./support/folder.js";
import { MANIFEST } from "./support/runner.js";

const require = createRequire(import.meta.url);

/** The paths of a JSON value's leaves, each with its type: `files[].path: string`. */
function leavesOf(value, path = "") {
  if (Array.isArray(value)) return value.flatMap((element) => leavesOf(element, `${path}[]`));
  if (typeof value !== "object" || value === null) return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, member]) => leavesOf(member, path ? `${path}.${key}` : key));
}

it("keeps the public surface", async () => {
  const folder = folderWith({
    "a.json": secured(bearer),
    "b.json": at({ protocolBinding: "jsonrpc" }),
    "c.json": card({ skills: [skill({ id: "waves" })] }),
  });
  const outputOf = async (...args) => [
    ...new Set(leavesOf(JSON.parse((await runCli(folder, [...args, "--json"])).stdout))),
  ];
  const { stdout: help } = await runCli(folder, ["--help"]);
  const { default: plugin } = require("agent-card-lint/eslint");
  const config = require("agent-card-lint/config.schema.json");

  const surface = {
    entries: Object.keys(require("agent-card-lint/package.json").exports),
    library: Object.keys(require("agent-card-lint")),
    plugin: Object.keys(plugin),
    presets: Object.keys(plugin.configs),
    rules: Object.keys(plugin.rules),
    "config keys": Object.keys(config.properties),
    "change ids": Object.keys(config.properties.rules.properties).filter((name) => !(name in plugin.rules)),
    commands: help.match(/(?<=^ {2}agent-card-lint )[a-z]+/gm),
    flags: [...new Set(help.match(/--[a-z-]+/g))],
    "lint --json": await outputOf("b.json"),
    "diff --json": await outputOf("diff", "a.json", "c.json"),
    "inspect --json": await outputOf("inspect", "a.json", "--client", "js,bifrost"),
    inputs: Object.keys(MANIFEST.inputs),
    outputs: Object.keys(MANIFEST.outputs),
  };
  const lines = Object.entries(surface).flatMap(([part, names]) =>
    names.toSorted().map((name) => `${part}: ${name}\n`),
  );
  await expect(lines.join("")).toMatchFileSnapshot("surface.txt");
});
