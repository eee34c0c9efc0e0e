import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { SaxesParser } from "saxes";
import { describe, expect, it } from "vitest";
import { at, card, skill, text } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { folderWith, read } from "../../../test/support/folder.js";
import { git } from "../../../test/support/git.js";
import { commandsIn } from "../../../test/support/runner.js";
import { parseSarif } from "../../../test/support/sarif.js";
import { githubToken } from "../../../test/support/secrets.js";

const BAD = at({ protocolBinding: "jsonrpc" });
const CARDS = {
  "agents/bad/agent-card.json": BAD,
  "agents/clean/agent-card.json": card(),
  "agents/warned/agent-card.json": card({ colour: "blue" }),
};
const HOSTILE_NAME = '::debug::a,b <&"> ##[error]%0A\n.json';
const HOSTILE_KEYS = ["\n::debug::a ##[error]b", '</failure>]]>&"\u0000\uFFFF\uD800', "[a](https://b.example)"];
const HOSTILE = { [HOSTILE_NAME]: card(Object.fromEntries(HOSTILE_KEYS.map((key) => [key, 1]))) };

/** Runs in a subfolder of a repository. */
function runInSubfolder(...args) {
  const root = folderWith(CARDS);
  git(root, "init");
  return runCli(join(root, "agents"), args);
}

/** Each element's name and attributes. It throws unless the XML is well formed. */
function elementsOf(xml) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => elements.push({ tag: name, ...attributes }));
  parser.write(xml).close();
  return elements;
}

describe("--format sarif", () => {
  it("places each finding by its path from the repository's root", async () => {
    const { status, stdout } = await runInSubfolder("--format", "sarif");
    const physicalLocation = {
      artifactLocation: { uri: "agents/bad/agent-card.json" },
      region: { startLine: 7, startColumn: 26, endLine: 7, endColumn: 35 },
    };
    expect(parseSarif(stdout)).toMatchObject({
      invocations: [{ executionSuccessful: true }],
      results: [
        { ruleId: "binding-case", level: "error", locations: [{ physicalLocation }] },
        { ruleId: "no-unknown-fields", level: "warning" },
      ],
    });
    expect(status).toBe(1);
  });

  it("places a link's findings in the file that holds the lines", async () => {
    const root = folderWith({ "cards/tides.json": BAD });
    git(root, "init");
    symlinkSync("cards/tides.json", join(root, "agent-card.json"));
    const { results } = parseSarif((await runCli(root, ["--format", "sarif"])).stdout);
    expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe("cards/tides.json");
  });

  it("is valid for standard input", async () => {
    const { stdout } = await runCli(folderWith(), ["-", "--format", "sarif"], { input: text(BAD) });
    expect(parseSarif(stdout).results).toHaveLength(1);
  });

  it("encodes a file name, and lets no message carry a link", async () => {
    const { stdout } = await runCli(folderWith(HOSTILE), [HOSTILE_NAME, "--format", "sarif"]);
    const { results } = parseSarif(stdout);
    expect(decodeURIComponent(results[0].locations[0].physicalLocation.artifactLocation.uri)).toBe(HOSTILE_NAME);
    expect(results.at(-1).message.text).toContain("\\[a\\](");
    expect(commandsIn(stdout)).toEqual([]);
  });
});

describe("--format github", () => {
  it("annotates by the path from the repository's root", async () => {
    const { status, stdout } = await runInSubfolder("--format", "github");
    expect(commandsIn(stdout)).toMatchObject([
      { level: "error", file: "agents/bad/agent-card.json", line: 7, col: 26, endColumn: 35, title: "binding-case" },
      { level: "warning", file: "agents/warned/agent-card.json" },
    ]);
    expect(status).toBe(1);
  });

  it("prints what does not fit as plain lines, which hold no command", async () => {
    const skills = Array.from({ length: 11 }, (_, id) =>
      skill({ id: `${id}`, name: `${id}`, [HOSTILE_KEYS[0] + id]: 1 }),
    );
    const { stdout } = await runCli(folderWith({ [HOSTILE_NAME]: card({ skills }) }), [
      HOSTILE_NAME,
      "--format=github",
    ]);
    const file = HOSTILE_NAME.replace("##[", "##\\u005b");
    expect(commandsIn(stdout)).toMatchObject(Array(10).fill({ level: "warning", file }));
    expect(stdout.match(/no-unknown-fields/g)).toHaveLength(11);
    expect(stdout).toContain("1 warning got no annotation");
  });
});

