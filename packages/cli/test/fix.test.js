import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { at, card, dual, text, v03 } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { folderWith, read, writeFiles } from "../../../test/support/folder.js";
import { git } from "../../../test/support/git.js";

const TYPO = at({ protocolBinding: "jsonrpc" });

it("writes the fixed card, and reports what is left", async () => {
  const folder = folderWith({ "agent-card.json": v03() });
  const { status, stdout } = await runCli(folder, ["--fix"]);
  expect(JSON.parse(read(folder))).toEqual(dual());
  expect(stdout).toMatch(/prefer-v1-interface[^]*Fixed 1 card\./);
  expect(status).toBe(0);
});

it("writes the version that --migrate-to names", async () => {
  const folder = folderWith({ "agent-card.json": v03() });
  await runCli(folder, ["--fix", "--migrate-to", "1.0"]);
  expect(JSON.parse(read(folder))).toEqual(card());
});

it("follows a link, keeps the mode and leaves no other file", async () => {
  const folder = folderWith({ "real.json": TYPO });
  chmodSync(join(folder, "real.json"), 0o640);
  symlinkSync("real.json", join(folder, "agent-card.json"));
  await runCli(folder, ["--fix"]);
  expect(read(folder, "real.json")).toBe(text(card()));
  expect(lstatSync(join(folder, "agent-card.json")).isSymbolicLink()).toBe(true);
  expect(statSync(join(folder, "real.json")).mode & 0o777).toBe(0o640);
  expect(readdirSync(folder)).toEqual(["agent-card.json", "real.json"]);
});

it("leaves a file that it cannot read as it was, and fixes the others", async () => {
  const latin1 = Buffer.from(text({ ...TYPO, name: "Marée" }), "latin1");
  const folder = folderWith({ "a/agent-card.json": latin1, "b/agent-card.json": TYPO });
  expect((await runCli(folder, ["--fix"])).status).toBe(1);
  expect(readFileSync(join(folder, "a/agent-card.json"))).toEqual(latin1);
  expect(read(folder, "b/agent-card.json")).toBe(text(card()));
});

it.each([
  ["a plain file", (source) => source],
  ["a byte order mark, CRLF and tabs", (source) => `\uFEFF${source.replaceAll("\n", "\r\n").replaceAll("  ", "\t")}`],
  ["joiners in emoji and Persian", (source) => source.replace("harbour", "👩🏽\u200D🔬 می\u200Cروم")],
  ["no final line end", (source) => source.trimEnd()],
])("prints with --dry-run a diff that git applies, for %s", async (_, save) => {
  const folder = folderWith({ "agent-card.json": save(text(TYPO)) });
  const { status, stdout } = await runCli(folder, ["--fix", "--dry-run"]);
  expect(status).toBe(1);
  expect(read(folder)).toBe(save(text(TYPO)));

  writeFiles(folder, { "fix.patch": stdout });
  git(folder, "apply", "fix.patch");
  expect(read(folder)).toBe(save(text(card())));
});

it("prints one diff for a card and a link to it, which git applies", async () => {
  const folder = folderWith({ "tides.agent-card.json": TYPO });
  symlinkSync("tides.agent-card.json", join(folder, "agent-card.json"));
  writeFiles(folder, { "fix.patch": (await runCli(folder, ["--fix", "--dry-run"])).stdout });
  git(folder, "apply", "fix.patch");
  expect(read(folder, "tides.agent-card.json")).toBe(text(card()));
});

it("escapes in a diff what could command a terminal or a runner", async () => {
  const folder = folderWith({ "agent-card.json": text({ ...TYPO, version: "\u202E ##\u200D[error]" }, 0) });
  expect((await runCli(folder, ["--fix", "--dry-run"])).stdout).toContain(String.raw`"\u202e ##\u200d[error]"`);
});

it.each([
  ["fixed", text(TYPO), text(card()), 0],
  ["clean", text(card()), text(card()), 0],
  ["unreadable", "{ not json", "{ not json", 1],
])("prints a %s card from standard input, and nothing else", async (_, input, stdout, status) => {
  expect(await runCli(folderWith(), ["--fix", "-"], { input })).toMatchObject({ stdout, status });
});
