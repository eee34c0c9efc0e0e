import { describe, expect, it } from "vitest";
import { annotated, NO_COMMIT, repositoryWith } from "../../../test/support/action.js";
import { BAD, GOOD, WARNED } from "./cards.js";

const OLD = "old/agent-card.json";
const NEW = "new/agent-card.json";
const fillers = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`a/${index}.txt`, `${index}`]));

describe("a pull request", () => {
  it("fails on a bad changed card, and leaves alone one that it did not touch", async () => {
    const repository = await repositoryWith({ [OLD]: BAD, [NEW]: GOOD });
    const result = await repository.pullRequest({ [NEW]: BAD }).run();
    expect(result.annotations).toEqual([
      {
        level: "error",
        file: NEW,
        line: 7,
        endLine: 7,
        col: 26,
        endColumn: 35,
        title: "binding-case",
        message: expect.stringContaining('"JSONRPC"'),
      },
    ]);
    expect(result.outputs).toEqual({
      valid: "false",
      cards: "1",
      errors: "1",
      warnings: "0",
      fixable: "1",
      breaking: "0",
    });
    expect(result.status).toBe(1);
    expect(repository.github.requests).toEqual(["GET /pulls/7/files", `GET /contents/${NEW}`]);
  });

  it("passes when it changes no card", async () => {
    const repository = await repositoryWith({ [OLD]: BAD });
    const result = await repository.pullRequest({ "README.md": "hello" }).run();
    expect(result).toMatchObject({ status: 0, annotations: [], outputs: { valid: "true", cards: "0" } });
    expect(repository.github.requests).toHaveLength(1);
  });

  it("follows paging and renames, and skips deletions", async () => {
    const repository = await repositoryWith({ [OLD]: BAD, "gone/agent-card.json": "{" });
    const changes = { ...fillers(120), [OLD]: null, [NEW]: BAD, "gone/agent-card.json": null };
    const result = await repository.pullRequest(changes).run({ breaking: "off" });
    expect(annotated(result)).toEqual([NEW]);
    expect(result.outputs.cards).toBe("1");
  });

  it("works on Enterprise Server", async () => {
    const repository = await repositoryWith({ [OLD]: BAD }, { apiPrefix: "/api/v3" });
    expect(annotated(await repository.pullRequest({ ...fillers(101), [NEW]: BAD }).run())).toEqual([NEW]);
  });
});

it.each(["push", "mergeGroup"])("%s lints what changed", async (kind) => {
  const repository = await repositoryWith({ [OLD]: BAD, [NEW]: GOOD });
  const result = await repository[kind]({ [NEW]: BAD }).run();
  expect(annotated(result)).toEqual([NEW]);
  expect(result.status).toBe(1);
  expect(repository.github.requests).toHaveLength(2);
});

describe("with no card to find,", () => {
  it.each([
    ["no file at all", {}],
    ["another protocol's agent.json", { ".well-known/agent.json": { protocol: "other" } }],
  ])("a repository with %s gets a warning", async (_name, files) => {
    const result = await (await repositoryWith(files)).pullRequest({ "README.md": "hello" }).run();
    const message = expect.stringContaining("No agent card was found");
    expect(result).toMatchObject({ status: 0, annotations: [{ level: "warning", message }], summary: message });
  });

  it("a config that lists files fails, as the CLI does", async () => {
    const { pullRequest } = await repositoryWith({ "agent-card-lint.json": { files: ["agnets/*.json"] } });
    expect(await pullRequest({ [NEW]: BAD }).run({ "fail-on": "never" })).toMatchObject({
      status: 1,
      annotations: [{ level: "error", message: expect.stringContaining('No card matches "agnets/*.json"') }],
    });
  });

  it("one entry of several gets a warning", async () => {
    const { pullRequest } = await repositoryWith({ "agent-card-lint.json": { files: [NEW, "build/card.json"] } });
    expect(await pullRequest({ [NEW]: GOOD }).run()).toMatchObject({
      status: 0,
      annotations: [{ level: "warning", message: expect.stringContaining('No card matches "build/card.json"') }],
    });
  });
});

it("in a merge queue, lints what the entries ahead have changed", async () => {
  const { mergeGroup } = await repositoryWith({ [OLD]: BAD, [NEW]: GOOD });
  const result = await mergeGroup({ "README.md": "hello" }, { earlier: [{ changes: { [NEW]: BAD } }] }).run();
  expect(result).toMatchObject({ status: 1, annotations: [{ file: NEW, title: "binding-case" }] });
});

