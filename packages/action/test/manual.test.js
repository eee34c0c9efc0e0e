// action.yml, the manual and the workflows, against each other and against the code.
import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { repositoryWith } from "../../../test/support/action.js";
import { folderWith, read, ROOT } from "../../../test/support/folder.js";
import { git } from "../../../test/support/git.js";
import { blocksIn } from "../../../test/support/manual.js";
import { lacks } from "../../../test/support/programs.js";
import { MANIFEST } from "../../../test/support/runner.js";
import { BAD, CARD } from "./cards.js";

/** The cells of each row of the manual's table under a heading. */
function tableUnder(heading) {
  const [section] = read(ROOT, "docs/action.md").split(`\n## ${heading}\n`)[1].split("\n## ");
  const rows = section.match(/^\| `.*/gm);
  return rows.map((row) =>
    row
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim().replaceAll("`", "")),
  );
}

describe("action.yml", () => {
  it("has the inputs and defaults that the manual lists and the code reads", () => {
    const declared = Object.entries(MANIFEST.inputs).map(([name, input]) => [name, input.default ?? ""]);
    expect(tableUnder("Inputs").map((cells) => cells.slice(0, 2))).toEqual(declared);

    const calls = read(ROOT, "packages/action/src/inputs.ts").matchAll(/(\w+)\("([\w-]+)"(?:, \[(.+)\])?\)/g);
    const used = [...calls].map(([, reader, name, list = ""]) => ({ reader, name, choices: JSON.parse(`[${list}]`) }));
    expect(used.map(({ name }) => name)).toEqual(Object.keys(MANIFEST.inputs));
    for (const [index, { reader, name, choices }] of used.entries()) {
      if (reader === "flag") expect(MANIFEST.inputs[name].default).toBe("false");
      if (reader === "choice") expect(MANIFEST.inputs[name].default).toBe(choices[0]);
      for (const choice of choices) {
        expect(MANIFEST.inputs[name].description).toContain(`"${choice}"`);
        expect(tableUnder("Inputs")[index][2]).toContain(choice);
      }
    }
  });

  it("has the outputs that the manual lists and a run sets", async () => {
    const { outputs } = await (await repositoryWith({})).push({ [CARD]: BAD }).run();
    expect(Object.keys(outputs)).toEqual(Object.keys(MANIFEST.outputs));
    expect(tableUnder("Outputs").map(([name]) => name)).toEqual(Object.keys(MANIFEST.outputs));
  });
});

it("passes and fails this repository's examples as its workflow expects", async () => {
  const paths = ["valid", "mistakes"].map((name) => `examples/${name}/agent-card.json`);
  const { push } = await repositoryWith(Object.fromEntries(paths.map((path) => [path, read(ROOT, path)])));
  const { steps } = parse(read(ROOT, ".github/workflows/examples.yml")).jobs.examples;
  const [valid, mistakes] = steps.filter(({ uses }) => uses === "./");
  const event = push({ x: "x" });
  expect(await event.run(valid.with)).toMatchObject({ status: 0, outputs: { cards: "1" } });
  expect(await event.run(mistakes.with)).toMatchObject({
    status: 1,
    outputs: { errors: expect.stringMatching(/^[1-9]/) },
  });
});

describe.skipIf(lacks("actionlint"))("actionlint", () => {
  const VENDORED = ".github/actions/agent-card-lint";

  function expectAccepted(repository) {
    const { error, status, stdout, stderr } = spawnSync("actionlint", { cwd: repository, encoding: "utf8" });
    expect({ error, status, output: stdout + stderr }).toEqual({ status: 0, output: "" });
  }

  /** An example may be steps alone. It uses a vendored copy, so that its inputs and outputs are checked too. */
  function asWorkflow(example) {
    const local = example.replaceAll("OWNER/agent-card-lint@REF", `./${VENDORED}`);
    const steps = parse(local);
    return Array.isArray(steps)
      ? stringify({ on: "push", jobs: { job: { "runs-on": "ubuntu-latest", steps } } })
      : local;
  }

  it("accepts this repository's workflows", () => {
    expectAccepted(ROOT);
  });

  it("accepts every workflow in the README and the docs", () => {
    const workflows = ["yaml", "yml"]
      .flatMap(blocksIn)
      .filter(({ content }) => /\b(uses|jobs):/.test(content))
      .map(({ place, content }) => [`.github/workflows/${place.replace(/\W/g, "-")}.yml`, asWorkflow(content)]);
    expect(workflows).not.toEqual([]);
    const repository = folderWith({
      ...Object.fromEntries(workflows),
      [`${VENDORED}/action.yml`]: read(ROOT, "action.yml"),
      [`${VENDORED}/${MANIFEST.runs.main}`]: "",
    });
    git(repository, "init");
    expectAccepted(repository);
  });
});
