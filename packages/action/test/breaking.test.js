import { describe, expect, it } from "vitest";
import { NO_COMMIT, repositoryWith } from "../../../test/support/action.js";
import { card, v03 } from "../../../test/support/cards.js";
import { folderWith } from "../../../test/support/folder.js";
import { fixedText } from "../../../test/support/findings.js";
import { CARD, lineOf, skills } from "./cards.js";

const BEFORE = card({ skills: skills(3) });
const SHRUNK = card({ skills: skills(2) });
const GATE = { breaking: "fail" };
const LABEL = "breaking-change";
const NO_CARD_LEFT = { level: "warning", message: expect.stringContaining("No agent card was found") };
const removal = (level, file = CARD) => ({ level, file, title: "skill-removed" });

describe("a removed skill", () => {
  it.each([
    ["warn", 0, [removal("warning")]],
    ["fail", 1, [{ ...removal("error"), line: lineOf(SHRUNK, '"skills"') }]],
    ["off", 0, []],
  ])("with breaking: %s", async (breaking, status, annotations) => {
    const { pullRequest } = await repositoryWith({ [CARD]: BEFORE });
    const result = await pullRequest({ [CARD]: SHRUNK }).run({ breaking });
    expect(result).toMatchObject({
      status,
      annotations,
      outputs: { valid: "true", breaking: `${annotations.length}` },
    });
    expect(result.summary.includes("Failed: 1 breaking change; 1 card linted\n")).toBe(breaking === "fail");
    expect(result.summary.includes("| **breaking** | `skill-removed` |")).toBe(breaking !== "off");
  });

  it.each([
    ["under pull_request_target", ({ pullRequest }, changes) => pullRequest(changes, { name: "pull_request_target" })],
    ["on a new branch", ({ push }, changes) => push(changes, { before: NO_COMMIT })],
    ["after a force push", ({ push }, changes) => push(changes, { forced: true })],
  ])("blocks %s", async (_name, eventOf) => {
    const result = await eventOf(await repositoryWith({ [CARD]: BEFORE }), { [CARD]: SHRUNK }).run(GATE);
    expect(result).toMatchObject({ status: 1, annotations: [removal("error")] });
  });

  it.each(["pullRequest", "mergeGroup", "push"])("in a %s blocks until the label accepts it", async (kind) => {
    const repository = await repositoryWith({ [CARD]: BEFORE });
    const runWith = (label) => {
      repository.github.labels = [label];
      return repository[kind]({ [CARD]: SHRUNK }).run({ ...GATE, "breaking-label": LABEL });
    };
    const blocked = await runWith("other");
    expect(blocked).toMatchObject({ status: 1, annotations: [removal("error")] });
    expect(blocked.summary).toContain("give the pull request the label `breaking-change`");
    const accepted = await runWith(LABEL);
    expect(accepted).toMatchObject({ status: 0, annotations: [removal("notice")], outputs: { breaking: "1" } });
    expect(accepted.summary).toMatch(/`breaking-change` accepts them[^]*`skill-removed`/);
  });

  it.each([
    ["rules", { rules: { "skill-removed": "off" } }],
    ["ignore", { ignore: [{ rule: "skill-removed", files: ["agents"], reason: "Retired" }] }],
  ])("passes when the config's %s say so", async (_name, config) => {
    const { pullRequest } = await repositoryWith({ [CARD]: BEFORE, "agent-card-lint.json": config });
    expect(await pullRequest({ [CARD]: SHRUNK }).run(GATE)).toMatchObject({ status: 0, annotations: [] });
  });
});

