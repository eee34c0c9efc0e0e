// Cards whose bytes are not simply a blob of the commit: generated, rendered, in Git LFS or in a submodule.
import { createHash } from "node:crypto";
import { chmodSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, it } from "vitest";
import { annotated, linkTo, repositoryWith, submoduleAt } from "../../../test/support/action.js";
import { at, card, iface, text } from "../../../test/support/cards.js";
import { folderWith, writeFiles } from "../../../test/support/folder.js";
import { commit, git } from "../../../test/support/git.js";
import { pathOfProgram } from "../../../test/support/programs.js";
import { BAD, CARD, GOOD, skills } from "./cards.js";

const CONFIG = "agent-card-lint.json";
const BUILT = "build/card.json";
const GATE = { breaking: "fail" };
const [BEFORE, SHRUNK] = [3, 2].map((count) => card({ skills: skills(count) }));

/** Runs on a pull request, after a step has written the files `written` and done what `then` does. */
async function runAfterStep({ files, changes = { "agent.py": "" }, written, then, inputs, variables, ...options }) {
  const { pullRequest, checkout } = await repositoryWith(files);
  const pull = pullRequest(changes, options);
  const workspace = checkout(pull.sha);
  writeFiles(workspace, written);
  then?.(workspace);
  return pull.run(inputs, workspace, variables);
}

const removeGit = (workspace) => rmSync(join(workspace, ".git"), { recursive: true });

