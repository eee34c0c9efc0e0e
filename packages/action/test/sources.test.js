import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { annotated, linkTo, repositoryWith } from "../../../test/support/action.js";
import { at, card, skill, text } from "../../../test/support/cards.js";
import { folderWith, writeFiles } from "../../../test/support/folder.js";
import { git } from "../../../test/support/git.js";
import { BAD, CARD, GOOD, lineOf, skills, WARNED } from "./cards.js";

describe("the head's lines", () => {
  const provider = { organization: "Harbour Office", url: "https://example.com" };
  const withProvider = (value) => ({ provider, ...value });

  it("are annotated when the base has moved them in the test merge, within three requests", async () => {
    const { pullRequest, github } = await repositoryWith({ [CARD]: GOOD });
    const pull = pullRequest({ [CARD]: BAD }, { baseGains: { [CARD]: withProvider(GOOD) } });
    const result = await pull.run();
    expect(result.annotations).toMatchObject([{ line: 7, col: 26, message: expect.stringMatching(/^Binding/) }]);
    expect(result.summary).toContain(`/blob/${pull.head}/${CARD}#L7)`);
    expect(github.requests).toHaveLength(3);
  });

  it("carry a finding that only the merged file has", async () => {
    const twin = skill({ id: "twin", name: "Twin" });
    const { pullRequest } = await repositoryWith({ [CARD]: card({ skills: skills(3) }) });
    const head = card({ skills: [...skills(3), twin] });
    const baseGains = { [CARD]: card({ skills: [twin, ...skills(3)] }) };
    expect(await pullRequest({ [CARD]: head }, { baseGains }).run({ "fail-on": "warning" })).toMatchObject({
      status: 1,
      annotations: [
        { title: "unique-skill-id", line: lineOf(head, '"twin"'), message: expect.stringMatching(/^Once merged/) },
      ],
    });
  });

  it("give way to the test merge's, with a note, when the head cannot be read", async () => {
    const { pullRequest, github } = await repositoryWith({ [CARD]: GOOD });
    github.denied = ["contents: read"];
    const result = await pullRequest({ [CARD]: BAD }, { baseGains: { [CARD]: withProvider(GOOD) } }).run();
    expect(result).toMatchObject({ status: 1, summary: expect.stringContaining("are the test merge's") });
    expect(result.annotations[0]).toMatchObject({ title: "binding-case", line: 11 });
  });

  it("do not blame the merge for a fault that the head has too", async () => {
    const { pullRequest } = await repositoryWith({ [CARD]: BAD });
    const result = await pullRequest({ x: "x" }, { baseGains: { [CARD]: withProvider(BAD) } }).run({ scope: "all" });
    expect(result.annotations).toMatchObject([{ line: 7, message: expect.stringMatching(/^Binding/) }]);
    expect(result.outputs.fixable).toBe("1");
  });

  it.each([
    ["leaves alone", { x: "x" }],
    ["changes elsewhere", { [CARD]: withProvider(GOOD) }],
  ])("do not blame the merge for the base's fault in a card that the head %s", async (_name, changes) => {
    const { pullRequest } = await repositoryWith({ [CARD]: GOOD });
    const result = await pullRequest(changes, { baseGains: { [CARD]: BAD } }).run({ scope: "all" });
    expect(result).toMatchObject({
      status: 1,
      annotations: [{ message: expect.stringMatching(/^Already in the base: /) }],
    });
  });

  it("have a fault once when the base has reformatted the card", async () => {
    const { pullRequest } = await repositoryWith({ [CARD]: BAD });
    const result = await pullRequest({ x: "x" }, { baseGains: { [CARD]: JSON.stringify(BAD) } }).run({ scope: "all" });
    expect(result.annotations).toMatchObject([{ line: 7, message: expect.stringMatching(/^Binding/) }]);
  });

  it("are not blamed for a fault that the base has fixed since", async () => {
    const { pullRequest } = await repositoryWith({ [CARD]: BAD });
    const result = await pullRequest({ x: "x" }, { baseGains: { [CARD]: WARNED } }).run({ scope: "all" });
    expect(result).toMatchObject({ status: 0, annotations: [{ title: "no-unknown-fields" }] });
  });

  it("are the same in a checkout with Windows line ends", async () => {
    const { pullRequest, checkout } = await repositoryWith({ [CARD]: GOOD });
    const pull = pullRequest({ [CARD]: BAD });
    const workspace = checkout(pull.sha);
    writeFiles(workspace, { [CARD]: text(BAD).replaceAll("\n", "\r\n") });
    expect((await pull.run({}, workspace)).annotations).toMatchObject([{ line: 7, col: 26, endColumn: 35 }]);
  });
});

