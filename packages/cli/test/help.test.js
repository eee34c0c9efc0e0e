import { expect, it } from "vitest";
import { card } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { folderWith } from "../../../test/support/folder.js";

const outputOf = async (...args) => (await runCli(folderWith(), args)).stdout;

it.each(["init", "inspect", "diff", "keygen", "sign", "explain", "server"])(
  "%s has its own help, and takes every option in it",
  async (command) => {
    const help = await outputOf(command, "--help");
    expect(new Set(help.match(/(?<=^ {2}agent-card-lint )\S+/gm))).toEqual(new Set([command]));
    const options = [...help.matchAll(/^ {2}(--[a-z-]+)( \S)?/gm)].flatMap(([, name, value]) =>
      value ? [name, "x"] : name,
    );
    expect(await outputOf(command, ...options, "--help")).toBe(help);
  },
);

it("lints a folder that is named like another tool's command", async () => {
  const { stdout } = await runCli(folderWith({ "check/agent-card.json": card() }), ["check"]);
  expect(stdout).toBe("No problems in 1 card.\n");
});

it("explains a rule", async () => {
  expect(await outputOf("explain", "agent-card/binding-case")).toMatch(/^# binding-case\n[^]*"jsonrpc"[^]*"JSONRPC"/);
});

it.each([
  [["OAuth"], "valid-security-scheme"],
  [["api", "key"], "no-weak-auth"],
  [["secrets"], "no-secrets"],
  [["localhost"], "no-private-host"],
])("finds rules by the words %j", async (words, rule) => {
  const found = await outputOf("explain", ...words);
  expect(found).toContain(rule);
  expect(found).not.toContain("binding-case");
});
