import { describe, expect, it } from "vitest";
import { annotated, repositoryWith } from "../../../test/support/action.js";
import { card, skill, URL_A, v03 } from "../../../test/support/cards.js";
import { AGENT_PY, LANGUAGES, strandsServer } from "../../../test/support/code.js";
import { folderWith, writeFiles } from "../../../test/support/folder.js";
import { BAD, CARD, GOOD } from "./cards.js";

const GATE = { breaking: "fail" };

describe.each(LANGUAGES)("a card in $main", ({ main, code, imported, skillsOf, files }) => {
  const misspelled = code.replace(`"JSONRPC"`, `"jsonrpc"`);

  it("is annotated, and its fix is suggested", async () => {
    const { pullRequest, github } = await repositoryWith(files);
    const result = await pullRequest({ [main]: misspelled }).run({ suggest: true, breaking: "off" });
    expect(result).toMatchObject({
      status: 1,
      annotations: [{ file: main, line: 8, title: "binding-case" }],
      outputs: { cards: "1", fixable: "1" },
    });
    expect(github.reviews[0].comments).toMatchObject([
      { path: main, line: 8, body: expect.stringContaining(`"JSONRPC"`) },
    ]);
  });

  describe.each([
    ["the test merge", "pull_request", undefined],
    ["the base", "pull_request_target", undefined],
    ["nothing", "pull_request", folderWith],
  ])("with %s checked out", (_, name, workspace) => {
    const run = async (changes) =>
      (await repositoryWith(files))
        .pullRequest(changes, { name })
        .run({ ...GATE, "fail-on": "warning" }, workspace?.());

    it("fails for a fault in a file that it imports", async () => {
      const { status, annotations } = await run({ [imported]: skillsOf(["tides", "waves"], "text") });
      expect(annotations).toContainEqual(expect.objectContaining({ file: imported, line: 4, title: "media-type" }));
      expect(status).toBe(1);
    });

    it("fails for a skill that the imported file loses", async () => {
      const result = await run({ [imported]: skillsOf(["tides"]) });
      expect(result).toMatchObject({ status: 1, annotations: [{ level: "error", title: "skill-removed" }] });
    });
  });

  it("is annotated on the head's lines, where the base has moved those of the imported file", async () => {
    const baseGains = { [imported]: files[imported].replace("\n", "\n\n\n\n") };
    const { pullRequest } = await repositoryWith(files);
    const changes = { [imported]: files[imported].replace(/"text\/plain"(?=.*\n[\])}])/, `"text"`) };
    const { annotations } = await pullRequest(changes, { baseGains }).run({ breaking: "off" });
    expect(annotations).toMatchObject([{ file: imported, line: 5, title: "media-type" }]);
  });

  it("is left alone by a change elsewhere", async () => {
    const { pullRequest } = await repositoryWith({ ...files, [main]: misspelled });
    const result = await pullRequest({ "README.md": "Tides" }).run(GATE);
    expect(result).toMatchObject({ status: 0, annotations: [], outputs: { cards: "0" } });
  });

  it.each([
    ["deleted", null],
    ["emptied", "\n"],
  ])("breaks its callers when its file is %s", async (_, content) => {
    const result = await (await repositoryWith(files)).pullRequest({ [main]: content }).run(GATE);
    expect(result.annotations).toContainEqual(expect.objectContaining({ level: "error", title: "card-removed" }));
    expect(result.status).toBe(1);
  });

  it.each([
    ["moves to where no search looks", {}, { [`tests/${main}`]: code }],
    ["is deleted beside a copy", { [`fixtures/${main}`]: code }, {}],
  ])("breaks its callers when its file %s", async (_, others, added) => {
    const { pullRequest } = await repositoryWith({ ...files, ...others });
    expect(await pullRequest({ [main]: null, ...added }).run(GATE)).toMatchObject({
      status: 1,
      outputs: { breaking: "1" },
    });
  });

  it("is compared with the JSON file that replaces it", async () => {
    const changes = { [main]: null, [CARD]: card({ skills: [skill({ id: "tides" })] }) };
    const { annotations } = await (await repositoryWith(files)).pullRequest(changes).run({ breaking: "fail" });
    expect(annotations).toContainEqual(expect.objectContaining({ level: "error", title: "skill-removed" }));
  });

  it("is compared when an earlier step rewrites what it imports", async () => {
    const { pullRequest, checkout } = await repositoryWith(files);
    const event = pullRequest({ "README.md": "Tides" });
    const workspace = checkout(event.sha);
    writeFiles(workspace, { [imported]: skillsOf(["tides"]) });
    expect(await event.run(GATE, workspace)).toMatchObject({ status: 1, outputs: { breaking: "1" } });
  });

  it("fails when the list of files is out of reach, and only an import changed", async () => {
    const { pullRequest, github } = await repositoryWith(files);
    const event = pullRequest({ [imported]: skillsOf(["tides"], "text") }, { name: "pull_request_target" });
    github.fail(/git\/trees/, { status: 404 });
    expect((await event.run(GATE)).status).toBe(1);
  });

  it("fails a glob in the input that matches only code without a card", async () => {
    const { pullRequest } = await repositoryWith(files);
    const result = await pullRequest({ "README.md": "Tides" }).run({ files: imported.replace("kills", "ki*") });
    expect(result).toMatchObject({ status: 1, summary: expect.stringContaining("No card matches") });
  });

  it("is checked beside a JSON card under pull_request_target", async () => {
    const { pullRequest } = await repositoryWith({ ...files, [CARD]: GOOD });
    const result = await pullRequest({ [main]: misspelled }, { name: "pull_request_target" }).run();
    expect(annotated(result)).toEqual([main]);
  });

  it("has no secret quoted from an expression that changed", async () => {
    const fallback = main.endsWith(".ts")
      ? `env.API_KEY ?? "Zq8vXk29fLq83mZp"`
      : `os.getenv("API_KEY", "Zq8vXk29fLq83mZp")`;
    const changes = { [main]: code.replace(`"${URL_A}"`, `urlFor(${fallback})`) };
    const { summary } = await (await repositoryWith(files)).pullRequest(changes).run(GATE);
    expect(summary).toContain("effect-unknown");
    expect(summary).not.toContain("Zq8v");
  });

  it("is no change when its file is renamed", async () => {
    const { pullRequest } = await repositoryWith(files);
    const result = await pullRequest({ [main]: null, [main.replace(/agent/i, "server")]: code }).run(GATE);
    expect(result).toMatchObject({ status: 0, annotations: [], outputs: { cards: "1", breaking: "0" } });
  });

  it("fails when its file no longer parses", async () => {
    const result = await (await repositoryWith(files)).pullRequest({ [main]: `${code}((` }).run();
    expect(result.annotations[0]).toMatchObject({ level: "error", file: main, title: "valid-source" });
    expect(result.status).toBe(1);
  });

  it("fails when the API does not give the file that it imports", async () => {
    const { pullRequest, github } = await repositoryWith(files);
    const pull = pullRequest({ [main]: `${code}\n` });
    github.fail(/contents\/.*skills/i, { status: 403 });
    const { status, log } = await pull.run(GATE, folderWith());
    expect(log).toContain(`${main} needs a file that could not be read`);
    expect(status).toBe(1);
  });
});

