import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { at, bearer, card, iface, secured, skill, text, v03 } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { LANGUAGES } from "../../../test/support/code.js";
import { writeFiles } from "../../../test/support/folder.js";
import { checkoutWith } from "../../../test/support/git.js";

const CARD = "agent-card.json";
const tides = skill({ inputModes: ["text"], colour: "blue" });
const waves = skill({ id: "waves", name: "Waves" });
const OLD = card({ skills: [tides, waves] });

/** A change of `null` deletes the file. */
async function lintSince(before, changes, ...args) {
  const cwd = checkoutWith(before);
  for (const [name, content] of Object.entries(changes)) {
    if (content === null) rmSync(join(cwd, name));
    else writeFiles(cwd, { [name]: content });
  }
  return runCli(cwd, ["--new-since", "main", ...args]);
}

async function newFindings(before, changes) {
  const { files } = JSON.parse((await lintSince(before, changes, "--json")).stdout);
  return files.flatMap(({ findings }) => findings.map(({ rule, pointer }) => `${rule} ${pointer}`));
}

it.each([
  ["nothing", {}],
  ["the order and the layout", { [CARD]: text({ ...OLD, skills: [waves, tides] }, "\t") }],
  ["the file's name", { [CARD]: null, "moved/agent-card.json": JSON.stringify(OLD) }],
  ["the config", { "agent-card-lint.json": { search: "content" } }],
])("a change of %s brings no new finding", async (_, changes) => {
  const result = await lintSince({ [CARD]: OLD }, changes, "--strict");
  expect(result).toMatchObject({ status: 0, stdout: "No new problems in 1 card. 2 old findings not listed.\n" });
});

it.each([
  ["the same fault in another skill", [tides, { ...waves, inputModes: ["text"] }], "media-type /skills/1/inputModes/0"],
  ["the same fault twice", [{ ...tides, inputModes: ["text", "text"] }, waves], "media-type /skills/0/inputModes/1"],
  ["another wrong value", [{ ...tides, inputModes: ["file"] }, waves], "media-type /skills/0/inputModes/0"],
  [
    "the same unknown key in another skill",
    [tides, { ...waves, colour: "blue" }],
    "no-unknown-fields /skills/0/colour",
  ],
])("%s is new", async (_, skills, finding) => {
  expect(await newFindings({ [CARD]: OLD }, { [CARD]: card({ skills }) })).toEqual([finding]);
});

const PLAIN_URL = "http://tides.example.com/a2a";

it.each([
  ["a binding", at({ protocolBinding: "REST", protocolVersion: undefined }), at({ protocolVersion: undefined })],
  [
    "a skill's id",
    card({ skills: [skill({ id: undefined, tags: undefined })] }),
    card({ skills: [skill({ tags: undefined })] }),
  ],
  [
    "the security",
    { ...secured(bearer), securityRequirements: undefined, security: [{ auth: [] }] },
    { ...secured(bearer), security: [{ auth: [] }] },
  ],
  ["the layout", v03({ url: PLAIN_URL }), at({ url: PLAIN_URL })],
])("a fix of %s makes no other fault new", async (_, before, after) => {
  expect(await newFindings({ [CARD]: before }, { [CARD]: after })).toEqual([]);
});

const noVersion = (protocolBinding) => iface({ protocolBinding, protocolVersion: undefined });

it.each([
  [{ supportedInterfaces: [iface(), noVersion("HTTP+JSON")] }, { supportedInterfaces: [noVersion("JSONRPC")] }],
  [
    { skills: [skill({ id: "search", tags: undefined })] },
    { skills: [skill({ id: "files", name: "search", tags: undefined })] },
  ],
])("the same fault in another entry is new, though it shares a URL or a name (%#)", async (before, after) => {
  expect(await newFindings({ [CARD]: card(before) }, { [CARD]: card(after) })).toHaveLength(1);
});

it("a stale security list is new once it is the only one", async () => {
  const both = { ...secured(bearer), security: [{ auth: [] }] };
  const found = await newFindings({ [CARD]: both }, { [CARD]: { ...both, securityRequirements: undefined } });
  expect(found).toContain("no-v03-security /security");
});

it("a copy of a card is new", async () => {
  expect(await newFindings({ [CARD]: OLD }, { "copy/agent-card.json": OLD })).toHaveLength(2);
});

it("a secret always fails", async () => {
  const leaky = card({ documentationUrl: "https://docs:Xk29fLq83mZp1@tides.example.com" });
  expect(await newFindings({ [CARD]: leaky }, {})).toEqual(["no-secrets /documentationUrl"]);
});

it("every finding is new where the earlier version cannot be read", async () => {
  const { status, stderr } = await lintSince({ [CARD]: "{" }, { [CARD]: OLD }, "--strict");
  expect(stderr).toContain(`Every finding in ${CARD} counts as new. The old card is not valid JSON`);
  expect(status).toBe(1);
});

it("says so once for all the files that share a reason", async () => {
  const { stderr } = await lintSince({ "a/agent-card.json": {}, "b/agent-card.json": {} }, {});
  expect(stderr).toMatch(/^.*Every finding in a\/agent-card.json and b\/agent-card.json counts as new.*\n$/);
});

it.each(LANGUAGES)("a card in $main is read with the imports that it had", async ({ files, imported, skillsOf }) => {
  const before = { ...files, [imported]: skillsOf(["tides"], "text") };
  const changes = { [imported]: skillsOf(["waves", "tides"], "text") };
  expect(await newFindings(before, changes)).toEqual(["media-type /skills/0/inputModes/0"]);
});

it("refuses a ref that git does not know", async () => {
  const result = await runCli(checkoutWith({ [CARD]: OLD }), ["--new-since", "trunk"]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(`no commit "trunk"`) });
});