it("refuses a negated glob in files, which would match every other file", async () => {
  const { pullRequest } = await repositoryWith({ [NEW]: GOOD });
  const result = await pullRequest({ "README.md": "hello" }).run({ files: "new\n!old/**" });
  expect(result).toMatchObject({ status: 1, annotations: [{ message: expect.stringContaining('Use "exclude"') }] });
});

it("has nothing to lint when a push deletes a branch", async () => {
  const { event, first } = await repositoryWith({ [OLD]: BAD });
  const result = await event("push", first, { before: first, after: NO_COMMIT, deleted: true }).run({
    breaking: "fail",
  });
  expect(result).toMatchObject({ status: 0, annotations: [] });
});

describe("every card is linted, with the reason,", () => {
  const OTHER = { "README.md": "hello" };
  const failing = (pattern, fault) => (repository) => {
    repository.github.fail(pattern, fault);
    return repository.pullRequest(OTHER).run();
  };

  it.each([
    ["on another event", /"schedule"/, ({ event, first }) => event("schedule", first).run()],
    ["with scope: all", /"scope" is "all"/, ({ pullRequest }) => pullRequest(OTHER).run({ scope: "all" })],
    ["without a token", /"token" is empty/, ({ pullRequest }) => pullRequest(OTHER).run({ token: "" })],
    ["with a wrong token", /401/, ({ pullRequest }) => pullRequest(OTHER).run({ token: "wrong" })],
    ["when the listing is refused", /pull-requests: read/, failing(/files/, { status: 403 })],
    ["when the listing makes no sense", /could not be listed/, failing(/files/, { status: 200, body: [null] })],
    ["when the listing is empty text", /documented shape/, failing(/files/, { status: 200, body: "" })],
    [
      "when a listed file has no name",
      /documented shape at "0.filename"/,
      failing(/files/, { status: 200, body: [{}] }),
    ],
    [
      "when a comparison's files are of another shape",
      /documented shape/,
      ({ github, push }) => {
        github.fail(/compare/, { status: 200, body: { status: "ahead", files: ["README.md"] } });
        return push(OTHER).run();
      },
    ],
    ["when the listing is short", /lists 0 changed files/, failing(/files/, { status: 200, body: [] })],
    [
      "when a comparison lists no files",
      /no list of files/,
      ({ github, push }) => {
        github.fail(/compare/, { status: 200, body: { status: "ahead" } });
        return push(OTHER).run();
      },
    ],
    ["on a new branch", /new branch/, ({ push }) => push(OTHER, { before: NO_COMMIT, created: true }).run()],
    ["after a force push", /force push/, ({ push }) => push(OTHER, { forced: true }).run()],
    [
      "after a force push that is not flagged",
      /force push/,
      ({ push, commitOn, first }) => push(OTHER, { before: commitOn(first, { x: "x" }) }).run(),
    ],
    ["when the earlier commit is gone", /404/, ({ push }) => push(OTHER, { before: "1".repeat(40) }).run()],
    ["at 300 compared files", /300 files/, ({ push }) => push(fillers(300)).run()],
    ["at 3,000 files", /3,000 files/, ({ pullRequest }) => pullRequest(fillers(3001)).run()],
    [
      "when the config changes",
      /config changed/,
      ({ pullRequest }) => pullRequest({ "agent-card-lint.json": {} }).run(),
    ],
  ])("%s", async (_name, reason, run) => {
    const result = await run(await repositoryWith({ [OLD]: BAD, "node_modules/x/agent-card.json": BAD }));
    expect(annotated(result)).toEqual([OLD]);
    expect(result.status).toBe(1);
    expect(result.log).toMatch(reason);
    expect(result.summary).toMatch(reason);
  });
});

describe("fail-on", () => {
  it.each([
    ["error", WARNED, 0, "true"],
    ["warning", WARNED, 1, "true"],
    ["never", BAD, 0, "false"],
  ])("%s", async (failOn, value, status, valid) => {
    const { event, first } = await repositoryWith({ [OLD]: value });
    const result = await event("schedule", first).run({ "fail-on": failOn });
    expect(result).toMatchObject({ status, outputs: { valid }, annotations: [{ file: OLD }] });
    expect(result.summary.includes(`"fail-on" is "${failOn}"`)).toBe(failOn !== "error");
  });

  it("refuses an unknown value, and still sets the outputs", async () => {
    const { event, first } = await repositoryWith({ [OLD]: GOOD });
    expect(await event("schedule", first).run({ "fail-on": "errors" })).toMatchObject({
      status: 1,
      outputs: { valid: "false" },
      annotations: [{ message: 'The input "fail-on" must be "error", "warning" or "never", not "errors".' }],
    });
  });
});
