import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { at, card, text, v03 } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { folderWith, read, writeFiles } from "../../../test/support/folder.js";
import { commit, git } from "../../../test/support/git.js";

const TYPO = at({ protocolBinding: "jsonrpc" });
const WARNED = card({ pricing: "free" });

const jsonOf = async (cwd, ...args) => JSON.parse((await runCli(cwd, ["--json", ...args])).stdout);
const pathsOf = async (...args) => (await jsonOf(...args)).files.map(({ path }) => path);

describe("the report", () => {
  it("shows a code frame, and ends with what --fix would fix", async () => {
    expect(await runCli(folderWith({ "agent-card.json": TYPO }), [])).toEqual({
      status: 1,
      stderr: "",
      stdout: `agent-card.json:7:26  error  binding-case (fixable)
  Binding "jsonrpc" must be spelled "JSONRPC". The Python, Go and Java clients compare it exactly and will find no transport.
    7 │       "protocolBinding": "jsonrpc",
      │                          ^^^^^^^^^

1 error and 0 warnings in 1 card.
Next: --fix would fix 1. Add --dry-run to see the diff first.
      agent-card-lint explain binding-case says why that rule matters.
`,
    });
  });

  it("has a JSON form", async () => {
    const finding = { rule: "binding-case", severity: "error", message: expect.any(String), fixable: true };
    const place = { pointer: "/supportedInterfaces/0/protocolBinding", line: 7, column: 26, endLine: 7, endColumn: 35 };
    expect(await jsonOf(folderWith({ "a/agent-card.json": TYPO }))).toEqual({
      files: [{ path: "a/agent-card.json", findings: [{ ...finding, ...place }] }],
      summary: { errors: 1, warnings: 0, fixable: 1, suppressed: 0 },
      unusedIgnores: [],
    });
  });

  it("goes to the file that --output names", async () => {
    const folder = folderWith({ "agent-card.json": TYPO });
    expect(await runCli(folder, ["--json", "--output", "out/lint.json"])).toMatchObject({ status: 1, stdout: "" });
    expect(JSON.parse(read(folder, "out/lint.json")).summary.errors).toBe(1);
  });

  it("never replaces a card", async () => {
    const folder = folderWith({ "tides.json": TYPO });
    expect((await runCli(folder, ["--fix", "tides.json", "--output", "./tides.json"])).status).toBe(2);
    expect(read(folder, "tides.json")).toBe(text(TYPO));
  });

  it.each(["requirements.txt", "svc/uv.lock", "main.rs", "tests/test_a.py"])("never replaces %s", async (name) => {
    const folder = folderWith({ "agent-card.json": card(), [name]: "# Tides\n" });
    expect((await runCli(folder, ["--output", name])).status).toBe(2);
    expect(read(folder, name)).toBe("# Tides\n");
  });

  it("lets no card text or file name command a terminal or a runner", async () => {
    const hostile = card({ "\u001B[2J ##[error]x\n::error::y": 1 });
    const { stdout } = await runCli(folderWith({ "::warning::a.agent-card.json": hostile }), []);
    expect(stdout).toContain("no-unknown-fields");
    expect(stdout).not.toContain("\u001B");
    expect(stdout).not.toMatch(/##\[|^\s*::/m);
  });

  it("fails on a warning only with --strict, and hides it with --quiet", async () => {
    const folder = folderWith({ "agent-card.json": WARNED });
    expect((await runCli(folder, [])).status).toBe(0);
    expect((await runCli(folder, ["--strict"])).status).toBe(1);
    expect((await runCli(folder, ["--quiet"])).stdout).not.toContain("pricing");
  });
});

describe("finding cards", () => {
  it("searches dot folders, and skips node_modules and other protocols' agent.json", async () => {
    const folder = folderWith({
      ".well-known/agent-card.json": card(),
      "a/agent_card.json": card(),
      "b/.well-known/agent.json": { protocol: "other" },
      "node_modules/x/agent-card.json": TYPO,
      "package.json": {},
    });
    expect(await pathsOf(folder)).toEqual([".well-known/agent-card.json", "a/agent_card.json"]);
  });

  it("skips what git ignores, but not a card that git tracks all the same", async () => {
    const folder = folderWith({ "build/tracked/agent-card.json": card() });
    git(folder, "init");
    commit(folder);
    writeFiles(folder, { ".gitignore": "build/\n", "build/agent-card.json": TYPO });
    expect(await pathsOf(folder)).toEqual(["build/tracked/agent-card.json"]);
  });

  it("holds a repository inside another to its own ignore patterns", async () => {
    const folder = folderWith({ ".gitignore": "public/\n", "module/public/agent-card.json": card() });
    const module = join(folder, "module");
    git(folder, "init");
    git(module, "init");
    commit(module, { "build/tracked/agent-card.json": card() });
    writeFiles(module, { ".gitignore": "build/\n", "build/agent-card.json": TYPO });
    expect(await pathsOf(folder)).toEqual(["module/build/tracked/agent-card.json", "module/public/agent-card.json"]);
  });

  it.each(["Programs (x86)", "[locale]"])("expands a glob in the folder %s", async (name) => {
    const folder = folderWith({ [`${name}/a.json`]: card() });
    expect(await pathsOf(folder, join(folder, name, "*.json"))).toEqual([`${name}/a.json`]);
  });

  it("takes a file of any name, a glob and standard input, each card once", async () => {
    const folder = folderWith({ "cards/a.json": card(), "cards/b.json": card(), "[c].txt": card() });
    const { stdout } = await runCli(folder, ["--json", "-", "cards/a.json", "cards/*.json", "[c].txt"], {
      input: text(TYPO),
    });
    const paths = JSON.parse(stdout).files.map(({ path }) => path);
    expect(paths).toEqual(["<stdin>", "cards/a.json", "cards/b.json", "[c].txt"]);
  });

  it("is not trapped by a loop of links, and lints the other cards", async () => {
    const folder = folderWith({ "a/agent-card.json": TYPO });
    symlinkSync(folder, join(folder, "a/up"));
    symlinkSync("agent-card.json", join(folder, "agent-card.json"));
    const { status, stdout, stderr } = await runCli(folder, []);
    expect(stderr).toBe("agent-card-lint: Cannot read agent-card.json: too many symbolic links encountered.\n");
    expect(stdout).toContain("binding-case");
    expect(status).toBe(2);
  });
});

describe("the config", () => {
  const ignore = [{ rule: "binding-case", files: ["dev/**"], reason: "a test server" }];

  it("is found above the working directory, and its paths start from its own folder", async () => {
    const folder = folderWith({
      "agent-card-lint.json": { ignore, exclude: ["dev/old"] },
      "dev/agent-card.json": TYPO,
      "dev/old/agent-card.json": v03(),
    });
    expect((await jsonOf(join(folder, "dev"))).summary).toEqual({ errors: 0, warnings: 0, fixable: 0, suppressed: 1 });
  });

  it("gives way to --config without a word", async () => {
    const folder = folderWith({
      "agent-card-lint.json": {},
      "ci/lint.json": { target: "0.3" },
      "agent-card.json": v03(),
    });
    expect(await runCli(folder, ["--config", "ci/lint.json"])).toMatchObject({ status: 0, stderr: "" });
  });

  it("gives way to a flag", async () => {
    const folder = folderWith({ "agent-card-lint.json": { target: "0.3" }, "agent-card.json": v03() });
    expect((await runCli(folder, [])).status).toBe(0);
    expect((await runCli(folder, ["--target", "1.0"])).status).toBe(1);
  });

  it("is told of an ignore entry that matched nothing, in a full run only", async () => {
    const folder = folderWith({ "agent-card-lint.json": { ignore }, "agent-card.json": card() });
    expect(await runCli(folder, [])).toMatchObject({ status: 0, stderr: expect.stringContaining("matched nothing") });
    expect((await runCli(folder, ["./"])).stderr).toContain("matched nothing");
    expect((await runCli(folder, ["agent-card.json"])).stderr).toBe("");
  });

  it.each(["agnets/*.json", "../other/*.json", "*.py"])(
    "is told that the files entry %s matched no card",
    async (entry) => {
      const folder = folderWith({ "agent-card-lint.json": { files: ["a.json", entry] }, "a.json": card(), "b.py": "" });
      const { status, stderr } = await runCli(folder, []);
      expect(stderr).toMatch(/^agent-card-lint: .*\n$/);
      expect(stderr).toContain(`The "files" entry ${entry} matched no card`);
      expect(status).toBe(0);
    },
  );

  it("is the only one, and a search names any other that it passes", async () => {
    const folder = folderWith({
      "agent-card-lint.json": { exclude: ["fixtures"] },
      "agent-card.json": card(),
      "fixtures/agent-card-lint.json": {},
      "service/agent-card-lint.json": { files: ["cards/*.json"] },
    });
    expect((await runCli(folder, [])).stderr).toMatch(
      /^agent-card-lint: service\/agent-card-lint.json was not read.*\n$/,
    );
  });
});

it.each([
  [["missing.json"], "No such file or folder: missing.json"],
  [["agent-card.json:7"], "No such file or folder: agent-card.json:7"],
  [["inspect", "empty"], "No agent card found"],
  [["--jwks", '{"kty": "EC", "d": "…"}'], "An argument holds a key's text."],
  [["inspect", "agent-card.json", "--output", "agent-card.json"], "which would replace"],
  [["diff", "agent-card.json", "agent-card.json", "--output", "agent-card.json"], "which would replace"],
  [["explain", "skill-remove"], 'Did you mean "skill-removed"?'],
  [["empty"], "No agent card found in empty"],
  [["*.yaml"], "No file matches *.yaml"],
  [["!empty/**"], "No file matches !empty/**"],
  [["--fix", ""], "An argument is empty."],
  [["--config", ""], "needs --config to have a value"],
  [["--fix", "-", "--output", "new/agent-card.json"], "--output takes the report"],
  [["--fxi"], "Did you mean --fix?"],
  [["diff", "a", "b", "--strict"], "Unknown option --strict. See --help."],
  [["--format", "xml"], "--format must be"],
  [["--target"], "argument missing"],
  [["--target", "2"], '--target: "target" must be'],
  [["--dry-run"], "Give both"],
  [["--config", "none.json"], "Cannot read none.json"],
  [["inspekt", "."], 'Did you mean "agent-card-lint inspect"?'],
  [["fix"], 'Did you mean "agent-card-lint --fix"?'],
  [["explain", "zebra"], '"agent-card-lint explain" lists them.'],
  [["explain", "binding-cas"], 'Did you mean "binding-case"?'],
])("refuses %j in one line, with exit code 2", async (args, message) => {
  const folder = folderWith({ "agent-card.json": card() });
  mkdirSync(join(folder, "empty"));
  const { status, stdout, stderr } = await runCli(folder, args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/^agent-card-lint: .*\n$/);
  expect(stderr).toContain(message);
});

it.each(["\n", "\u2028"])("finds a card in a folder whose name holds %j", async (lineEnd) => {
  const folder = folderWith({ "agent-card.json": card(), [`a${lineEnd}b/${lineEnd}.agent-card.json`]: "[]" });
  expect((await runCli(folder, [])).status).toBe(1);
});