describe("a card that an earlier step generates is linted", () => {
  const IGNORED = { ".gitignore": "build\n" };
  const listing = (...files) => ({ [CONFIG]: { files } });

  it.each([
    ["named in the input and ignored", { files: IGNORED, inputs: { files: BUILT } }],
    ["named in the input by a glob", { files: {}, inputs: { files: "build/*.json" } }],
    ["named in the config", { files: listing(BUILT) }],
    ["named in the config and ignored", { files: { ...IGNORED, ...listing(CARD, BUILT), [CARD]: GOOD } }],
    [
      "ignored, under a glob that has other cards",
      { files: { ...IGNORED, ...listing("*/card.json"), "a/card.json": GOOD } },
    ],
    ["ignored, behind a committed link", { files: { ...IGNORED, "agent-card.json": linkTo(BUILT) } }],
    ["over a committed one", { files: { ...listing(BUILT), [BUILT]: GOOD } }],
    ["when the step commits it", { files: listing(BUILT), then: commit }],
    [
      "when the step commits it over the pull request's",
      { files: listing(BUILT), changes: { [BUILT]: GOOD }, then: commit },
    ],
    ["in a workspace without .git", { files: { ...IGNORED, ...listing(BUILT) }, then: removeGit }],
    ["over a committed one, without .git", { files: { ...listing(BUILT), [BUILT]: GOOD }, then: removeGit }],
    ["under a stale test merge", { files: listing(BUILT), headGains: { x: "x" } }],
    ["under pull_request_target", { files: listing(BUILT), name: "pull_request_target" }],
  ])("%s", async (_name, arrangement) => {
    const result = await runAfterStep({ ...arrangement, written: { [BUILT]: BAD } });
    expect(result.status).toBe(1);
    expect(result.annotations[0]).toMatchObject({ file: BUILT, line: 7, message: expect.stringMatching(/^Binding/) });
    expect(result.summary).toContain(`An earlier step wrote ${BUILT}`);
    expect(result.summary.includes("may lack this change")).toBe("name" in arrangement || "headGains" in arrangement);
  });

  it("where the checkout has another owner, and git ignores -c safe.directory", async () => {
    const realGit = pathOfProgram("git");
    const script = `#!/bin/sh\nfor word; do shift; set -- "$@" "$(echo "$word" | sed s/^safe.directory=/unknown.key=/)"; done\nexec ${realGit} "$@"\n`;
    const bin = folderWith({ git: script });
    chmodSync(join(bin, "git"), 0o755);
    const variables = { PATH: bin + delimiter + process.env.PATH, GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" };
    const written = { "build/agent-card.json": BAD };
    expect(annotated(await runAfterStep({ files: {}, written, variables }))).toEqual(["build/agent-card.json"]);
  });
});

describe("the disk is passed over", () => {
  it("where git ignores a card that nothing names", async () => {
    const files = { ".gitignore": ".venv\n", [CONFIG]: { files: ["**/agent-card.json"] }, [CARD]: GOOD };
    const result = await runAfterStep({ files, written: { ".venv/lib/agent-card.json": BAD } });
    expect(result).toMatchObject({ status: 0, annotations: [] });
  });

  it.each([
    ["a checkout", undefined],
    ["an archive", removeGit],
  ])("where a step rewrote the card in %s of the base, and the pull request changes it", async (_name, then) => {
    const arrangement = { files: { [CARD]: GOOD }, changes: { [CARD]: BAD }, written: { [CARD]: BEFORE }, then };
    expect(annotated(await runAfterStep({ ...arrangement, name: "pull_request_target" }))).toEqual([CARD]);
  });

  it("where it holds a later commit that fixes the card", async () => {
    const { push, commitOn, checkout } = await repositoryWith({ [CARD]: GOOD });
    const pushed = push({ [CARD]: BAD });
    expect(annotated(await pushed.run({}, checkout(commitOn(pushed.sha, { [CARD]: GOOD }))))).toEqual([CARD]);
  });
});

describe("with breaking: fail, a generated card", () => {
  const files = { [CONFIG]: { files: [BUILT] } };

  it.each([
    ["the base's snapshot", { files: { ...files, [BUILT]: BEFORE } }],
    [
      "the base's snapshot, when the pull request updates it",
      { files: { ...files, [BUILT]: BEFORE }, changes: { [BUILT]: SHRUNK } },
    ],
    ["the snapshot that the pull request adds", { files, changes: { [BUILT]: BEFORE } }],
    ["the snapshot behind a link", { files: { "agent-card.json": linkTo(BUILT), [BUILT]: BEFORE } }],
  ])("is compared with %s", async (_name, arrangement) => {
    const result = await runAfterStep({ ...arrangement, written: { [BUILT]: SHRUNK }, inputs: GATE });
    expect(result).toMatchObject({ status: 1, annotations: [{ file: BUILT, title: "skill-removed" }] });
  });

  it.each([
    ["named in the config", files],
    ["behind a link", { "agent-card.json": linkTo(BUILT) }],
  ])("%s blocks until it has a snapshot", async (_name, files) => {
    const message = expect.stringContaining(`git add --force ${BUILT}`);
    const result = await runAfterStep({ files, written: { [BUILT]: GOOD }, inputs: GATE });
    expect(result).toMatchObject({ status: 1, annotations: [{ file: BUILT, title: "not-compared", message }] });
  });
});

describe("a template that a step renders in place", () => {
  const template = (value) => ({ ...value, supportedInterfaces: [iface({ url: "${AGENT_URL}" })] });

  it.each([
    ["passes when it gains a skill", SHRUNK, BEFORE, 0, []],
    ["blocks when it loses one", BEFORE, SHRUNK, 1, [{ title: "skill-removed" }]],
  ])("%s", async (_name, before, after, status, annotations) => {
    const [files, changes] = [before, after].map((value) => ({ [CARD]: template(value) }));
    expect(await runAfterStep({ files, changes, written: { [CARD]: after }, inputs: GATE })).toMatchObject({
      status,
      annotations,
    });
  });

  it("need not be JSON", async () => {
    const result = await runAfterStep({
      files: {},
      changes: { [CARD]: '{ "skills": ${SKILLS} }' },
      written: { [CARD]: GOOD },
    });
    expect(result).toMatchObject({ status: 0, outputs: { cards: "1", errors: "0" } });
  });

  it("has its findings on the template's lines, and gets no suggestion", async () => {
    const rendered = { iconUrl: "https://example.com/icon.png", ...BAD };
    const changes = { [CARD]: at({ url: "${AGENT_URL}", protocolBinding: "jsonrpc" }) };
    const result = await runAfterStep({ files: {}, changes, written: { [CARD]: rendered }, inputs: { suggest: true } });
    expect(result.annotations).toMatchObject([{ line: 7, message: expect.stringMatching(/^Binding/) }]);
    expect(result.summary).not.toContain("The review has");
  });
});

describe("a card in Git LFS", () => {
  const idOf = (value) => createHash("sha256").update(text(value)).digest("hex");
  const pointerTo = (value) =>
    `version https://git-lfs.github.com/spec/v1\noid sha256:${idOf(value)}\nsize ${text(value).length}\n`;
  const storePath = (id) => `.git/lfs/objects/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}`;
  const change = { files: { [CARD]: pointerTo(BEFORE) }, changes: { [CARD]: pointerTo(SHRUNK) } };

  it("is linted by its content, and says that its earlier version was not downloaded", async () => {
    const message = expect.stringContaining("git lfs fetch");
    expect(await runAfterStep({ ...change, written: { [CARD]: SHRUNK } })).toMatchObject({
      status: 0,
      outputs: { cards: "1", errors: "0" },
      annotations: [{ level: "warning", title: "not-compared", message }],
    });
  });

  it("is compared with an earlier version that was downloaded", async () => {
    const written = { [CARD]: SHRUNK, [storePath(idOf(BEFORE))]: BEFORE };
    expect((await runAfterStep({ ...change, written, inputs: GATE })).annotations).toMatchObject([
      { title: "skill-removed" },
    ]);
  });

  it("is left alone when the pull request does not touch it", async () => {
    const result = await runAfterStep({ files: { [CARD]: pointerTo(BAD) }, written: { [CARD]: BAD }, inputs: GATE });
    expect(result).toMatchObject({ status: 0, outputs: { cards: "0" } });
  });

  it("fails with the remedy when the checkout has only the pointer", async () => {
    const result = await runAfterStep({ ...change, written: {} });
    expect(result.status).toBe(1);
    expect(result.annotations[0].message).toContain('"lfs: true"');
  });
});

describe("a link into a submodule that is bumped", () => {
  async function runOnBump(after, fetchArguments) {
    const inner = folderWith();
    git(inner, "init", "--quiet");
    const [old, bumped] = [BEFORE, after].map((value) => commit(inner, { "card.json": value }));
    return runAfterStep({
      files: { "agent-card.json": linkTo("vendor/tides/card.json"), "vendor/tides": submoduleAt(old) },
      changes: { "vendor/tides": submoduleAt(bumped) },
      written: {},
      then: (workspace) =>
        fetchArguments && git(workspace, "clone", "--quiet", ...fetchArguments, `file://${inner}`, "vendor/tides"),
      inputs: GATE,
    });
  }

  it.each([
    ["is linted", { ...BEFORE, version: 1 }, [], { title: "valid-types" }],
    ["is compared", SHRUNK, [], { title: "skill-removed" }],
    ["is not compared where the earlier commit was not fetched", SHRUNK, ["--depth", "1"], { title: "not-compared" }],
    [
      "fails where the submodule is not checked out",
      BEFORE,
      undefined,
      { message: expect.stringContaining('"submodules: true"') },
    ],
  ])("%s", async (_name, after, fetchArguments, annotation) => {
    const { status, annotations } = await runOnBump(after, fetchArguments);
    expect(status).toBe(1);
    expect(annotations).toContainEqual(expect.objectContaining({ level: "error", ...annotation }));
  });
});
