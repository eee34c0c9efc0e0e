import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { repositoryWith } from "../../../test/support/action.js";
import { card, iface, signature, text, v03 } from "../../../test/support/cards.js";
import { fixedText } from "../../../test/support/findings.js";
import { read, ROOT } from "../../../test/support/folder.js";
import { BAD, CARD, GOOD, skills } from "./cards.js";

const SUGGEST = { suggest: true };

/** As GitHub applies them: each block replaces the whole lines of its comment. */
function applySuggestions(source, comments) {
  const lines = source.split(/(?<=\n)/);
  for (const { start_line, line, body } of comments.toSorted((a, b) => b.line - a.line)) {
    const { content } = new MarkdownIt().parse(body, {}).find(({ info }) => info === "suggestion");
    const start = (start_line ?? line) - 1;
    const lineEnd = /\r?\n$/.exec(lines[line - 1])?.[0] ?? "";
    lines.splice(start, line - start, content.replaceAll("\n", lineEnd));
  }
  return lines.join("");
}

it("offers, in one review, suggestions that add up to --fix and that each leave JSON", async () => {
  const mistakes = read(ROOT, "examples/mistakes/agent-card.json");
  const files = {
    "mistakes/agent-card.json": mistakes,
    "crlf/agent-card.json": mistakes.replaceAll("\n", "\r\n"),
    "v03/agent-card.json": read(ROOT, "examples/v03/agent-card.json"),
    "tabs/agent-card.json": text(v03({ preferredTransport: "jsonrpc", iconUrl: null }), "\t"),
    "line/agent-card.json": JSON.stringify({ ...BAD, description: "Gives ``` and ````." }),
    "bom/agent-card.json": `\uFEFF${JSON.stringify(BAD)}\n`,
  };
  const { pullRequest, github } = await repositoryWith({});
  const pull = pullRequest(files);
  const result = await pull.run(SUGGEST);
  expect(github.reviews).toMatchObject([{ commit_id: pull.head, event: "COMMENT" }]);
  for (const [path, source] of Object.entries(files)) {
    const comments = github.reviews[0].comments.filter((comment) => comment.path === path);
    expect(applySuggestions(source, comments)).toBe(fixedText(source));
    for (const one of comments) expect(JSON.parse(applySuggestions(source, [one]).trimStart())).toHaveProperty("name");
  }
  expect(result.summary).not.toContain("```diff");
  expect(result.status).toBe(1);
});

it("posts no duplicate on a re-run, and only what is new after a push", async () => {
  const { pullRequest, github } = await repositoryWith({ [CARD]: GOOD });
  const pull = pullRequest({ [CARD]: BAD });
  await pull.run(SUGGEST);
  expect((await pull.run(SUGGEST)).summary).toContain("The review has 1 suggestion.");
  await pullRequest({ [CARD]: BAD, "new/agent-card.json": BAD }).run(SUGGEST);
  expect(github.reviews).toMatchObject([
    { comments: [{ path: CARD }] },
    { comments: [{ path: "new/agent-card.json" }] },
  ]);
});

it("uses the head's lines when the base has moved them", async () => {
  const { pullRequest, github } = await repositoryWith({ [CARD]: GOOD });
  await pullRequest({ [CARD]: BAD }, { baseGains: { [CARD]: { iconUrl: "https://example.com/i", ...GOOD } } }).run(
    SUGGEST,
  );
  expect(applySuggestions(text(BAD), github.reviews[0].comments)).toBe(text(GOOD));
});

describe("a fix goes to the summary as a diff", () => {
  it("when its line is outside the pull request's diff", async () => {
    const { pullRequest, github } = await repositoryWith({ [CARD]: BAD });
    const { summary } = await pullRequest({ [CARD]: { ...BAD, iconUrl: null } }).run(SUGGEST);
    expect(applySuggestions(text({ ...BAD, iconUrl: null }), github.reviews[0].comments)).toBe(text(BAD));
    expect(summary).toMatch(/not in the review[^]*\+ +"protocolBinding": "JSONRPC"/);
    expect(summary).not.toMatch(/^- +"iconUrl"/m);
  });

  it("whole, when it moves fields and only some are in the diff", async () => {
    const before = { preferredTransport: "JSONRPC", ...v03({ protocolVersion: "1.0" }) };
    const { pullRequest, github } = await repositoryWith({ [CARD]: before });
    const { summary } = await pullRequest({ [CARD]: { ...before, url: "https://example.com/a2a" } }).run(SUGGEST);
    expect(github.reviews).toEqual([]);
    expect(summary).toMatch(/- +"preferredTransport"[^]*\+ +"supportedInterfaces"/);
  });

  it("past the fiftieth suggestion", async () => {
    const { pullRequest, github } = await repositoryWith({});
    const supportedInterfaces = skills(52).map(({ id }) => iface({ protocolBinding: "jsonrpc", tenant: id }));
    const { summary } = await pullRequest({ [CARD]: card({ supportedInterfaces }) }).run(SUGGEST);
    expect(github.reviews[0].comments).toHaveLength(50);
    expect(summary.match(/^\+ +"protocolBinding"/gm)).toHaveLength(2);
  });

  it("when GitHub refuses the review with 422", async () => {
    const { pullRequest, github } = await repositoryWith({});
    github.fail(/POST .*reviews/, { status: 422, message: "Line could not be resolved" });
    const result = await pullRequest({ [CARD]: BAD }).run({ ...SUGGEST, "fail-on": "never" });
    expect(result.summary).toMatch(/Could not write the review.*422[^]*\+ +"protocolBinding": "JSONRPC"/);
    expect(result.status).toBe(0);
  });
});

it("suggests nothing that would break a signature", async () => {
  const { pullRequest, github } = await repositoryWith({});
  expect((await pullRequest({ [CARD]: { ...BAD, signatures: [signature()] } }).run(SUGGEST)).status).toBe(1);
  expect(github.requests).toEqual(["GET /pulls/7/files"]);
});