describe.each(["push", "mergeGroup"])("a %s that holds several pull requests", (kind) => {
  const OTHER = "other/agent-card.json";
  const labelled = { changes: { [CARD]: SHRUNK }, labels: [LABEL] };

  it.each([
    [
      "passes with a labelled break before a harmless change",
      labelled,
      { [CARD]: { ...SHRUNK, description: "Tides." } },
      [],
      0,
      [removal("notice")],
    ],
    [
      "fails when the later one breaks another card",
      labelled,
      { [OTHER]: SHRUNK },
      [],
      1,
      [removal("error", OTHER), removal("notice")],
    ],
    [
      "fails when the later one breaks the same card",
      labelled,
      { [CARD]: card({ skills: skills(1) }) },
      [],
      1,
      [removal("error"), removal("error")],
    ],
    [
      "fails when only a harmless later one has the label",
      { changes: { [CARD]: SHRUNK } },
      { x: "x" },
      [LABEL],
      1,
      [removal("error")],
    ],
  ])("%s", async (_name, earlier, changes, labels, status, annotations) => {
    const repository = await repositoryWith({ [CARD]: BEFORE, [OTHER]: BEFORE });
    repository.github.labels = labels;
    const result = await repository[kind](changes, { earlier: [earlier] }).run({ ...GATE, "breaking-label": LABEL });
    expect(result).toMatchObject({ status, annotations });
  });
});

it("blocks a break whatever fail-on says, and does not name it as the cause", async () => {
  const { pullRequest } = await repositoryWith({ [CARD]: BEFORE });
  const result = await pullRequest({ [CARD]: { ...SHRUNK, version: 1 } }).run({ ...GATE, "fail-on": "never" });
  expect(result).toMatchObject({ status: 1, outputs: { errors: "1" } });
  expect(result.summary).not.toContain("fail-on");
});

describe("a card that moves", () => {
  const MOVED = "moved/agent-card.json";

  it.each([
    ["git sees as a rename", SHRUNK],
    ["git sees as another file", JSON.stringify(SHRUNK)],
  ])("is compared with what %s", async (_name, moved) => {
    const { pullRequest } = await repositoryWith({ [CARD]: BEFORE });
    const result = await pullRequest({ [CARD]: null, [MOVED]: moved }).run(GATE);
    expect(result).toMatchObject({ status: 1, annotations: [removal("error", MOVED)] });
    expect(result.summary).toContain(`\`${CARD}\` → \`${MOVED}\``);
  });

  it("is paired by its agent's name before GitHub's guess", async () => {
    const [OTHER, OTHER_MOVED] = ["other/agent-card.json", "other-moved/agent-card.json"];
    const other = { ...SHRUNK, name: "Wind Agent" };
    const { pullRequest, github } = await repositoryWith({ [CARD]: BEFORE, [OTHER]: other });
    const pull = pullRequest({ [CARD]: null, [OTHER]: null, [MOVED]: BEFORE, [OTHER_MOVED]: other });
    for (const file of github.pull.files) file.previous_filename = file.filename === MOVED ? OTHER : CARD;
    const result = await pull.run(GATE);
    expect(result).toMatchObject({ status: 0, summary: expect.stringContaining("No changes in 2 cards.") });
  });

  it("is paired by GitHub's guess when its agent is renamed too", async () => {
    const { pullRequest } = await repositoryWith({ [CARD]: BEFORE });
    const result = await pullRequest({ [CARD]: null, [MOVED]: { ...SHRUNK, name: "Sea Agent" } }).run(GATE);
    expect(result.annotations).toMatchObject([removal("error", MOVED)]);
  });

  it("on the base is compared in its new place", async () => {
    const { pullRequest } = await repositoryWith({ [CARD]: BEFORE });
    const result = await pullRequest({ [CARD]: SHRUNK }, { baseGains: { [CARD]: null, [MOVED]: BEFORE } }).run(GATE);
    expect(result).toMatchObject({ status: 1, annotations: [removal("error", MOVED)] });
  });

  it.each([
    ["is deleted", {}, [NO_CARD_LEFT]],
    ["takes a name that is no card's", { "agents/old.json": BEFORE }, [NO_CARD_LEFT]],
  ])("breaks its callers when it %s", async (_name, added, warnings) => {
    const { pullRequest } = await repositoryWith({ [CARD]: BEFORE });
    expect(await pullRequest({ [CARD]: null, ...added }).run({ ...GATE, search: "names" })).toMatchObject({
      status: 1,
      annotations: [{ level: "error", file: CARD, title: "card-removed" }, ...warnings],
    });
  });
});

