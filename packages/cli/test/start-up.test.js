import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import { card } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { folderWith, read, ROOT } from "../../../test/support/folder.js";

const CLEAN = { status: 0, stdout: "No problems in 1 card.\n", stderr: "" };
const isCache = (name) => name.endsWith(".cache");

/** A copy of the CLI that has never run. */
function freshInstall() {
  const lib = folderWith();
  const folder = folderWith({ "agent-card.json": card() });
  cpSync(join(ROOT, "lib"), lib, { recursive: true, filter: (path) => !isCache(path) && basename(path) !== "types" });
  return {
    lib,
    run: (...args) => runCli(folder, args, { script: join(lib, "cli.cjs") }),
    cachePath: () => readdirSync(lib).flatMap((name) => (isCache(name) ? join(lib, name) : []))[0],
  };
}

it("loads no chunk but the program to lint a JSON card", async () => {
  const folder = folderWith({
    "agent-card.json": card(),
    "list.cjs": `process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")));`,
  });
  const { stderr } = await runCli(folder, [], { env: { NODE_OPTIONS: "--require ./list.cjs" } });
  const loaded = stderr.trim().split("\n");

  expect(loaded.map((path) => basename(path))).toEqual(["list.cjs", "cli.cjs", "program.cjs"]);
  expect(read(ROOT, "lib/program.cjs")).not.toMatch(/WebAssembly\.|BABEL_PARSER_SYNTAX_ERROR/);
});

it("saves its compiled code at the first run that lints, and uses it from then on", async () => {
  const { run, cachePath } = freshInstall();
  await run("--version");
  expect(cachePath()).toBeUndefined();

  await run();
  const saved = statSync(cachePath()).mtimeMs;
  expect(await run()).toEqual(CLEAN);
  expect(statSync(cachePath()).mtimeMs).toBe(saved);
});

it("runs the installed code after an edit that keeps its length", async () => {
  const { lib, run } = freshInstall();
  await run();
  writeFileSync(join(lib, "program.cjs"), read(lib, "program.cjs").replaceAll("problems in ", "mistakes in "));

  expect((await run()).stdout).toBe("No mistakes in 1 card.\n");
});

it.each([
  ["a changed byte", (bytes) => bytes.fill("M", bytes.indexOf("problems in "), bytes.indexOf("problems in ") + 1)],
  ["half of its bytes", (bytes) => bytes.subarray(0, bytes.length / 2)],
  ["no bytes", () => Buffer.alloc(0)],
])("replaces a cache with %s", async (_, damage) => {
  const { run, cachePath } = freshInstall();
  await run();
  const damaged = damage(readFileSync(cachePath()));
  writeFileSync(cachePath(), damaged);

  expect(await run()).toEqual(CLEAN);
  expect(readFileSync(cachePath()).equals(damaged)).toBe(false);
});

const PYTHON_CARD = { "agent.py": 'from a2a.types import AgentCard\n\ncard = AgentCard(name="Echo")\n' };

it("saves the code of the chunks that a later run needs, and keeps it though grammars change V8's flags", async () => {
  const { lib, run } = freshInstall();
  const caches = () =>
    readdirSync(lib).flatMap((name) => (isCache(name) ? `${name} ${statSync(join(lib, name)).mtimeMs}` : []));
  const folder = folderWith({ ...PYTHON_CARD, "agent.ts": read(ROOT, "examples/typescript/agent.ts") });
  const runOnCode = () => runCli(folder, ["agent.py", "agent.ts"], { script: join(lib, "cli.cjs") });
  await run();
  const first = await runOnCode();
  const saved = caches();
  expect(saved).toContainEqual(expect.stringContaining("python"));

  expect(await runOnCode()).toEqual(first);
  expect(await run()).toEqual(CLEAN);
  expect(caches()).toEqual(saved);
});

it("replaces the cache of a chunk that was saved under other flags", async () => {
  const { lib, run } = freshInstall();
  const runOnCode = (env) => runCli(folderWith(PYTHON_CARD), ["agent.py"], { script: join(lib, "cli.cjs"), env });
  const savedAt = () =>
    statSync(
      join(
        lib,
        readdirSync(lib)
          .filter(isCache)
          .find((name) => name.includes("python")),
      ),
    ).mtimeMs;
  await runOnCode({ NODE_OPTIONS: "--stack-trace-limit=3" });
  await run();
  const before = savedAt();

  await runOnCode();
  expect(savedAt()).toBeGreaterThan(before);
});

it("says in one line that WebAssembly cannot start", async () => {
  const env = { NODE_OPTIONS: "--require ./no-wasm.cjs" };
  const folder = folderWith({ ...PYTHON_CARD, "no-wasm.cjs": "delete globalThis.WebAssembly;" });
  const { status, stderr } = await runCli(folder, ["agent.py"], { env });

  expect(status).toBe(2);
  expect(stderr).toMatch(/^[^\n]*WebAssembly does not start here[^\n]*\n$/);
});