describe("when the test merge lacks the last push", () => {
  it.each([
    ["a skill that the head removes blocks", { x: "x" }, card({ skills: skills(1) }), 1, [{ title: "skill-removed" }]],
    [
      "a fault that the head fixes is gone",
      { [CARD]: { ...BAD, skills: skills(2) } },
      card({ skills: skills(3) }),
      0,
      [],
    ],
  ])("%s", async (_name, changes, head, status, annotations) => {
    const { pullRequest } = await repositoryWith({ [CARD]: card({ skills: skills(2) }) });
    const result = await pullRequest(changes, { headGains: { [CARD]: head } }).run({ breaking: "fail" });
    expect(result).toMatchObject({ status, annotations, summary: expect.stringContaining("lacks the last push") });
  });
});

describe("a .well-known/agent.json that is no card", () => {
  const OLD = ".well-known/agent.json";
  const OTHER = { detail: "Not Found" };

  it.each([
    ["was one, and is empty", { [OLD]: GOOD }, { [OLD]: {} }],
    ["was one, and is an error page", { [OLD]: GOOD }, { [OLD]: OTHER }],
    [
      "was one under another name, and is wrapped",
      { [CARD]: GOOD },
      { [CARD]: null, [OLD]: text(GOOD).replace("{", '{"card":{') + "}" },
    ],
    ["is named in the config", { "agent-card-lint.json": { files: [OLD] } }, { [OLD]: OTHER }],
    ["is a card's link target", { "agent-card.json": linkTo(OLD) }, { [OLD]: OTHER }],
  ])("fails if it %s", async (_name, files, changes) => {
    const result = await (await repositoryWith(files)).pullRequest(changes).run({ breaking: "off" });
    expect(result).toMatchObject({ status: 1, annotations: [{ file: OLD, title: "is-agent-card" }] });
  });

  it.each([
    ["passes if it never was one", [], 0],
    ["fails if its earlier version cannot be read", ["contents: read"], 1],
  ])("%s", async (_name, denied, status) => {
    const { pullRequest, github } = await repositoryWith({ [OLD]: { protocol: "other" }, [CARD]: GOOD });
    github.denied = denied;
    expect(await pullRequest({ [OLD]: OTHER }).run({ breaking: "fail" })).toMatchObject({
      status,
      outputs: { cards: "0" },
    });
  });
});

describe("when the base has moved a file that the pull request changes", () => {
  const MOVED = "moved/agent-card.json";

  it("a finding that only the merged card has blocks", async () => {
    const twin = skill({ id: "twin", name: "Twin" });
    const { pullRequest } = await repositoryWith({ [CARD]: card({ skills: skills(3) }) });
    const baseGains = { [CARD]: null, [MOVED]: card({ skills: [twin, ...skills(3)] }) };
    const result = await pullRequest({ [CARD]: card({ skills: [...skills(3), twin] }) }, { baseGains }).run({
      "fail-on": "warning",
    });
    expect(result).toMatchObject({ status: 1, annotations: [{ file: MOVED, title: "unique-skill-id" }] });
    expect(result.summary).toContain(`The base has moved ${CARD}`);
    expect(result.summary).not.toContain("/blob/");
  });

  it("a file that became a card is linted", async () => {
    const { pullRequest } = await repositoryWith({ "draft.json": GOOD });
    const pull = pullRequest({ "draft.json": BAD }, { baseGains: { "draft.json": null, [MOVED]: GOOD } });
    expect(annotated(await pull.run())).toEqual([MOVED]);
  });
});

describe("the changed card is found", () => {
  const sparse = (workspace) => {
    git(workspace, "sparse-checkout", "set", "docs");
    return workspace;
  };

  it.each([
    ["with no checkout", () => [{}, folderWith()]],
    ["in a checkout of the head", ({ checkout }, { head }) => [{}, checkout(head)], 3],
    ["beside a checkout of another commit", ({ checkout, first }) => [{}, checkout(first)]],
    ["in a sparse checkout", ({ checkout }, { sha }) => [{}, sparse(checkout(sha))], 3],
    ["in a subfolder", ({ checkout }, { sha }) => [{ "working-directory": "src" }, checkout(sha, "src")], 3],
    ["beside a subfolder that is not named", ({ checkout }, { sha }) => [{}, checkout(sha, "src")]],
    ["from a Windows path", () => [{ "working-directory": ".\\agents\\", files: ".\\agent-card.json" }], 3],
    ["from a glob", () => [{ files: "\nagents/*.json\n\nold\n" }], 3],
  ])("%s", async (_name, arrange, mostRequests = 6) => {
    const repository = await repositoryWith({ [CARD]: GOOD, "old/agent-card.json": BAD });
    const pull = repository.pullRequest({ [CARD]: BAD });
    const result = await pull.run(...arrange(repository, pull));
    expect(result).toMatchObject({ status: 1, annotations: [{ file: CARD, line: 7, title: "binding-case" }] });
    expect(repository.github.requests.length).toBeLessThanOrEqual(mostRequests);
  });

  it("behind a link that a sparse checkout left out", async () => {
    const { pullRequest, checkout } = await repositoryWith({ [CARD]: linkTo("../card.json"), "card.json": GOOD });
    const pull = pullRequest({ "card.json": BAD });
    expect(annotated(await pull.run({}, sparse(checkout(pull.sha))))).toEqual(["card.json"]);
  });

  it("under pull_request_target, where the disk holds the base", async () => {
    const { pullRequest } = await repositoryWith({ [CARD]: GOOD, "fixed/agent-card.json": BAD });
    const result = await pullRequest(
      { [CARD]: BAD, "fixed/agent-card.json": GOOD },
      { name: "pull_request_target" },
    ).run();
    expect(annotated(result)).toEqual([CARD]);
  });

  it("among files without git, when there is no token", async () => {
    const { pullRequest } = await repositoryWith({});
    const result = await pullRequest({ [CARD]: BAD }).run({ token: "" }, folderWith({ [CARD]: BAD }));
    expect(annotated(result)).toEqual([CARD]);
  });
});

