import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { at, card, skill, text, URL_A, URL_B } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { folderWith, read, writeFiles } from "../../../test/support/folder.js";
import { checkoutWith, commit, git } from "../../../test/support/git.js";
import { listen } from "../../../test/support/server.js";

const twoSkills = (patch) => card({ skills: [skill(), skill({ id: "currents", name: "Currents" })], ...patch });

describe("diff OLD NEW", () => {
  const pair = () => folderWith({ "old.json": twoSkills(), "new.json": card({ version: "2.0.0" }) });

  test("prints the changes worst first, and exits with 1 on a breaking one", async () => {
    expect(await runCli(pair(), ["diff", "old.json", "new.json"])).toEqual({
      status: 1,
      stderr: "",
      stdout: `old.json → new.json
  breaking  skill-removed  /skills/1
    Skill "currents" was removed. Callers that rely on it will no longer find it.
  compatible  version-changed  /version
    The version changed from "1.0.0" to "2.0.0".
  These changes call for a new major version.

2 changes in 1 card: 1 breaking and 1 compatible.
`,
    });
  });

  test("reads standard input, obeys the config and writes Markdown to a file", async () => {
    const folder = pair();
    writeFiles(folder, { "ci.json": { ignore: [{ rule: "skill-removed", files: ["old.json"], reason: "unused" }] } });
    const args = ["diff", "old.json", "-", "--config", "ci.json", "--format", "markdown", "--output", "out/diff.md"];
    expect(await runCli(folder, args, { input: read(folder, "new.json") })).toMatchObject({ status: 0, stdout: "" });
    expect(read(folder, "out/diff.md")).toMatch(/^1 change in 1 card: 1 compatible\. 1 suppressed by the config\./);
  });

  test("shows drift between a file and the served card", async () => {
    const { origin } = await listen((request, response) => {
      response.statusCode = request.headers["x-key"] === "1" ? 200 : 401;
      response.end(text(at({ url: URL_B })));
    });
    const folder = folderWith({ "a.json": card() });
    const { status, stdout } = await runCli(folder, ["diff", "a.json", origin, "--header", "X-Key: 1", "--json"]);
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      files: [{ oldPath: "a.json", bump: "minor", changes: [{ id: "url-changed" }, { id: "version-unchanged" }] }],
      summary: { breaking: 0, risky: 2 },
    });
  });

  test("exits with 2 on a card that it cannot read, and never calls it unchanged", async () => {
    const { status, stdout } = await runCli(folderWith({ "::a.json": "{" }), ["diff", "::a.json", "::a.json"]);
    expect(status).toBe(2);
    expect(stdout).toMatch(/not valid JSON at line 1\.\n\n1 card not compared\.\n$/);
    expect(stdout).not.toMatch(/^::/m);
  });

  test.each([
    [["old.json"], "either two cards"],
    [["old.json", "--base", "main"], "either two cards"],
    [["-", "-"], "Only one"],
    [["old.json", "gone.json"], "Cannot read gone.json"],
  ])("refuses %j", async (args, words) => {
    expect(await runCli(pair(), ["diff", ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(words),
    });
  });
});

