import { describe, expect, it } from "vitest";
import { annotated, repositoryWith } from "../../../test/support/action.js";
import { WORKFLOW_ACCOUNT } from "../../../test/support/github.js";
import { BAD, CARD, GOOD, WARNED, withErrors } from "./cards.js";

describe("comment", () => {
  const COMMENT = { comment: true };

  it.each([WORKFLOW_ACCOUNT, "tide-app[bot]", "keeper"])("is updated in place by %s, its author", async (login) => {
    const { pullRequest, github } = await repositoryWith({});
    github.login = login;
    await pullRequest({ [CARD]: BAD }).run(COMMENT);
    expect(github.comments).toMatchObject([{ body: expect.stringContaining("binding-case") }]);
    await pullRequest({ [CARD]: GOOD }).run(COMMENT);
    expect(github.comments).toMatchObject([{ body: expect.stringContaining("Passed") }]);
  });

  it("is found on a later page, behind copies by others, which stay as they are", async () => {
    const { pullRequest, github } = await repositoryWith({});
    await pullRequest({ [CARD]: BAD }).run(COMMENT);
    const [own] = github.comments;
    const copies = Array.from({ length: 120 }, (_, index) => ({ ...own, id: index + 1, user: { login: "copier" } }));
    github.comments = [...copies, { ...own, id: 121 }];
    await pullRequest({ x: "x" }).run(COMMENT);
    expect(github.comments.filter(({ body }) => body !== own.body)).toMatchObject([{ id: 121 }]);
  });

  it("is kept apart for steps that lint different cards", async () => {
    const { pullRequest, github } = await repositoryWith({});
    const pull = pullRequest({ "a/agent-card.json": BAD, "b/agent-card.json": GOOD });
    for (const files of ["a", "b"]) await pull.run({ ...COMMENT, files });
    expect(github.comments).toHaveLength(2);
  });

  it("is not posted where no card changed, or outside a pull request", async () => {
    const { pullRequest, push, github } = await repositoryWith({});
    await pullRequest({ x: "x" }).run(COMMENT);
    await push({ [CARD]: BAD }).run({ ...COMMENT, suggest: true });
    expect(github.requests.filter((line) => !line.startsWith("GET"))).toEqual([]);
  });
});

describe("check-run", () => {
  const CHECK_RUN = { "check-run": true };

  it("posts every finding on the head, in batches, in place of the commands", async () => {
    const { pullRequest, github } = await repositoryWith({});
    const pull = pullRequest({ "a/agent-card.json": WARNED, [CARD]: withErrors(100) });
    expect(await pull.run(CHECK_RUN)).toMatchObject({ status: 1, annotations: [] });
    expect(github.checkRuns).toMatchObject([{ head_sha: pull.head, status: "completed", conclusion: "failure" }]);
    const { annotations } = github.checkRuns[0];
    expect(annotations.map((one) => one.annotation_level)).toEqual([...Array(100).fill("failure"), "warning"]);
    expect(new Set(annotations.map((one) => `${one.path}:${one.start_line}`)).size).toBe(101);
  });

  it("has a name of its own for each step, whose log lists the findings too", async () => {
    const { pullRequest, checkout, github } = await repositoryWith({});
    const pull = pullRequest({ "a/agent-card.json": BAD, "b/agent-card.json": GOOD });
    const workspace = checkout(pull.sha);
    const { log } = await pull.run(CHECK_RUN, workspace, { GITHUB_ACTION: "__harbour_agent-card-lint" });
    await pull.run(CHECK_RUN, workspace, { GITHUB_ACTION: "__harbour_agent-card-lint_2" });
    await pull.run({ ...CHECK_RUN, files: "b" }, workspace, { GITHUB_ACTION: "lint-b" });
    expect(github.checkRuns.map(({ name }) => name)).toEqual([
      "agent-card-lint",
      "agent-card-lint 2",
      "agent-card-lint (b)",
    ]);
    expect(log).toContain("a/agent-card.json:7:26  error  binding-case  Binding");
  });

  it("starts afresh after a batch that may have been stored, so that no run has a finding twice", async () => {
    const { pullRequest, github } = await repositoryWith({});
    github.fail(/PATCH/, { status: 502, takesEffect: true, times: 1 });
    expect((await pullRequest({ [CARD]: withErrors(51) }).run(CHECK_RUN)).annotations).toEqual([]);
    expect(github.checkRuns.map(({ annotations }) => annotations.length)).toEqual([51, 51]);
  });

  it("falls back to the commands when a batch fails", async () => {
    const { pullRequest, github } = await repositoryWith({});
    github.fail(/PATCH/, { status: 422 });
    const result = await pullRequest({ [CARD]: withErrors(51) }).run(CHECK_RUN);
    expect(annotated(result)).toEqual([CARD]);
    expect(github.checkRuns).toMatchObject([{ conclusion: "failure" }]);
  });
});