describe("the run fails with the reason, whatever fail-on says,", () => {
  it.each([
    ["without a checkout or a token", { token: "" }, /"token" is empty/, { disk: {} }],
    ["among unrelated files, without a token", { token: "" }, /holds no card/, { disk: { "build.log": "" } }],
    ["when the contents are refused", {}, /contents: read/, { disk: {}, denied: ["contents: read"] }],
    ["when files matches nothing", { files: "agnets/*.json" }, /No card matches "agnets/],
    ["when the working directory is mistyped", { "working-directory": "agnets" }, /agnets holds no file/],
    ["when the working directory is outside", { "working-directory": ".." }, /outside the workspace/],
    ["when files has a drive letter", { files: "C:\\cards\\agent-card.json" }, /outside the repository/],
  ])("%s", async (_name, inputs, reason, { disk, denied = [] } = {}) => {
    const { pullRequest, github } = await repositoryWith({});
    github.denied = denied;
    const pull = pullRequest({ [CARD]: GOOD });
    const result = await pull.run({ "fail-on": "never", ...inputs }, disk && folderWith(disk));
    expect(result).toMatchObject({ status: 1, outputs: { valid: "false" }, summary: expect.stringMatching(reason) });
    expect(result.annotations[0]).toMatchObject({ level: "error", message: expect.stringMatching(reason) });
  });
});

describe.each(["pull_request", "pull_request_target"])("under %s", (name) => {
  it("one bad file does not stop the others", async () => {
    const files = {
      "a/agent-card.json": "{",
      "b/agent-card.json": Buffer.from(text(card({ name: "Marées" })), "latin1"),
      "c/agent-card.json": card({ description: "a ".repeat(600_000) }),
      "d/agent-card.json": BAD,
      "e/agent-card.json": text(GOOD).padEnd(1_020_000),
      "f/.well-known/agent.json": { protocol: "other" },
    };
    const result = await (await repositoryWith({})).pullRequest(files, { name }).run();
    expect(result.annotations.map(({ file, title }) => `${file[0]} ${title}`)).toEqual([
      "a valid-json",
      "b valid-json",
      "c valid-json",
      "d binding-case",
    ]);
    expect(result.outputs.cards).toBe("5");
  });

  it("a change behind links is linted once, at its real path", async () => {
    const { pullRequest } = await repositoryWith({
      "site/agent-card.json": linkTo("../alias/agent-card.json"),
      "alias/agent-card.json": linkTo("../current/card.json"),
      current: linkTo("versions/2"),
      "versions/2/card.json": GOOD,
    });
    const result = await pullRequest({ "versions/2/card.json": BAD }, { name }).run();
    expect(result.annotations).toMatchObject([{ file: "versions/2/card.json", line: 7 }]);
  });

  it("a link that leaves the repository, loops or dangles fails unread", async () => {
    const outside = folderWith({ "card.json": at({ protocolBinding: "outside" }) });
    const links = {
      "absolute/agent-card.json": linkTo(join(outside, "card.json")),
      "dangling/agent-card.json": linkTo("nothing.json"),
      "git/agent-card.json": linkTo("../.git/config"),
      "loop/agent-card.json": linkTo("agent-card.json"),
      "relative/agent-card.json": linkTo(`${"../".repeat(20)}${outside}/card.json`),
      "through/agent-card.json": linkTo("../door/card.json"),
    };
    const { pullRequest } = await repositoryWith({ door: linkTo(outside) });
    const result = await pullRequest(links, { name }).run({ "fail-on": "never" });
    expect(annotated(result)).toEqual(Object.keys(links));
    expect(result).toMatchObject({ status: 1, outputs: { cards: "0", valid: "false" } });
  });
});

it("runs nothing that the checkout holds", async () => {
  const trace = join(folderWith(), "ran");
  const script = `require("node:fs").writeFileSync(${JSON.stringify(trace)}, "");`;
  const { pullRequest, checkout } = await repositoryWith({});
  const pull = pullRequest({ [CARD]: BAD, "eslint.config.js": script, "agent-card-lint.js": script });
  const workspace = checkout(pull.sha);
  appendFileSync(join(workspace, ".git/config"), `[core]\nfsmonitor = touch ${trace}\n`);
  expect(annotated(await pull.run({}, workspace))).toEqual([CARD]);
  expect(existsSync(trace)).toBe(false);
});
