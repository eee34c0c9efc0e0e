import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { repositoryWith } from "./support/action.js";
import { at, card, skill, text, v03 } from "./support/cards.js";
import { runCli } from "./support/cli.js";
import { comparable, ESLINTS, findingsOf, runEslint } from "./support/eslint.js";
import { folderWith, ROOT, writeFiles } from "./support/folder.js";

const TYPO = at({ protocolBinding: "jsonrpc" });
const unknownMode = (id) => skill({ id, name: id, inputModes: ["text"] });

const FILES = {
  "agent-card-lint.json": {
    extends: "all",
    files: ["agents/**/*.json"],
    exclude: ["agents/drafts"],
    target: "dual",
    clients: ["python"],
    rules: { "no-unknown-fields": "error", "binding-case": "warn", "require-signature": "off" },
    ignore: [
      { rule: "no-private-host", files: ["agents/dev"], reason: "The local stack." },
      { rule: "media-type", pointer: "/skills/mapped/inputModes", reason: "The gateway maps these." },
    ],
  },
  "agents/typo.json": `\uFEFF${text(TYPO, "\t").replaceAll("\n", "\r\n")}`,
  "agents/old.json": JSON.stringify(v03({ name: "Marées 🌊", colour: "blue" })),
  "agents/modes.json": card({ skills: [unknownMode("mapped"), unknownMode("unmapped")] }),
  "agents/private.json": at({ url: "https://10.0.0.1/a2a" }),
  "agents/dev/private.json": at({ url: "https://10.0.0.1/a2a" }),
  "agents/drafts/typo.json": TYPO,
  "unlisted/agent-card.json": TYPO,
};

/** Findings by path, as sorted lines. A check run's annotation has no columns unless it is on one line. */
const asLines = (byPath) =>
  Object.entries(byPath)
    .flatMap(([path, findings]) =>
      findings.map(({ rule, severity, message, range: [line, column, endLine, endColumn] }) => {
        const range = line === endLine ? `${line}:${column}-${endColumn}` : `${line}-${endLine}`;
        return `${path} ${rule} ${severity} ${range} ${message}`;
      }),
    )
    .sort();

async function fromCli(folder) {
  const { files } = JSON.parse((await runCli(folder, ["--json"])).stdout);
  return asLines(Object.fromEntries(files.map(({ path, findings }) => [path, findings.map(comparable)])));
}

async function fromEslint(ESLint, folder) {
  const plugin = pathToFileURL(join(ROOT, "lib/eslint.js"));
  const config = `import agentCard from "${plugin}";\nexport default [agentCard.fromConfig(${JSON.stringify(join(folder, "agent-card-lint.json"))})];\n`;
  writeFiles(folder, { "eslint.config.mjs": config });
  const results = Object.entries(await runEslint(ESLint, folder));
  return asLines(Object.fromEntries(results.map(([path, messages]) => [path, findingsOf(messages)])));
}

async function fromAction() {
  const { pullRequest, github } = await repositoryWith({});
  await pullRequest(FILES).run({ "check-run": true });
  const byPath = {};
  for (const one of github.checkRuns[0].annotations) {
    (byPath[one.path] ??= []).push({
      rule: one.title,
      severity: one.annotation_level.replace("failure", "error"),
      message: one.message,
      range: [one.start_line, one.start_column, one.end_line, one.end_column],
    });
  }
  return asLines(byPath);
}

it("gives the same findings through ESLint, the CLI and the Action under one config", async () => {
  const folder = folderWith(FILES);
  const expected = await fromCli(folder);
  const starting = (pattern) =>
    expected.filter((line) => pattern.test(line)).map((line) => line.split(" ", 3).join(" "));
  expect(starting(/^\S+ (binding-case|media-type|no-private-host|no-unknown-fields|require-signature) /)).toEqual([
    "agents/modes.json media-type warning",
    "agents/old.json no-unknown-fields error",
    "agents/private.json no-private-host warning",
    "agents/typo.json binding-case warning",
  ]);
  expect(starting(/^\S+ require-provider /)).toHaveLength(5);

  for (const { ESLint } of ESLINTS) expect(await fromEslint(ESLint, folder)).toEqual(expected);
  expect(await fromAction()).toEqual(expected);
});