describe("diff --base", () => {
  /** A repository on a branch that has just forked from main. */
  function forkOf(files, prepare) {
    const folder = folderWith(files);
    prepare?.(folder);
    git(folder, "init", "--quiet", "--initial-branch", "main");
    commit(folder);
    git(folder, "switch", "--quiet", "--create", "work");
    return folder;
  }

  async function diffBase(cwd) {
    const { status, stdout } = await runCli(cwd, ["diff", "--base", "main", "--json"]);
    const files = JSON.parse(stdout).files.map(({ path, oldPath, changes, notCompared }) => [
      oldPath ? `${oldPath} > ${path}` : path,
      notCompared ?? changes.map(({ id }) => id).filter((id) => id !== "version-unchanged"),
    ]);
    return { status, files: Object.fromEntries(files) };
  }

  test("what the base gained after the fork is no removal", async () => {
    const folder = forkOf({ "agent-card.json": card() });
    git(folder, "switch", "--quiet", "main");
    commit(folder, { "agent-card.json": twoSkills(), "later/agent-card.json": card() });
    git(folder, "switch", "--quiet", "work");
    expect(await diffBase(folder)).toEqual({ status: 0, files: { "agent-card.json": [] } });
  });

  test("finds edits, renames, deletions and new cards, committed or not, from any folder", async () => {
    const unlike = (name) => card({ name, description: `${name} `.repeat(200) });
    const folder = forkOf({
      "edited/agent-card.json": twoSkills(),
      "é one/agent-card.json": twoSkills({ name: "Moved" }),
      "loose/agent-card.json": unlike("Loose"),
      "deleted/agent-card.json": unlike("Deleted"),
      "hidden/agent-card.json": unlike("Hidden"),
      "other/.well-known/agent.json": { protocol: "another" },
      "fixtures/agent-card.json": card(),
      "agent-card-lint.json": { exclude: ["fixtures"] },
    });
    git(folder, "mv", "é one", "two");
    git(folder, "mv", "hidden/agent-card.json", "hidden/card.bak");
    git(folder, "rm", "--quiet", "-r", "deleted", "fixtures");
    commit(folder, { "two/agent-card.json": twoSkills({ name: "Renamed" }) });
    renameSync(join(folder, "loose"), join(folder, "unstaged"));
    writeFiles(folder, { "edited/agent-card.json": card(), "new/agent-card.json": unlike("New") });

    expect(await diffBase(join(folder, "edited"))).toEqual({
      status: 1,
      files: {
        "agent-card.json": ["skill-removed"],
        "../é one/agent-card.json > ../two/agent-card.json": ["details-changed"],
        "../loose/agent-card.json > ../unstaged/agent-card.json": [],
        "../deleted/agent-card.json": ["card-removed"],
        "../hidden/agent-card.json": ["card-removed"],
        "../new/agent-card.json": ["card-added"],
      },
    });
  });

  test("a merge that is not yet committed brings no change of its own", async () => {
    const folder = forkOf({ "agent-card.json": twoSkills() });
    commit(folder, { "notes.txt": "" });
    git(folder, "switch", "--quiet", "main");
    commit(folder, { "agent-card.json": card() });
    git(folder, "switch", "--quiet", "work");
    git(folder, "merge", "--quiet", "--no-commit", "main");
    expect(await diffBase(folder)).toEqual({ status: 0, files: { "agent-card.json": [] } });
  });

  test("pairs moved cards by their agent and its URL, where git would cross them", async () => {
    const [short, long] = ["Brief.", "At length. ".repeat(200)];
    const agent = (url, description) => ({ ...at({ url }), description });
    const folder = forkOf({ "a/agent-card.json": agent(URL_A, short), "b/agent-card.json": agent(URL_B, long) });
    git(folder, "rm", "--quiet", "-r", "a", "b");
    commit(folder, { "c/agent-card.json": agent(URL_B, short), "d/agent-card.json": agent(URL_A, long) });
    expect((await diffBase(folder)).files).toEqual({
      "a/agent-card.json > d/agent-card.json": ["details-changed"],
      "b/agent-card.json > c/agent-card.json": ["details-changed"],
    });
  });

  test("a card is removed where a file has taken its folder's place", async () => {
    const folder = forkOf({ "a/agent-card.json": card() });
    rmSync(join(folder, "a"), { recursive: true });
    writeFiles(folder, { a: "" });
    expect(await diffBase(folder)).toEqual({ status: 1, files: { "a/agent-card.json": ["card-removed"] } });
  });

  test("a changed card outside a sparse checkout does not pass for unchanged", async () => {
    const folder = forkOf({
      "a/agent-card.json": card(),
      "b/agent-card.json": twoSkills(),
      "c/agent-card.json": card(),
    });
    commit(folder, { "b/agent-card.json": card() });
    git(folder, "sparse-checkout", "set", "a");
    expect(await diffBase(folder)).toEqual({
      status: 2,
      files: { "a/agent-card.json": [], "b/agent-card.json": expect.stringContaining("Cannot read") },
    });
  });

  test("follows a link on both sides, and goes on past cards that it cannot read", async () => {
    const files = { "card.json": twoSkills(), "large/agent-card.json": " ".repeat(3_000_000), "gone.json": card() };
    const folder = forkOf(files, (root) => {
      symlinkSync("card.json", join(root, "agent-card.json"));
      mkdirSync(join(root, "broken"));
      symlinkSync("../gone.json", join(root, "broken/agent-card.json"));
    });
    rmSync(join(folder, "gone.json"));
    commit(folder, { "card.json": card(), "large/agent-card.json": card() });
    expect(await diffBase(folder)).toEqual({
      status: 2,
      files: {
        "agent-card.json": ["skill-removed"],
        "broken/agent-card.json": expect.stringContaining("Cannot read"),
        "gone.json": ["card-removed"],
        "large/agent-card.json": "The old card is larger than 1 MiB.",
      },
    });
  });

  test("says what is missing: a repository, the ref, a card or common history", async () => {
    const refusal = async (cwd, ref) => {
      const { status, stderr } = await runCli(cwd, ["diff", `--base=${ref}`]);
      expect(status).toBe(2);
      return stderr;
    };
    const folder = forkOf({ "notes.txt": "" });
    expect(await refusal(folderWith(), "main")).toContain("needs a git repository");
    expect(await refusal(folder, "--all")).toContain('no commit "--all"');
    expect(await refusal(folder, "main")).toContain("No agent card found");
    git(folder, "switch", "--quiet", "--orphan", "apart");
    commit(folder);
    expect(await refusal(folder, "main")).toContain("no common ancestor");
  });
});

test.each([
  ["public/card.json", 1],
  ["public/.well-known/card.json", 1],
  ["static/.well-known/agent-card.json", 0],
])("a card that moves from the well-known path to %s gives exit code %i", async (path, status) => {
  const folder = checkoutWith({ "public/.well-known/agent-card.json": card() });
  rmSync(join(folder, "public/.well-known/agent-card.json"));
  commit(folder, { [path]: card() });
  expect((await runCli(folder, ["diff", "--base", "HEAD~"])).status).toBe(status);
});