it.each([
  ["an invalid card", "error", 1],
  ["a card that may pass", "never", 0],
])("refused writes are one hint, and leave the verdict on %s alone", async (_name, failOn, status) => {
  const { pullRequest, github } = await repositoryWith({});
  github.denied = ["pull-requests: write", "checks: write"];
  const inputs = { suggest: true, comment: true, "check-run": true, "fail-on": failOn };
  const result = await pullRequest({ [CARD]: BAD }).run(inputs);
  const message = expect.stringContaining('needs "pull-requests: write" and "checks: write"');
  expect(result).toMatchObject({ status, annotations: [{ file: CARD }, { level: "warning", message }] });
  expect(result.summary).toContain("```diff");
  expect(github.requests.filter((line) => line.startsWith("POST"))).toHaveLength(3);
});

describe("retries", () => {
  const waitFor = (seconds) => ({
    headers: { "retry-after": `${seconds}` },
    message: "You have exceeded a secondary rate limit.",
  });
  const exhausted = (seconds) => ({
    "x-ratelimit-remaining": "0",
    "x-ratelimit-reset": `${Math.floor(Date.now() / 1000) + seconds}`,
  });

  it.each([
    ["a 502", { status: 502, times: 1 }, 2, []],
    ["a 429 with retry-after", { status: 429, ...waitFor(1), times: 1 }, 2, []],
    ["a 403 with retry-after", { status: 403, ...waitFor(1), times: 1 }, 2, []],
    ["a 502 that lasts", { status: 502 }, 3, [CARD]],
    ["a dropped connection", { hangsUp: true, times: 1 }, 2, []],
    ["a wait of an hour", { status: 429, ...waitFor(3600) }, 1, [CARD]],
    ["a spent rate limit", { status: 403, headers: exhausted(3600), message: "API rate limit exceeded" }, 1, [CARD]],
  ])("of a listing after %s are bounded", async (_name, fault, tries, linted) => {
    const { pullRequest, github } = await repositoryWith({ [CARD]: BAD });
    github.fail(/files/, fault);
    const result = await pullRequest({ x: "x" }).run({ breaking: "off" });
    expect(github.requests.filter((line) => line.endsWith("/files"))).toHaveLength(tries);
    expect(annotated(result)).toEqual(linted);
    expect(result.log).not.toContain("permission");
  });

  it.each([
    ["comment", "comments", { status: 429, ...waitFor(1) }],
    ["comment", "comments", { status: 502, takesEffect: true }],
    ["suggest", "reviews", { status: 502, takesEffect: true }],
  ])("of a %s leave one in %s after %j", async (input, list, fault) => {
    const { pullRequest, github } = await repositoryWith({});
    github.fail(/^POST \/(issues|pulls)/, { ...fault, times: 1 });
    const result = await pullRequest({ [CARD]: BAD }).run({ [input]: true });
    expect(github[list]).toHaveLength(1);
    expect(result.annotations).toMatchObject([{ file: CARD }]);
  });

  it("of a write end in a hint, and a valid card still passes", async () => {
    const { pullRequest, github } = await repositoryWith({});
    github.fail(/POST/, { status: 503 });
    expect(await pullRequest({ [CARD]: GOOD }).run({ comment: true })).toMatchObject({
      status: 0,
      annotations: [{ level: "warning", message: expect.stringMatching(/the comment.*503/) }],
    });
    expect(github.requests.filter((line) => line.startsWith("POST"))).toHaveLength(3);
  });
});
