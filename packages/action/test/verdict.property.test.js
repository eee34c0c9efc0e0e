// For generated histories, events and workspaces, the Action's verdict is the CLI's on the files that it has to check.
import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { annotated, NO_COMMIT, repositoryWith } from "../../../test/support/action.js";
import { runCli } from "../../../test/support/cli.js";
import { folderWith, writeFiles } from "../../../test/support/folder.js";
import { commit } from "../../../test/support/git.js";
import { BAD, GOOD, WARNED } from "./cards.js";

/** Each case spawns the Action, the CLI and git, so there are a tenth as many as of other properties. */
const RUNS = Math.ceil(Number(process.env.PROPERTY_RUNS ?? 200) / 10);
const SEED = Number(process.env.PROPERTY_SEED ?? 1);

const CONTENTS = { good: GOOD, warned: WARNED, bad: BAD, empty: {}, broken: "{" };
const [FIRST, SECOND, OLD_NAME, BUILT] = [
  "a/agent-card.json",
  "b/card.json",
  ".well-known/agent.json",
  "build/card.json",
];
/** A card that nothing touches, so that the config always has one. */
const KEPT = "kept/agent-card.json";
const FIXED_FILES = {
  ".gitignore": "build\n",
  "agent-card-lint.json": { files: ["**/agent-card.json", "**/.well-known/agent.json", SECOND, BUILT] },
  [KEPT]: GOOD,
};

const content = fc.constantFrom("good", "warned", "good", "warned", "bad", "empty", "broken");
const some = (model) => fc.record(model, { requiredKeys: [] });
const edit = fc.option(content, { freq: 5 });
const edits = some({ [FIRST]: edit, [SECOND]: edit, [OLD_NAME]: edit });

const scenario = fc.record({
  // Whether a file that never was a card may stand under the old name is a matter for other tests.
  base: fc.record({ [FIRST]: content, [SECOND]: content, [OLD_NAME]: fc.constantFrom("good", "bad") }),
  early: edits,
  late: edits,
  written: some({ [FIRST]: content, [BUILT]: content }),
  event: fc.constantFrom(
    "pull_request",
    "stale merge",
    "pull_request_target",
    "push",
    "force push",
    "new branch",
    "queue",
  ),
  workspace: fc.constantFrom("checkout", "step commits", "no .git", "empty"),
  listing: fc.constantFrom("works", "works", "works", "wrong shape"),
});

const filesOf = (names) =>
  Object.fromEntries(Object.entries(names).map(([path, name]) => [path, name && CONTENTS[name]]));

function eventOf({ pullRequest, push, mergeGroup }, { event, early, late }) {
  const [first, second] = [
    { ...filesOf(early), x: "1" },
    { ...filesOf(late), x: "2" },
  ];
  const earlier = [{ changes: first }];
  return {
    pull_request: () => pullRequest({ ...first, ...second }),
    "stale merge": () => pullRequest(first, { headGains: second }),
    pull_request_target: () => pullRequest({ ...first, ...second }, { name: event }),
    push: () => push(second, { earlier }),
    "force push": () => push(second, { earlier, forced: true }),
    "new branch": () => push(second, { earlier, before: NO_COMMIT }),
    queue: () => mergeGroup(second, { earlier }),
  }[event]();
}

/** What the step really changes. One that rewrites a card in a checkout of another commit is a matter for other tests. */
function writtenIn({ written, workspace, event, base, early, late }) {
  if (workspace === "empty") return {};
  const { [FIRST]: rewritten, ...rest } = written;
  const isCommitted = [base, early, late].some((version) => version[FIRST] === rewritten);
  return rewritten === undefined || isCommitted || ["stale merge", "pull_request_target"].includes(event)
    ? rest
    : written;
}

/** The files that the Action has to check, worked out without git or the Action's code. */
function expectedFiles(given) {
  const { base, early, late, event, listing } = given;
  const isInDoubt = listing !== "works" || event === "force push" || event === "new branch";
  const committed = Object.entries({ ...base, ...early, ...late }).filter(
    ([path, name]) => name !== null && (isInDoubt || name !== base[path]),
  );
  return { ...(isInDoubt && { [KEPT]: "good" }), ...Object.fromEntries(committed), ...writtenIn(given) };
}

async function cliVerdict(names) {
  const paths = Object.keys(names);
  if (paths.length === 0) return { status: 0, cards: 0, errors: 0, invalid: [] };
  const { status, stdout } = await runCli(folderWith(filesOf(names)), ["--json", ...paths]);
  const errorsIn = ({ findings }) => findings.filter(({ severity }) => severity === "error");
  const { files } = JSON.parse(stdout);
  const invalid = files.filter((file) => errorsIn(file).length > 0).map(({ path }) => path);
  return { status, cards: paths.length, errors: files.flatMap(errorsIn).length, invalid: invalid.sort() };
}

async function actionVerdict(given) {
  const repository = await repositoryWith({ ...FIXED_FILES, ...filesOf(given.base) });
  const event = eventOf(repository, given);
  if (given.listing !== "works")
    repository.github.fail(/files$|compare/, { status: 200, body: {}, times: given.event === "new branch" ? 0 : 1 });
  const workspace = given.workspace === "empty" ? folderWith() : repository.checkout(event.sha);
  writeFiles(workspace, filesOf(writtenIn(given)));
  if (given.workspace === "step commits") commit(workspace);
  if (given.workspace === "no .git") rmSync(join(workspace, ".git"), { recursive: true });
  const result = await event.run({}, workspace);
  const { cards, errors } = result.outputs;
  return { status: result.status, cards: Number(cards), errors: Number(errors), invalid: annotated(result).sort() };
}

it("gives the CLI's verdict on the files that it has to check", { timeout: RUNS * 30_000 }, async () => {
  const agrees = async (given) => {
    expect(await actionVerdict(given)).toEqual(await cliVerdict(expectedFiles(given)));
  };
  await fc.assert(fc.asyncProperty(scenario, agrees), { numRuns: RUNS, seed: SEED, endOnFailure: true });
});
