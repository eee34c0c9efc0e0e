import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, openSync, truncateSync, watch } from "node:fs";
import { join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { expect, it } from "vitest";
import { at, card, text } from "../../../test/support/cards.js";
import { CLI, runCli } from "../../../test/support/cli.js";
import { folderWith, read, ROOT } from "../../../test/support/folder.js";

const TYPO = at({ protocolBinding: "jsonrpc" });
const NOBODY = 65534;

/** Permissions do not bind root, so root runs a copy of the CLI that anyone may read, and gives up its rights first. */
function runUnprivileged(folder, args) {
  if (process.getuid() !== 0) return runCli(folder, args);
  const copy = folderWith({
    "as-nobody.cjs": `process.setgid(${NOBODY}); process.setuid(${NOBODY}); require("./lib/cli.cjs");`,
  });
  cpSync(join(ROOT, "lib"), join(copy, "lib"), { recursive: true });
  for (const each of [folder, copy]) chmodSync(each, 0o755);
  return runCli(folder, args, { script: join(copy, "as-nobody.cjs") });
}

it("names each file that it may not read, search or write, and goes on", async () => {
  const modes = {
    "closed/agent-card.json": [0o000, 0o666],
    "open/agent-card.json": [0o777, 0o666],
    "read-only-card/agent-card.json": [0o777, 0o444],
    "read-only-folder/agent-card.json": [0o555, 0o666],
    "unreadable/agent-card.json": [0o777, 0o000],
  };
  const folder = folderWith(Object.fromEntries(Object.keys(modes).map((path) => [path, TYPO])));
  for (const [path, [folderMode, fileMode]] of Object.entries(modes)) {
    chmodSync(join(folder, path), fileMode);
    chmodSync(join(folder, path, ".."), folderMode);
  }
  const { status, stderr } = await runUnprivileged(folder, ["--fix"]);
  for (const path of Object.keys(modes)) chmodSync(join(folder, path, ".."), 0o755);

  expect(stderr.trimEnd().split("\n")).toEqual([
    "agent-card-lint: Cannot search closed: permission denied.",
    "agent-card-lint: Cannot write read-only-card/agent-card.json: permission denied.",
    "agent-card-lint: Cannot write read-only-folder/agent-card.json: permission denied.",
    "agent-card-lint: Cannot read unreadable/agent-card.json: permission denied.",
  ]);
  expect(status).toBe(2);
  expect(read(folder, "open/agent-card.json")).toBe(text(card()));
  expect(read(folder, "read-only-folder/agent-card.json")).toBe(text(TYPO));
});

it("refuses a file too large for any buffer, which shows that it does not read it", async () => {
  const folder = folderWith({ "agent-card.json": card() });
  truncateSync(join(folder, "agent-card.json"), 8 * 2 ** 30);
  expect(await runCli(folder, ["--fix"])).toMatchObject({ status: 1, stdout: expect.stringContaining("1 MiB") });
});

it("prints no part of a piped card that is over the limit", async () => {
  const input = text(card({ description: "x".repeat(3 * 2 ** 20) }));
  const stderr = expect.stringContaining("1 MiB");
  expect(await runCli(folderWith(), ["--fix", "-"], { input })).toEqual({ status: 1, stdout: "", stderr });
});

it("keeps its exit code, and stays silent, when the reader closes the pipe", async () => {
  const folder = folderWith({ "agent-card.json": card({ defaultInputModes: Array(2000).fill(1) }) });
  const child = spawn(process.execPath, [CLI], { cwd: folder });
  child.stdout.destroy();
  expect(await Promise.all([readAll(child.stderr), once(child, "close")])).toEqual(["", [1, null]]);
});

it("keeps its exit code when the reader closes standard error", async () => {
  const child = spawn(process.execPath, [CLI, "missing.json"], { cwd: folderWith() });
  child.stderr.destroy();
  expect(await once(child, "close")).toEqual([2, null]);
});

it("fails in one line when it cannot write to standard output", () => {
  const folder = folderWith({ "agent-card.json": card(), "report.txt": "" });
  const stdio = ["ignore", openSync(join(folder, "report.txt"), "r"), "pipe"];
  expect(spawnSync(process.execPath, [CLI], { cwd: folder, stdio, encoding: "utf8" })).toMatchObject({
    status: 2,
    stderr: "agent-card-lint: Cannot write to standard output: bad file descriptor.\n",
  });
});

it("leaves each card old or new when it is killed while fixing", async () => {
  const description = "x".repeat(500_000);
  const names = Array.from({ length: 40 }, (_, index) => `${index}.agent-card.json`);
  const folder = folderWith(Object.fromEntries(names.map((name) => [name, { ...TYPO, description }])));
  const child = spawn(process.execPath, [CLI, "--fix"], { cwd: folder, stdio: "ignore" });
  const watcher = watch(folder, () => child.kill("SIGKILL"));
  await once(child, "close");
  watcher.close();

  const whole = [text({ ...TYPO, description }), text(card({ description }))];
  expect(names.filter((name) => !whole.includes(read(folder, name)))).toEqual([]);
});
