import { posix, win32 } from "node:path";
import { describe, expect, it } from "vitest";
import { cardPathsOf, isOldCardPath, matchGlobs } from "../../src/index.ts";
import { pathFrom, toSlashes } from "../../src/node/paths.ts";
import { splitGlob } from "../../src/node/split-glob.ts";

const { raw } = String;
const REPO = raw`C:\work\repo`;

it.each([
  [REPO, raw`C:\work\repo\a\agent-card.json`, "a/agent-card.json"],
  [REPO, raw`c:\Work\Repo\a\agent-card.json`, "a/agent-card.json"],
  [REPO, raw`c:\work\repo`, ""],
  [REPO, raw`C:\work\repo2\agent-card.json`, "../repo2/agent-card.json"],
  [REPO, raw`D:\cards\agent-card.json`, "D:/cards/agent-card.json"],
  ["C:\\", raw`C:\a\agent-card.json`, "a/agent-card.json"],
  [raw`\\host\share\repo`, raw`\\host\share\repo\a\agent-card.json`, "a/agent-card.json"],
])("from %s, %s is %j", (folder, path, expected) => expect(pathFrom(folder, path, win32)).toBe(expected));

it.each([
  [{}, raw`C:\work\repo\public\.well-known\agent.json`, true],
  [{}, raw`C:\work\other\agent-card.json`, true],
  [{}, raw`D:\cards\agent-card.json`, true],
  [{}, raw`\\host\share\cards\agent-card.json`, true],
  [{}, raw`C:\work\repo\node_modules\a\agent-card.json`, false],
  [{ files: ["agents/*.json"] }, raw`c:\work\repo\agents\tides.json`, true],
  [{ exclude: ["test/fixtures"] }, raw`C:\work\repo\test\fixtures\a\agent-card.json`, false],
])("with %j, a search takes %s: %s", (config, path, isTaken) => {
  expect(cardPathsOf(config).isCard(pathFrom(REPO, path, win32))).toBe(isTaken);
});

it("knows the old well-known path with backslashes", () => {
  expect(isOldCardPath(toSlashes(raw`C:\site\.well-known\agent.json`, win32.sep))).toBe(true);
});

it("leaves a backslash in a name where it is no separator", () => {
  expect(pathFrom("/repo", raw`/repo/a\b.json`, posix)).toBe(raw`a\b.json`);
});

describe("a glob, which no Windows shell expands", () => {
  it.each([
    [raw`.\cards\*.json`, raw`C:\work\repo\cards`, raw`a.json`],
    [raw`cards/**\*.json`, raw`C:\work\repo\cards`, raw`b\a.json`],
    [raw`..\{a,b}\card.json`, raw`C:\work`, raw`b\card.json`],
    [raw`C:\*.json`, "C:\\", "a.json"],
    [raw`D:\Program Files (x86)\cards\*.json`, raw`D:\Program Files (x86)\cards`, "a.json"],
    [raw`app\[locale]\(public)\*.json`, raw`C:\work\repo\app`, raw`[locale]\(public)\a.json`],
    [raw`\\host\share\cards\*.json`, raw`\\host\share\cards`, "a.json"],
    [raw`\\?\C:\cards\*.json`, raw`\\?\C:\cards`, "a.json"],
  ])("%s searches %s, and finds %s", (pattern, folder, file) => {
    const { start, glob } = splitGlob(pattern, REPO, win32);
    expect(start).toBe(folder);
    expect(matchGlobs([glob])(pathFrom(start, win32.join(folder, file), win32))).toBe(true);
  });

  it.each([raw`C:\Program Files (x86)\card.json`, raw`\\?\C:\cards\a.json`])("is not %s", (path) => {
    expect(splitGlob(path, REPO, win32)).toBeUndefined();
  });
});
