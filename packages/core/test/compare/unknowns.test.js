import { describe, expect, it } from "vitest";
import { filesInMemory } from "../../../../test/support/repository.js";
import { compareFiles, readVersion } from "../../src/compare/index.ts";
import { loadFrontEnd, resolveSettings } from "../../src/index.ts";

const skill = (id) => `{"id": "${id}", "name": "${id}", "description": "Lists ${id}.", "tags": ["sea"]}`;
const endpoint = (binding, url = '"https://tides.example.com"') =>
  `{"url": ${url}, "protocolBinding": "${binding}", "protocolVersion": "1.0"}`;

/** Text that is both a Python dict and a JavaScript object. */
const FIELDS = {
  name: '"Tide Agent"',
  description: '"Gives tide times."',
  version: '"1.0.0"',
  capabilities: "{}",
  supportedInterfaces: `[${endpoint("JSONRPC")}, ${endpoint("HTTP+JSON")}]`,
  defaultInputModes: '["text/plain"]',
  defaultOutputModes: '["text/plain"]',
  skills: `[${skill("tides")}, ${skill("waves")}]`,
};
const SECURED = {
  securitySchemes: '{"login": {"httpAuthSecurityScheme": {"scheme": "Bearer"}}}',
  securityRequirements: '[{"schemes": {"login": {"list": []}}}]',
};

describe.each([
  { path: "card.py", head: "from hosting import load, serve\nagent_card =", spread: "*", spreadKeys: "**" },
  {
    path: "card.ts",
    head: 'import { load, serve } from "hosting";\nconst agent_card =',
    spread: "...",
    spreadKeys: "...",
  },
])("a card in $path", ({ path, head, spread, spreadKeys }) => {
  function program(changes = {}, { first = "", after = "" } = {}) {
    const fields = Object.entries({ ...FIELDS, ...changes }).filter(([, code]) => code !== undefined);
    return `${head} {${first}${fields.map(([key, code]) => `"${key}": ${code}`).join(",\n")}}\n${after}\n`;
  }

  async function compare(before, after, config = {}) {
    const read = async (text) => {
      const repository = { files: filesInMemory({ [path]: text }), path };
      return readVersion(path, text, { path, repository, frontEnd: await loadFrontEnd(path) });
    };
    const [comparison] = compareFiles(
      [{ before: await read(before), after: await read(after) }],
      resolveSettings(config),
    );
    return { ...comparison, ids: comparison.changes.map(({ id }) => id) };
  }

  it.each([
    ["skills", {}, { skills: "load()" }],
    ["skills", {}, { skills: "[load()]" }],
    ["skills", {}, { skills: `[${spread}load()]` }],
    ["interfaces", {}, { supportedInterfaces: "load()" }],
    ["security schemes", SECURED, { ...SECURED, securitySchemes: "load()" }],
    ["security requirements", SECURED, { ...SECURED, securityRequirements: "load()" }],
    ["security requirements", {}, { securityRequirements: "load()" }],
  ])("is not compared when its %s become unknown (%#)", async (name, before, after) => {
    const { notCompared, changes } = await compare(program(before), program(after));
    expect(notCompared).toContain(`The card's ${name} are now known only at run time.`);
    expect(changes.filter(({ level }) => level === "breaking")).toEqual([]);
  });

  it("is not compared when its skills go, and a spread may bring others", async () => {
    const { notCompared } = await compare(
      program(),
      program({ skills: undefined }, { first: `${spreadKeys}load(), ` }),
    );
    expect(notCompared).toContain("skills");
  });

  it.each([
    ["were unknown before", { skills: "load(1)" }, { skills: "load(2)" }],
    ["are partly written", {}, { skills: `[${skill("tides")}, ${spread}load()]` }],
    [
      "are written, and a URL is not",
      {},
      { supportedInterfaces: `[${endpoint("JSONRPC", "load()")}, ${endpoint("HTTP+JSON")}]` },
    ],
  ])("is compared when its skills %s", async (_, before, after) => {
    const { notCompared, ids } = await compare(program(before), program(after));
    expect(notCompared).toBeUndefined();
    expect(ids).toContain("effect-unknown");
  });

  it("is compared when the config accepts the unknown skills", async () => {
    const ignore = [{ rule: "effect-unknown", pointer: "/skills", reason: "They come from the registry." }];
    const { notCompared, suppressed } = await compare(program(), program({ skills: "load()" }), { ignore });
    expect({ notCompared, suppressed }).toEqual({ notCompared: undefined, suppressed: 1 });
  });

  it.each([
    ["skill-removed", { skills: `[${skill("tides")}]` }],
    ["interface-removed", { supportedInterfaces: `[${endpoint("JSONRPC")}]` }],
  ])("still has %s when a spread may add other fields", async (id, changes) => {
    expect((await compare(program(), program(changes, { first: `${spreadKeys}load(), ` }))).ids).toContain(id);
  });

  it("has a removal, and one warning, when it is also handed to installed code", async () => {
    const { ids } = await compare(
      program(),
      program({ skills: `[${skill("tides")}]` }, { after: "serve(agent_card)" }),
    );
    expect(ids).toEqual(["skill-removed", "effect-unknown", "version-unchanged"]);
    expect((await compare(program(), program({ skills: "[]" }, { after: "serve(agent_card)" }))).notCompared).toContain(
      "skills",
    );
  });

  it("quotes no code as if it were a value", async () => {
    const { changes } = await compare(
      program(),
      program({
        description: "load(1)",
        supportedInterfaces: `[${endpoint("JSONRPC")}, ${endpoint("HTTP+JSON")}, ${endpoint("GRPC", "load(2)")}]`,
      }),
    );
    const messages = changes.map(({ message }) => message);
    expect(messages).toContain('GRPC 1.0 at "…" was added.');
    expect(messages.join()).not.toMatch(/load|unknown-/);
  });
});