describe("the report", () => {
  const { files, main } = LANGUAGES[0];

  it("says what is unknown, and a value that becomes unknown blocks nothing", async () => {
    const changes = { [main]: AGENT_PY.replace(`"${URL_A}"`, "address()") };
    const { status, log } = await (await repositoryWith(files)).pullRequest(changes).run(GATE);
    expect(log).toContain(
      `${main}, line 4: 1 value unknown until run time, and not checked: /supportedInterfaces/0/url.`,
    );
    expect(status).toBe(0);
  });

  it("has a card under any name, unless the search is by names", async () => {
    const pull = (await repositoryWith({ [CARD]: GOOD })).pullRequest({ "cards/tides.json": BAD, "data.json": {} });
    expect((await pull.run({ search: "names" })).log).not.toContain("tides.json");
    expect(annotated(await pull.run())).toEqual(["cards/tides.json"]);
  });

  it("fails a card under any name that a change empties", async () => {
    const { pullRequest } = await repositoryWith({ "cards/tides.json": card() });
    expect(annotated(await pullRequest({ "cards/tides.json": {} }).run())).toEqual(["cards/tides.json"]);
  });
});

describe("a card whose URL another file fills in", () => {
  const { files, main } = LANGUAGES[0];
  const filler = "app/main.py";
  const helpers = Object.fromEntries(Array.from({ length: 8 }, (_, index) => [`app/h${index}.py`, `N = ${index}\n`]));
  const repository = {
    ...files,
    ...helpers,
    [main]: AGENT_PY.replace(`"${URL_A}"`, `""`),
    [filler]: "import os\nfrom app.agent import card\n\ncard.supported_interfaces[0].url = os.environ['URL']\n",
  };

  it.each([
    ["deletes that file", null, "pull_request"],
    ["takes the import out of it", "print('Tides')\n", "pull_request"],
    ["deletes that file", null, "pull_request_target"],
  ])("fails a change that %s (%#), and fetches no file to find it", async (_, content, name) => {
    const { pullRequest, github } = await repositoryWith(repository);
    const result = await pullRequest({ [filler]: content, "app/h1.py": "N = -1\n" }, { name }).run();
    expect(annotated(result)).toEqual([main]);
    expect(github.requests.filter((line) => /blobs|contents\/app\/(?!agent)/.test(line))).toEqual([]);
  });

  it("is left alone by a change to other code", async () => {
    const result = await (await repositoryWith(repository)).pullRequest({ "app/h1.py": "N = -1\n" }).run();
    expect(result).toMatchObject({ status: 0, outputs: { cards: "0" } });
  });
});