describe("the gate passes", () => {
  it.each([
    ["the test merge", () => undefined],
    ["the head", ({ checkout }, { head }) => checkout(head)],
    ["nothing", () => folderWith()],
  ])("what the base gained after the fork, with %s checked out", async (_name, workspaceOf) => {
    const repository = await repositoryWith({ [CARD]: SHRUNK });
    const baseGains = { [CARD]: BEFORE, "new/agent-card.json": BEFORE };
    const pull = repository.pullRequest({ [CARD]: { ...SHRUNK, description: "Gives tides." } }, { baseGains });
    const result = await pull.run(GATE, workspaceOf(repository, pull));
    expect(result).toMatchObject({ status: 0, annotations: [], outputs: { cards: "1", breaking: "0" } });
  });

  it("the deletion of a card that the base has deleted too", async () => {
    const { pullRequest } = await repositoryWith({ [CARD]: BEFORE });
    const result = await pullRequest({ [CARD]: null }, { baseGains: { [CARD]: null, x: "x" } }).run(GATE);
    expect(result).toMatchObject({ status: 0, annotations: [NO_CARD_LEFT] });
  });

  it("a migration to a dual card, and a new card", async () => {
    const { pullRequest } = await repositoryWith({ [CARD]: v03() });
    const result = await pullRequest({
      [CARD]: fixedText(v03(), { target: "dual" }),
      "new/agent-card.json": BEFORE,
    }).run(GATE);
    expect(result).toMatchObject({ status: 0, outputs: { cards: "2", breaking: "0" } });
  });
});

describe("a comparison that cannot be made", () => {
  it.each([
    ["the old card is refused", "fail", BEFORE, ["contents: read"], 1],
    ["the old card is refused", "warn", BEFORE, ["contents: read"], 0],
    ["the old card is not JSON", "fail", "{", [], 1],
  ])("is reported when %s, with breaking: %s", async (_name, breaking, before, denied, status) => {
    const { pullRequest, github } = await repositoryWith({ [CARD]: before });
    github.denied = denied;
    const result = await pullRequest({ [CARD]: SHRUNK }).run({ breaking });
    expect(result).toMatchObject({ status, annotations: [{ file: CARD, title: "not-compared" }] });
    expect(result.summary).toContain("1 card not compared");
  });

  it.each([
    ["of another shape", {}],
    ["a part of the file", { type: "file", size: 900, encoding: "base64", content: "" }],
  ])("is reported when the old card's answer is %s", async (_name, body) => {
    const { pullRequest, github } = await repositoryWith({ [CARD]: BEFORE });
    github.fail(/contents/, { status: 200, body });
    expect(await pullRequest({ [CARD]: SHRUNK }).run(GATE)).toMatchObject({
      status: 1,
      annotations: [{ title: "not-compared", message: expect.stringContaining("GitHub's answer") }],
    });
  });

  it("is not taken for a new card when GitHub hides the repository behind a 404", async () => {
    const { pullRequest, github } = await repositoryWith({ [CARD]: BEFORE });
    github.fail(/contents|trees/, { status: 404 });
    const result = await pullRequest({ [CARD]: SHRUNK }).run(GATE);
    expect(result).toMatchObject({ status: 1, annotations: [{ file: CARD, title: "not-compared" }] });
  });

  it.each([
    ["no card", {}],
    ["two cards", { [CARD]: BEFORE, "other/agent-card.json": BEFORE }],
  ])("is reported once when the earlier commit is out of reach, with %s", async (_name, files) => {
    const result = await (await repositoryWith(files)).pullRequest({ x: "x" }).run({ ...GATE, token: "" });
    const message = "No card was compared with its earlier version. Cannot read the files of commit";
    expect(result.annotations.filter(({ level }) => level === "error")).toEqual([
      { level: "error", title: "not-compared", message: expect.stringContaining(message) },
    ]);
    expect(result.status).toBe(1);
    expect(result.summary).toMatch(/Failed: .*not checked for breaking changes[^]*No card was compared/);
  });
});