describe("--format gitlab", () => {
  const issuesIn = async (value) =>
    JSON.parse((await runCli(folderWith({ "agent-card.json": value }), ["--format", "gitlab"])).stdout);

  it("lists an issue for each finding, by its path from the repository's root", async () => {
    const { status, stdout } = await runInSubfolder("--format", "gitlab");
    const location = { path: "agents/bad/agent-card.json", lines: { begin: 7 } };
    expect(JSON.parse(stdout)).toMatchObject([
      { check_name: "binding-case", severity: "major", description: expect.stringContaining("JSONRPC"), location },
      { check_name: "no-unknown-fields", severity: "minor" },
    ]);
    expect(status).toBe(1);
  });

  it("gives equal findings their own fingerprints, which stay when lines move", async () => {
    const loose = text(card({ defaultInputModes: ["text"], defaultOutputModes: ["text"] }));
    const fingerprintsIn = async (value) => (await issuesIn(value)).map(({ fingerprint }) => fingerprint);
    const fingerprints = await fingerprintsIn(loose);
    expect(new Set(fingerprints).size).toBe(2);
    expect(await fingerprintsIn(`\n\n${loose}`)).toEqual(fingerprints);
  });
});

describe("--format junit", () => {
  it.each([
    [[], ["binding-case"]],
    [["--strict"], ["binding-case", "no-unknown-fields"]],
  ])("with %j has a suite for each card, and fails what fails the run", async (flags, failed) => {
    const elements = elementsOf((await runInSubfolder("--format", "junit", ...flags)).stdout);
    const all = (name) => elements.filter(({ tag }) => tag === name);
    expect(all("testsuites")).toMatchObject([{ tests: "3", failures: `${failed.length}`, errors: "0" }]);
    expect(all("testsuite").map(({ name }) => `agents/${name}`)).toEqual(Object.keys(CARDS));
    expect(all("failure").map(({ type }) => type)).toEqual(failed);
  });

  it("keeps card text and file names as text", async () => {
    const { stdout } = await runCli(folderWith(HOSTILE), [HOSTILE_NAME, "--format", "junit", "--strict"]);
    const messages = elementsOf(stdout).flatMap(({ message }) => message ?? []);
    expect(messages).toContainEqual(expect.stringContaining("</failure>]]>&"));
    expect(commandsIn(stdout)).toEqual([]);
  });
});

describe.each([
  ["sarif", (report) => parseSarif(report).invocations[0].toolExecutionNotifications[0].message.text],
  ["github", (report) => commandsIn(report)[0].message],
  ["gitlab", (report) => JSON.parse(report)[0].description],
  ["junit", (report) => elementsOf(report).find(({ tag }) => tag === "error").message],
])("--format %s", (format, failureIn) => {
  it("names a file that could not be read, beside the other findings", async () => {
    const folder = folderWith(CARDS);
    symlinkSync("agent_card.json", join(folder, "agent_card.json"));
    const { status, stdout } = await runCli(folder, ["--format", format]);
    expect(failureIn(stdout)).toContain("agent_card.json");
    expect(stdout).toContain("binding-case");
    expect(status).toBe(2);
  });

  it("says why a fix is held back", async () => {
    const signed = { ...BAD, signatures: [{ protected: "eyJhbGciOiJFUzI1NiIsImtpZCI6ImsifQ", signature: "AAAA" }] };
    const { stdout } = await runCli(folderWith({ "agent-card.json": signed }), ["--format", format]);
    expect(stdout).toContain("There is no automatic fix, because it would break");
  });

  it("goes to the file that --output names, and holds no secret", async () => {
    const folder = folderWith({ "agent-card.json": at({ protocolBinding: githubToken }) });
    const result = await runCli(folder, ["--format", format, "--output", "reports/cards"]);
    expect(result).toEqual({ status: 1, stdout: "", stderr: "" });
    expect(read(folder, "reports/cards")).toContain("no-secrets");
    expect(read(folder, "reports/cards")).not.toContain(githubToken.slice(4, 12));
  });
});

it("says in one line that --output cannot be written", async () => {
  const { status, stderr } = await runInSubfolder("--output", "bad");
  expect(stderr).toMatch(/^[^\n]*Cannot write bad: [^\n]+\n$/);
  expect(status).toBe(2);
});