describe("a v0.3 card in JSON", () => {
  const files = { [CARD]: v03(), "requirements.txt": "a2a-sdk==0.3.1\n" };

  it.each([
    ["a2a-sdk==1.1.0\n", 1, "1"],
    [null, 1, "1"],
    ["a2a-sdk==0.3.26\nhttpx\n", 0, "0"],
  ])("is linted only if the SDK's generation changes, as the requirements become %j", async (text, status, cards) => {
    const result = await (await repositoryWith(files)).pullRequest({ "requirements.txt": text }).run();
    expect(result).toMatchObject({ status, outputs: { cards } });
  });
});

it("refuses a card that the search finds past the size limit", async () => {
  const changes = { "agent.py": `LOGO = "${"a".repeat(2 ** 20)}"\n${AGENT_PY}` };
  const { status, annotations } = await (await repositoryWith({ [CARD]: GOOD })).pullRequest(changes).run();
  expect({ status, annotations }).toMatchObject({
    status: 1,
    annotations: [{ file: "agent.py", title: "valid-source" }],
  });
});

it("lists each folder apart where GitHub truncates the tree", async () => {
  const { pullRequest, github } = await repositoryWith({ "a/b/agent-card.json": BAD, "a/c/x": "", "a/c/y": "", z: "" });
  github.longestTree = 3;
  const result = await pullRequest({ z: "z" }).run({ scope: "all" }, folderWith());
  expect(annotated(result)).toEqual(["a/b/agent-card.json"]);
});

describe("a card that a framework builds", () => {
  const run = async (before, after) =>
    (await repositoryWith({ "agent.py": strandsServer(before) }))
      .pullRequest({ "agent.py": strandsServer(after) })
      .run(GATE);

  it("fails where it starts to publish the address that it listens on", async () => {
    const { status, annotations } = await run(undefined, 'host="0.0.0.0"');
    expect(annotations).toContainEqual(expect.objectContaining({ file: "agent.py", line: 4, title: "interface-url" }));
    expect(status).toBe(1);
  });

  it("has not changed with an argument that the card does not show", async () => {
    const options = 'host=public_host(), port=int(os.environ["PORT"])';
    const result = await run(options, `${options}, task_store=store`);
    expect(result).toMatchObject({ status: 0, outputs: { cards: "1" } });
    expect(result.annotations.filter(({ level }) => level !== "notice")).toEqual([]);
  });
});

it("reports a Dockerfile that makes an unchanged card publish the listen address", async () => {
  const agent = `import os
from strands import Agent
from strands.multiagent.a2a import A2AServer

A2AServer(Agent(name="Tides", description="Lists tides."), host=os.getenv("HOST", "localhost")).serve()
`;
  const { pullRequest } = await repositoryWith({ "agent.py": agent, Dockerfile: "FROM python\n" });
  const { annotations } = await pullRequest({ Dockerfile: "FROM python\nENV HOST=0.0.0.0\n" }).run({ breaking: "off" });
  expect(annotations).toMatchObject([{ file: "agent.py", title: "url-matches-code" }]);
});
