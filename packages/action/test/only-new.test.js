import { describe, expect, it } from "vitest";
import { repositoryWith } from "../../../test/support/action.js";
import { card, skill } from "../../../test/support/cards.js";
import { LANGUAGES } from "../../../test/support/code.js";
import { BAD, CARD } from "./cards.js";

const ONLY_NEW = { "only-new": true, breaking: "off", "fail-on": "warning" };
const faulty = (id) => skill({ id, name: id, inputModes: ["text"] });
const OLD = card({ skills: [faulty("tides"), skill({ id: "waves", name: "waves" })] });

describe.each(["pull_request", "pull_request_target"])("only-new under %s", (name) => {
  const run = async (changes) => (await repositoryWith({ [CARD]: OLD })).pullRequest(changes, { name }).run(ONLY_NEW);

  it.each([
    ["raises the version", { [CARD]: { ...OLD, version: "1.0.1", skills: OLD.skills.toReversed() } }],
    ["moves the card", { [CARD]: null, "moved/agent-card.json": JSON.stringify(OLD) }],
    ["adds the config", { "agent-card-lint.json": { search: "content" } }],
  ])("passes a change that %s, and counts the old finding", async (_, changes) => {
    const result = await run(changes);
    expect(result).toMatchObject({ status: 0, annotations: [], outputs: { errors: "0", warnings: "0" } });
    expect(result.summary).toContain("Passed: no new problems in 1 card; 1 old finding not listed");
  });

  it("fails a second fault of an old kind", async () => {
    const { status, annotations } = await run({ [CARD]: { ...OLD, skills: [faulty("waves"), faulty("tides")] } });
    expect(annotations).toMatchObject([{ title: "media-type", line: 30 }]);
    expect(status).toBe(1);
  });
});

it.each(LANGUAGES)("only-new tells old from new in $main", async ({ files, imported, skillsOf }) => {
  const { pullRequest } = await repositoryWith({ ...files, [imported]: skillsOf(["tides"], "text") });
  const { status, annotations } = await pullRequest({ [imported]: skillsOf(["waves", "tides"], "text") }).run(ONLY_NEW);
  expect(annotations).toMatchObject([{ file: imported, line: 4, title: "media-type" }]);
  expect(status).toBe(1);
});

it("takes every finding for new where the earlier version cannot be read", async () => {
  const { pullRequest, github } = await repositoryWith({ [CARD]: BAD });
  const pull = pullRequest({ [CARD]: { ...BAD, version: "1.0.1" } });
  github.fail(/contents/, { status: 403 });
  const { status, log } = await pull.run(ONLY_NEW);
  expect(log).toContain(`Every finding in ${CARD} counts as new.`);
  expect(status).toBe(1);
});

it("only-new passes a fault of the head that the base has fixed since", async () => {
  const { pullRequest } = await repositoryWith({ [CARD]: OLD });
  const baseGains = { [CARD]: { ...OLD, skills: [{ ...OLD.skills[0], inputModes: ["text/plain"] }, OLD.skills[1]] } };
  const result = await pullRequest({ [CARD]: { ...OLD, name: "Tides" } }, { baseGains }).run(ONLY_NEW);
  expect(result).toMatchObject({ status: 0, annotations: [] });
});
