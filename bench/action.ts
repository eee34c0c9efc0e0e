import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { bundle } from "../scripts/bundling.ts";
import { cleanCard } from "./cards.ts";
import type { Runs } from "./measure.ts";

const CARD = "agent-card.json";
const [BEFORE, AFTER] = [cleanCard(0), cleanCard(0).replace("Parcel Agent", "Parcel Service")];

/** Checks out the test merge of a pull request that changes one card. */
function checkOutPullRequest(workspace: string) {
  const author = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"];
  const git = (...args: string[]) =>
    execFileSync("git", [...author, ...args], { cwd: workspace, encoding: "utf8" }).trim();
  const commit = (card: string) => {
    writeFileSync(join(workspace, CARD), card);
    git("add", CARD);
    git("commit", "--quiet", "--message", "Write the card");
    return git("rev-parse", "HEAD");
  };
  mkdirSync(workspace);
  git("init", "--quiet");
  const [base, head] = [commit(BEFORE), commit(AFTER)];
  git("checkout", "--quiet", "--detach", base);
  git("merge", "--quiet", "--no-ff", "--no-edit", head);
  return { base, head, merge: git("rev-parse", "HEAD"), blob: git("rev-parse", `HEAD:${CARD}`) };
}

/** A loopback API that lists the change, and gives the card's earlier version for any other request. */
async function serveApi(blob: string) {
  const files = [{ filename: CARD, status: "modified", sha: blob }];
  const content = { type: "file", size: BEFORE.length, encoding: "base64", content: btoa(BEFORE) };
  const counts = { runs: 0, requests: 0 };
  const server = createServer(({ url = "" }, response) => {
    const isListing = url.includes("/files");
    counts.requests++;
    if (isListing) counts.runs++;
    response.setHeader("content-type", "application/json").end(JSON.stringify(isListing ? files : content));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  if (typeof address !== "object" || !address) throw new Error("The server has no port.");
  return { url: `http://127.0.0.1:${address.port}`, counts, close: () => server.close() };
}

async function bundleToolkit(): Promise<string> {
  mkdirSync("build", { recursive: true });
  const imports = `import * as core from "@actions/core"; import * as github from "@actions/github";`;
  writeFileSync("build/toolkit.js", `${imports} globalThis.toolkit = [core, github];`);
  await bundle({ input: { index: "build/toolkit.js" }, output: { dir: "build/toolkit", minify: true } });
  return resolve("build/toolkit/index.js");
}

export async function actionRuns(folder: string): Promise<Runs> {
  const cwd = join(folder, "workspace");
  const { base, head, merge, blob } = checkOutPullRequest(cwd);
  const api = await serveApi(blob);
  const file = (name: string, content = "") => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const pull = { number: 1, changed_files: 1, base: { sha: base }, head: { sha: head } };
  const env = {
    PATH: process.env.PATH ?? "",
    INPUT_TOKEN: "token",
    INPUT_BREAKING: "fail",
    GITHUB_API_URL: api.url,
    GITHUB_REPOSITORY: "bench/cards",
    GITHUB_WORKSPACE: cwd,
    GITHUB_SHA: merge,
    GITHUB_EVENT_NAME: "pull_request",
    GITHUB_EVENT_PATH: file("event.json", JSON.stringify({ pull_request: pull })),
    GITHUB_OUTPUT: file("output"),
    GITHUB_STEP_SUMMARY: file("summary.md"),
  };
  return {
    subject: { args: [resolve("dist/index.js")], cwd, env },
    baseline: { args: [await bundleToolkit()], cwd, env },
    finish() {
      api.close();
      return `${api.counts.requests / api.counts.runs} API requests`;
    },
  };
}
