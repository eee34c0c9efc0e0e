import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { actionRuns } from "./action.ts";
import { cardWithBadTags, cleanCard, faultyCard, v03Card, writeCards, writeSourceFiles } from "./cards.ts";
import type { Run, Runs } from "./measure.ts";

export interface TimedWorkload {
  name: string;
  /** What the baseline does. */
  against: string;
  /** The highest ratio that meets the goal. A row for comparison has none. */
  target?: number;
  pairs: number;
  /** Writes what the runs need into a temporary folder. */
  setUp(folder: string): Runs | Promise<Runs>;
}

export interface MemoryWorkload {
  name: string;
  setUp(folder: string): Run;
}

/** In MB, however many findings there are. */
export const MEMORY_TARGET = 300;

const AJV = [resolve("node_modules/ajv-cli/dist/index.js"), "validate", "-s", resolve("schema.json"), "-d", "*.json"];
const ONLY_PARSE = `for (const name of fs.readdirSync(".")) JSON.parse(fs.readFileSync(name, "utf8"))`;
const ONLY_READ = `for (const folder of fs.readdirSync("."))
  for (const name of fs.readdirSync(folder)) fs.readFileSync(path.join(folder, name), "utf8")`;

const PRESET = `import plugin from "agent-card-lint/eslint"; export default [plugin.configs.recommended];`;
/** With no rule at all, ESLint would not walk the tree. */
const ONE_EMPTY_RULE = `
  import * as parser from "jsonc-eslint-parser";
  const plugins = { bench: { rules: { empty: { create: () => ({}) } } } };
  export default [{ files: ["*.json"], languageOptions: { parser }, plugins, rules: { "bench/empty": "error" } }];`;

const installed = (project: string, file: string): string => join(project, "node_modules/agent-card-lint/lib", file);

const onCleanCards = (count: number, args: string[], baselineScript: string) => (folder: string) => {
  const cwd = writeCards(folder, count, cleanCard);
  return { subject: { args, cwd }, baseline: { args: ["-e", baselineScript], cwd } };
};

function eslintRuns(project: string, folder: string): Runs {
  const cwd = writeCards(folder, 500, cleanCard);
  const withConfig = (name: string, source: string): Run => {
    writeFileSync(join(folder, name), source);
    return { args: [join(project, "node_modules/eslint/bin/eslint.js"), "--config", join(folder, name), "."], cwd };
  };
  return { subject: withConfig("preset.mjs", PRESET), baseline: withConfig("empty-rule.mjs", ONE_EMPTY_RULE) };
}

function fixRun(cli: string, folder: string, faults: number): Run {
  const cwd = join(folder, `${faults}-faults`);
  const text = faultyCard(faults);
  mkdirSync(cwd);
  return {
    args: [cli, "--fix"],
    cwd,
    prepare() {
      writeFileSync(join(cwd, "agent-card.json"), text);
    },
  };
}

function exampleRuns(language: string, cli: string, folder: string): Runs {
  cpSync(`examples/${language}`, folder, { recursive: true });
  return { subject: { args: [cli], cwd: folder, exitCode: 1 }, baseline: { args: ["-e", "0"], cwd: folder } };
}

/** No file holds a card, so the CLI exits with 2. */
function searchRuns(cli: string, folder: string): Runs {
  const cwd = writeSourceFiles(folder, 20_000);
  return {
    subject: { args: [cli, "--search", "content"], cwd, exitCode: 2 },
    baseline: { args: ["-e", ONLY_READ], cwd },
  };
}

/** `project` is the folder where the tarball is installed. */
export function timedWorkloads(project: string): TimedWorkload[] {
  const cli = installed(project, "cli.cjs");
  const uncached = installed(project, "program.cjs");
  const oneCard = { against: "`node -e 0`", pairs: 41 };
  const manyCards = { against: "Reading and parsing them", pairs: 11 };
  return [
    { ...oneCard, name: "CLI, one card", target: 2, setUp: onCleanCards(1, [cli], "0") },
    { ...oneCard, name: "CLI, one card, no code cache", setUp: onCleanCards(1, [uncached], "0") },
    { ...oneCard, name: "ajv-cli, one card", pairs: 11, setUp: onCleanCards(1, AJV, "0") },
    { ...manyCards, name: "CLI, 5,000 cards", target: 7, setUp: onCleanCards(5000, [cli], ONLY_PARSE) },
    { ...manyCards, name: "ajv-cli, 5,000 cards", setUp: onCleanCards(5000, AJV, ONLY_PARSE) },
    {
      ...oneCard,
      name: "CLI, one Python card",
      target: 5,
      pairs: 21,
      setUp: (folder) => exampleRuns("python", cli, folder),
    },
    { ...oneCard, name: "CLI, one Go card", target: 5, pairs: 21, setUp: (folder) => exampleRuns("go", cli, folder) },
    {
      ...oneCard,
      name: "CLI, one Java card",
      target: 5,
      pairs: 21,
      setUp: (folder) => exampleRuns("java", cli, folder),
    },
    {
      ...oneCard,
      name: "CLI, one C# card",
      target: 6,
      pairs: 21,
      setUp: (folder) => exampleRuns("csharp", cli, folder),
    },
    {
      name: "CLI, a search by content of 20,000 source files",
      against: "Reading them",
      target: 2,
      pairs: 11,
      setUp: (folder) => searchRuns(cli, folder),
    },
    {
      name: "ESLint, 500 cards",
      against: "The parser and one empty rule",
      target: 1.2,
      pairs: 11,
      setUp: (folder) => eslintRuns(project, folder),
    },
    {
      name: "`--fix`, 5,000 faults",
      against: "500 faults",
      target: 10,
      pairs: 11,
      setUp: (folder) => ({ subject: fixRun(cli, folder, 5000), baseline: fixRun(cli, folder, 500) }),
    },
    {
      name: "The Action, one changed card",
      against: "Loading the two toolkit packages",
      target: 2,
      pairs: 21,
      setUp: actionRuns,
    },
  ];
}

export function memoryWorkloads(project: string): MemoryWorkload[] {
  const onFaultyCards = (count: number, cardAt: (index: number) => string) => (folder: string) => ({
    args: [installed(project, "cli.cjs")],
    cwd: writeCards(folder, count, cardAt),
    exitCode: 1,
  });
  return [
    { name: "CLI, 50,000 v0.3 cards", setUp: onFaultyCards(50_000, v03Card) },
    { name: "CLI, one card with 500,000 bad tags", setUp: onFaultyCards(1, () => cardWithBadTags(500_000)) },
  ];
}
