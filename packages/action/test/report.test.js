import { existsSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { annotated, linkTo, NO_COMMIT, repositoryWith, runOnPullRequest } from "../../../test/support/action.js";
import { at, card, iface, skill } from "../../../test/support/cards.js";
import { folderWith, read } from "../../../test/support/folder.js";
import { REPOSITORY } from "../../../test/support/github.js";
import { SERVER_URL } from "../../../test/support/runner.js";
import { parseSarif } from "../../../test/support/sarif.js";
import { githubToken, random } from "../../../test/support/secrets.js";
import { BAD, CARD, GOOD, WARNED, withErrors, withWarnings } from "./cards.js";

const EVERY_WRITE = { suggest: true, comment: true, "check-run": true };

it("annotates ten of each level, errors first, and says how many got none", async () => {
  const warned = withWarnings(11);
  const result = await runOnPullRequest({ "a/agent-card.json": warned, "b/agent-card.json": withErrors(13) });
  expect(result.annotations.map(({ level }) => level)).toEqual([
    ...Array(10).fill("error"),
    ...Array(10).fill("warning"),
  ]);
  for (const report of [result.log, result.summary]) {
    expect(report).toContain("3 errors and 1 warning got no annotation");
    expect(report.match(/(?:error\W+|title=)valid-types/g)).toHaveLength(13);
  }
});

describe("the summary", () => {
  it("has the verdict, a row for each card, worst first, links to lines and the command that fixes them", async () => {
    const files = { "a/agent-card.json": WARNED, "b (1)/agent-card.json": BAD, "c/agent-card.json": GOOD };
    const pull = (await repositoryWith({})).pullRequest(files);
    const { summary } = await pull.run();
    const [heading, table] = summary.split("\n\n");
    expect(heading).toBe("## ❌ Agent cards. Failed: 1 error and 1 warning in 3 cards");
    expect(
      table
        .replace(/\(http.*?\)/g, "")
        .split("\n")
        .slice(2),
    ).toEqual([
      "| ❌ | [`b (1)/agent-card.json`] | 1 |  | `binding-case` |",
      "| ⚠️ | [`a/agent-card.json`] |  | 1 | `no-unknown-fields` |",
      "| ✅ | `c/agent-card.json` |  |  | no problems |",
    ]);
    const link = `${SERVER_URL}/${REPOSITORY}/blob/${pull.head}/b%20%281%29/agent-card.json#L7`;
    expect(summary).toContain(`| [7](${link}) | error | \`binding-case\` (fixable) | Binding "jsonrpc"`);
    expect(summary).toContain("```sh\nnpx --no-install agent-card-lint --fix\n```");
    expect(summary).toContain('\n+      "protocolBinding": "JSONRPC",\n');
  });

  it("stays one screen for many cards, and leads with a breaking change and lost security", async () => {
    const warned = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`a${index}/agent-card.json`, WARNED]));
    const { pullRequest } = await repositoryWith({ "z/agent-card.json": card({ skills: [skill({ id: "gone" })] }) });
    const open = card({ authentication: { schemes: ["Bearer"] } });
    const changes = { ...warned, "x/agent-card.json": BAD, "y/agent-card.json": open, "z/agent-card.json": GOOD };
    const { summary } = await pullRequest(changes).run({ breaking: "fail" });
    const visible = summary.replace(/<details>[^]*?<\/details>/g, "");
    expect(visible.match(/\w+(?=\/agent-card.json`)/g).slice(0, 4)).toEqual(["z", "y", "x", "a0"]);
    expect(visible.split("\n").filter(Boolean).length).toBeLessThan(35);
    expect(summary.match(/\| warning \| `no-unknown-fields`/g)).toHaveLength(30);
  });

  it("names a card in a language that is not read, and annotates only a change to it", async () => {
    const kotlin = "val card = AgentCard(skills = skills)";
    const { pullRequest } = await repositoryWith({ "Server.kt": kotlin, [CARD]: GOOD });
    for (const [path, levels] of [
      ["Server.kt", ["warning"]],
      ["notes.txt", []],
    ]) {
      const { status, summary, annotations } = await pullRequest({ [path]: `${kotlin}\n` }).run();
      expect(summary).toContain("Not checked: Server.kt builds a card in Kotlin");
      expect([status, annotations.map(({ level }) => level)]).toEqual([0, levels]);
    }
  });

  it("and the comment and the check run never call a card clean that could not be read", async () => {
    const { pullRequest, github } = await repositoryWith({ "requirements.txt": "a2a-sdk>=1\n" });
    const server = `from a2a.server.routes import create_agent_card_routes
from catalogue import fetch_card

routes = create_agent_card_routes(fetch_card())
`;
    const { summary } = await pullRequest({ "server.py": server }).run({ ...EVERY_WRITE, breaking: "off" });
    for (const report of [summary, github.comments[0].body, JSON.stringify(github.checkRuns)]) {
      expect(report).toContain("1 card could not be checked");
      expect(report).not.toMatch(/no problems|✅/i);
    }
  });

  it("gives a command that runs the Action's own version, with no Node project", async () => {
    const variables = { GITHUB_ACTION_REPOSITORY: "tools/agent-card-lint", GITHUB_ACTION_REF: "v1" };
    const { summary } = await (await repositoryWith({})).pullRequest({ [CARD]: BAD }).run({}, undefined, variables);
    expect(summary).toContain(`\nnpx --yes --allow-git=root git+${SERVER_URL}/tools/agent-card-lint.git#v1 --fix\n`);
  });

  it("counts the findings past a card's limit, and says that they are left out", async () => {
    const { summary, log, outputs } = await runOnPullRequest({ [CARD]: withWarnings(1003) });
    expect(outputs.warnings).toBe("1003");
    for (const report of [summary, log]) expect(report).toMatch(/\b3 more findings/);
  });

  it("and the comment stay under GitHub's limits, keep the errors, and say what was cut", async () => {
    const { pullRequest, github } = await repositoryWith({});
    const warned = Object.fromEntries([..."abcdefg"].map((name) => [`${name}/agent-card.json`, withWarnings(1000)]));
    const result = await pullRequest({ ...warned, "z/agent-card.json": BAD }).run({ comment: true });
    for (const [report, limit] of [
      [result.summary, 1024 * 1024],
      [github.comments[0].body, 65_536],
    ]) {
      expect(Buffer.byteLength(report)).toBeLessThanOrEqual(limit);
      expect(report).toContain("| error | `binding-case`");
      const [, cut] = /Cut to fit GitHub's size limit:\*\* ([\d,]+) findings/.exec(report);
      expect(report.match(/\| warning \| `/g).length + Number(cut.replace(",", ""))).toBe(7000);
    }
  });
});

describe("sarif-file", () => {
  async function runWithSarif(files, path) {
    const { pullRequest, checkout } = await repositoryWith({});
    const pull = pullRequest(files);
    const workspace = checkout(pull.sha);
    return { ...(await pull.run({ "sarif-file": path }, workspace)), workspace };
  }

  it("holds each finding, and each card that could not be read", async () => {
    const files = { "a b/agent-card.json": BAD, [CARD]: WARNED, "c/agent-card.json": linkTo("nothing") };
    const { workspace } = await runWithSarif(files, "out/cards.sarif");
    const { results, invocations } = parseSarif(read(workspace, "out/cards.sarif"));
    const physicalLocation = {
      artifactLocation: { uri: "a%20b/agent-card.json" },
      region: { startLine: 7, startColumn: 26, endLine: 7, endColumn: 35 },
    };
    expect(results).toMatchObject([
      { ruleId: "binding-case", level: "error", locations: [{ physicalLocation }] },
      { ruleId: "no-unknown-fields", level: "warning" },
    ]);
    expect(invocations).toMatchObject([{ executionSuccessful: false }]);
  });

  it("is written when there is no card, so that the upload finds it", async () => {
    const { workspace } = await runWithSarif({ x: "x" }, "cards.sarif");
    expect(parseSarif(read(workspace, "cards.sarif")).results).toEqual([]);
  });

  it("is not written for a deleted branch, where it would close the default branch's alerts", async () => {
    const { event, first, checkout } = await repositoryWith({ [CARD]: BAD });
    const workspace = checkout(first);
    await event("push", first, { before: first, after: NO_COMMIT, deleted: true }).run(
      { "sarif-file": "cards.sarif" },
      workspace,
    );
    expect(existsSync(join(workspace, "cards.sarif"))).toBe(false);
  });

  it.each(["cards.sarif", "out/cards.sarif"])("%s is not written through a link", async (path) => {
    const outside = folderWith({ "cards.sarif": "kept" });
    const links = { "cards.sarif": linkTo(join(outside, "cards.sarif")), out: linkTo(outside) };
    expect((await runWithSarif({ ...links, [CARD]: GOOD }, path)).status).toBe(0);
    expect(read(outside, "cards.sarif")).toBe("kept");
  });
});

describe("card text and file names stay text", () => {
  const TEXTS = [
    "\n::add-mask::a\r::stop-commands::b",
    "##[error]c %0A::debug::d",
    "<img src=x> </details> | e",
    "[f](https://f.example) @octocat",
    "```\n# g ````",
  ];
  const NAMES = ["::debug::a,line=9", "##[error]b", "`<img src=x>|@octocat [e](f)%0A"].map(
    (folder) => `${folder}/agent-card.json`,
  );
  const LINKED = "c\n::debug::d.json";
  const PATHS = [...NAMES, LINKED];
  const hostile = card({
    supportedInterfaces: [iface({ protocolBinding: "jsonrpc", tenant: TEXTS.join() })],
    ...Object.fromEntries(TEXTS.map((key) => [key, 1])),
  });
  const before = card({ skills: [skill(), ...TEXTS.map((id) => skill({ id, name: id }))] });

  function expectInert(markdown) {
    const blocks = new MarkdownIt({ html: true, linkify: true }).parse(markdown, {});
    const tokens = blocks.flatMap((token) => token.children ?? token);
    const ofType = (pattern) => tokens.filter(({ type }) => pattern.test(type));
    for (const { content } of ofType(/^html/)) {
      expect(content).toMatch(/^(<!-- [\w -]+ -->|<details( open)?><summary>[\w ]+<\/summary>|<\/details>)\n$/);
    }
    for (const link of ofType(/^link_open|^image/))
      expect(link.attrGet("href")).toContain(`${SERVER_URL}/${REPOSITORY}/`);
    for (const { content } of ofType(/^text$/)) expect(content).not.toContain("@");
    expect(blocks.filter(({ tag }) => tag === "h1")).toEqual([]);
  }

  it("in the log, the summary, the comment and the review", async () => {
    const { pullRequest, github } = await repositoryWith({ [NAMES[0]]: before });
    const changes = {
      ...Object.fromEntries(PATHS.map((name) => [name, JSON.stringify(hostile)])),
      "agent-card.json": linkTo(LINKED),
      "agent-card-lint.json": { ignore: TEXTS.map((reason) => ({ rule: "media-type", files: [reason], reason })) },
    };
    const result = await pullRequest(changes).run({ suggest: true, comment: true });
    expect(new Set(result.annotations.map(({ level }) => level))).toEqual(new Set(["error", "warning"]));
    expect(annotated(result).sort()).toEqual(PATHS.map((name) => name.replace("##[", "##\\u005b")).sort());
    expect(result.log).toContain("got no annotation");
    expect(github.reviews[0].comments).toHaveLength(PATHS.length);
    for (const { body } of [{ body: result.summary }, ...github.comments, ...github.reviews[0].comments]) {
      expect(body).toContain("octocat");
      expectInert(body);
    }
  });

  it("in a failure", async () => {
    const result = await runOnPullRequest(Object.fromEntries(NAMES.map((name) => [name, linkTo(TEXTS[0])])));
    expect(result.annotations.map(({ level }) => level)).toEqual(NAMES.map(() => "error"));
    expectInert(result.summary);
  });
});

it("writes a secret nowhere, and suggests nothing on its line", async () => {
  const password = random(24);
  const url = `https://admin:${password}@tides.example.com/a2a`;
  const { pullRequest, checkout, github } = await repositoryWith({
    [CARD]: card({ skills: [skill(), skill({ id: githubToken, name: "Old" })] }),
  });
  const pull = pullRequest({
    [CARD]: JSON.stringify(at({ url, protocolBinding: "jsonrpc", [githubToken]: 1 })),
    "agent-card-lint.json": { ignore: [{ rule: "media-type", reason: `Agreed with ${githubToken}` }] },
    "lines/agent-card.json": { iconUrl: null, ...at({ url, protocolBinding: "jsonrpc" }) },
  });
  const workspace = checkout(pull.sha);
  const result = await pull.run({ ...EVERY_WRITE, "sarif-file": "cards.sarif" }, workspace);
  const posted = [github.reviews, github.comments, github.checkRuns];
  const written = JSON.stringify([result, posted, read(workspace, "cards.sarif")]);
  expect(posted.map(({ length }) => length)).toEqual([1, 1, 1]);
  expect(github.reviews[0].comments).toMatchObject([{ line: 2 }, { path: "lines/agent-card.json", line: 8 }]);
  expect(result.summary).toMatch(/no-secrets[^]*skill-removed[^]*admin:\*{24}@/);
  for (const piece of [password.slice(0, 8), githubToken.slice(4, 12)]) expect(written).not.toContain(piece);
});
