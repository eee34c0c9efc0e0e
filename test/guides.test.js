// Each guide is followed from top to bottom, with its own files and commands.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { startAgent } from "./support/agent.js";
import { at, card, text } from "./support/cards.js";
import { folderWith, read } from "./support/folder.js";
import { checkoutWith, git } from "./support/git.js";
import { blocksIn, runCommand } from "./support/manual.js";
import { CARD_PATH, cardRoute, serve } from "./support/server.js";

const blocksOf = (guide, language) =>
  blocksIn(language).flatMap(({ page, content }) => (page === `docs/guides/${guide}.md` ? content : []));

const commandsOf = (guide) => blocksOf(guide, "sh").flatMap((block) => block.trim().split("\n"));

const cardIn = (folder) => JSON.parse(read(folder, "agent-card.json"));
const save = (folder, name, content) => writeFileSync(join(folder, name), content);

function branchWith(files) {
  const folder = checkoutWith(files);
  git(folder, "update-ref", "refs/remotes/origin/main", "HEAD");
  return folder;
}

const passes = (words) => ({ status: 0, output: expect.stringMatching(words) });
const fails = (words) => ({ status: 1, output: expect.stringMatching(words) });

describe("moving to v1.0", () => {
  const [addLayout, serveBoth, dropOld, fixCode, probe] = commandsOf("move-to-v1");

  it.each([
    [serveBoth, ["1.0", "0.3"], "https://tides.example.com/a2a"],
    [dropOld, ["1.0"], undefined],
  ])("takes a JSON card through the first step and %s", async (secondStep, versions, url) => {
    const folder = folderWith({ "agent-card.json": blocksOf("move-to-v1", "json")[0] });
    expect(await runCommand(folder, addLayout)).toMatchObject(passes("0 errors and 1 warning"));
    expect(cardIn(folder)).toHaveProperty("url");
    expect(await runCommand(folder, secondStep)).toMatchObject(passes("No problems"));
    expect(cardIn(folder).supportedInterfaces.map(({ protocolVersion }) => protocolVersion)).toEqual(versions);
    expect(cardIn(folder).url).toBe(url);
  });

  it("changes the code as its diff shows, once the project requires SDK 1.x", async () => {
    const [before] = blocksOf("move-to-v1", "python");
    const folder = folderWith({ "agent.py": before, "requirements.txt": "a2a-sdk>=0.3,<1" });
    expect(await runCommand(folder, fixCode)).toMatchObject(passes("No problems"));
    expect(read(folder, "agent.py")).toBe(before);

    save(folder, "requirements.txt", "a2a-sdk>=1");
    const { stdout } = await runCommand(folder, fixCode.replace("--fix", "--fix --dry-run"));
    expect(stdout.match(/^[-+](?![-+]).*\n/gm).join("")).toBe(blocksOf("move-to-v1", "diff")[0]);
    expect(await runCommand(folder, fixCode)).toMatchObject(passes("No problems"));
  });

  it("ends with a probe that passes", async () => {
    const { origin } = await startAgent();
    expect(await runCommand(folderWith({}), probe, { origin })).toMatchObject(passes("confirmed"));
  });
});

it("adding OAuth gives a clean card, a breaking change, and a probe that fails an open server", async () => {
  const [lint, inspect, diff, probe] = commandsOf("add-oauth");
  const security = JSON.parse(blocksOf("add-oauth", "json")[0]);
  const folder = branchWith({ "agent-card.json": card() });
  save(folder, "agent-card.json", text(card(security)));
  expect(await runCommand(folder, lint)).toMatchObject(passes("No problems"));
  expect(await runCommand(folder, inspect)).toMatchObject(passes("tides.read"));
  expect(await runCommand(folder, diff)).toMatchObject(fails("breaking"));

  const { origin } = await startAgent({ serve: (honest) => ({ ...honest, ...security }) });
  expect(await runCommand(folder, probe, { origin })).toMatchObject(fails("auth-matches-server"));
});

it("signing in CI gives a card that verifies, until a server changes it", async () => {
  const [keygen, verifyServed] = commandsOf("sign-in-ci");
  const folder = folderWith({ "agent-card.json": card() });
  expect(await runCommand(folder, keygen)).toMatchObject({ status: 0 });
  const env = { SIGNING_KEY: read(folder, "signing-key-2026-01.pem") };
  rmSync(join(folder, "signing-key-2026-01.pem"));
  for (const step of parse(blocksOf("sign-in-ci", "yaml")[0])) {
    expect(await runCommand(folder, step.run, { env }), step.name).toMatchObject({ status: 0 });
  }

  const verifying = async (served) => {
    const { origin } = await serve({ [CARD_PATH]: cardRoute(served) });
    return runCommand(folder, verifyServed, { origin });
  };
  expect(await verifying(cardIn(folder))).toMatchObject(passes("No problems"));
  expect(await verifying({ ...cardIn(folder), version: "2.0.0" })).toMatchObject(fails("signature-verifies"));
});

it("adopting leaves the old findings, and fails on a new one", async () => {
  const [init, inspect, preview, fix, onlyNew] = commandsOf("adopt");
  const unreachable = at({ url: "http://0.0.0.0:8000" });
  const folder = branchWith({
    "a/agent-card.json": at({ protocolBinding: "jsonrpc" }),
    "b/agent-card.json": unreachable,
    "samples/agent-card.json": unreachable,
  });
  expect(await runCommand(folder, init)).toMatchObject(passes("only-new: true"));
  expect(await runCommand(folder, inspect)).toMatchObject(passes("3 cards, 3 with errors"));
  expect(await runCommand(folder, preview)).toMatchObject(fails(/^\+.*"JSONRPC"/m));
  expect(await runCommand(folder, fix)).toMatchObject(fails("Fixed 1 card. 2 errors"));

  save(folder, "agent-card-lint.json", blocksOf("adopt", "json")[0]);
  expect(await runCommand(folder, onlyNew)).toMatchObject(passes("1 old finding"));
  save(folder, "a/agent-card.json", text(unreachable));
  expect(await runCommand(folder, onlyNew)).toMatchObject(fails("interface-url"));
});
