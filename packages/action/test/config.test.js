import { generateKeyPairSync } from "node:crypto";
import { describe, expect, it } from "vitest";
import { annotated, linkTo, repositoryWith, runOnPullRequest } from "../../../test/support/action.js";
import { folderWith } from "../../../test/support/folder.js";
import { BAD, CARD, GOOD } from "./cards.js";

const CONFIG = "agent-card-lint.json";
const LENIENT = { rules: { "binding-case": "off" } };
const keySet = () => ({ keys: [{ kid: "k1", ...generateKeyPairSync("ed25519").publicKey.export({ format: "jwk" }) }] });

describe("a pull request that changes the config", () => {
  it.each([
    ["pull_request", 0, "the changed config"],
    ["pull_request_target", 1, "the base's config"],
  ])("is called out under %s", async (name, status, used) => {
    const { pullRequest } = await repositoryWith({ [CARD]: GOOD });
    const result = await pullRequest({ [CARD]: BAD, [CONFIG]: LENIENT }, { name }).run();
    expect(result.status).toBe(status);
    expect(result.summary).toContain(`This run used ${used}.\n\n- It switches off binding-case.\n`);
  });

  it("has each weakening listed, and no tightening", async () => {
    const before = { clients: ["go"], files: ["agents/a.json", "b.json"] };
    const { pullRequest } = await repositoryWith({ [CONFIG]: before, "b.json": GOOD });
    const config = {
      files: ["b.json"],
      exclude: ["drafts"],
      target: "dual",
      rules: { "valid-url": "warn", "skill-removed": "off", "require-auth": "error" },
      ignore: [{ rule: "media-type", files: ["dev"], reason: "Mapped" }],
    };
    const { summary } = await pullRequest({ [CONFIG]: config }).run();
    expect(summary.match(/^- It .*/gm)).toEqual([
      "- It sets valid-url to warning.",
      "- It switches off skill-removed.",
      '- It ignores media-type in dev: "Mapped".',
      '- It excludes "drafts".',
      '- It no longer lists "agents/a.json".',
      '- It no longer checks the client "go".',
      "- It sets the target to dual.",
    ]);
  });

  it("is still called out when the changes cannot be listed", async () => {
    const { pullRequest, github } = await repositoryWith({});
    github.denied = ["pull-requests: read"];
    expect((await pullRequest({ [CONFIG]: LENIENT }).run()).summary).toContain("It switches off binding-case.");
  });

  it.each([
    ["by deleting it", { [CONFIG]: LENIENT }, { [CONFIG]: null }],
    ["behind a link", { [CONFIG]: linkTo("shared.json"), "shared.json": LENIENT }, { "shared.json": {} }],
    ["in its key set", { [CONFIG]: { jwks: "keys.json" }, "keys.json": keySet() }, { "keys.json": keySet() }],
  ])("%s has every card linted", async (_name, files, changes) => {
    const { pullRequest } = await repositoryWith({ ...files, [CARD]: BAD });
    expect(annotated(await pullRequest(changes).run())).toEqual([CARD]);
  });
});

describe("under pull_request_target, the head's config", () => {
  it.each([
    ["has a typo", { [CONFIG]: { exlude: [] } }, /pull request's config cannot be used.*"exlude"/],
    ["is not JSON", { [CONFIG]: "{" }, /pull request's config cannot be used/],
    ["names a key set that is missing", { [CONFIG]: { jwks: "keys.json" } }, /keys\.json: there is no such file/],
    ["lists no card", { [CONFIG]: { files: ["agnets"] } }, /No card matches "agnets"/],
    ["adds an invalid card", { [CONFIG]: { files: [CARD, "tides.json"] }, "tides.json": BAD }, /^Binding/],
  ])("fails the run if it %s", async (_name, changes, reason) => {
    const { pullRequest } = await repositoryWith({ [CARD]: GOOD });
    expect(await pullRequest(changes, { name: "pull_request_target" }).run()).toMatchObject({
      status: 1,
      annotations: [{ level: "error", message: expect.stringMatching(reason) }],
    });
  });

  it("may follow a card that moves", async () => {
    const { pullRequest } = await repositoryWith({ [CONFIG]: { files: ["a.json"] }, "a.json": GOOD });
    const changes = { [CONFIG]: { files: ["b.json"] }, "a.json": null, "b.json": GOOD };
    const result = await pullRequest(changes, { name: "pull_request_target" }).run({ breaking: "fail" });
    expect(result).toMatchObject({ status: 0, annotations: [], outputs: { cards: "1" } });
  });
});

it("takes the nearest config, whose globs start from its own folder", async () => {
  const files = {
    [CONFIG]: LENIENT,
    [`team/${CONFIG}`]: { files: ["cards/*.json"], exclude: ["cards/draft.json"] },
    "team/cards/tides.json": BAD,
    "team/cards/draft.json": BAD,
    [CARD]: BAD,
  };
  const result = await runOnPullRequest(files, { "working-directory": "team/cards" });
  expect(annotated(result)).toEqual(["team/cards/tides.json"]);
  expect(result.summary).toContain("cd ./team/cards && npx --no-install agent-card-lint --fix\n");
});

it("takes the config that the workflow names", async () => {
  const result = await runOnPullRequest({ [CARD]: BAD, "ci/lint.json": LENIENT }, { config: "ci\\lint.json" });
  expect(result).toMatchObject({ status: 0, outputs: { cards: "1" } });
});

it("counts what is suppressed, and names an entry that matched nothing", async () => {
  const ignore = ["binding-case", "media-type"].map((rule) => ({ rule, reason: "Known" }));
  const { status, summary } = await runOnPullRequest({ [CARD]: BAD, [CONFIG]: { ignore } });
  expect(status).toBe(0);
  expect(summary).toContain("1 finding suppressed");
  expect(summary).toMatch(/media-type.* matched no/);
});

describe("the run fails on a config", () => {
  const outside = () => `${folderWith({ "lenient.json": LENIENT })}/lenient.json`;

  it.each([
    ["with a typo", () => [{ [CONFIG]: { exlude: [] } }], /agent-card-lint\.json.*"exlude".*"exclude"/],
    ["that is named and missing", () => [{}, { config: "lint.json" }], /lint\.json: there is no such file/],
    ["that is named outside", () => [{}, { config: outside() }], /outside the repository/],
    ["that is a link to outside", () => [{ [CONFIG]: linkTo(outside()) }], /outside the repository/],
    ["whose key set is outside", () => [{ [CONFIG]: { jwks: "../keys.json" } }], /outside the repository/],
  ])("%s", async (_name, arrange, reason) => {
    const [files, inputs] = arrange();
    expect(await runOnPullRequest({ ...files, [CARD]: GOOD }, inputs)).toMatchObject({
      status: 1,
      annotations: [{ level: "error", message: expect.stringMatching(reason) }],
    });
  });
});
