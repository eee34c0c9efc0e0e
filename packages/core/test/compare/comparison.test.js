import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { at, card, needs, signature, skill, text, URL_B, bearer } from "../../../../test/support/cards.js";
import { comparisonsMarkdown, comparisonTables } from "../../src/compare/index.ts";
import { RULES } from "../../src/index.ts";
import { compare } from "../../../library/src/index.ts";
import { changesIn, comparisonOf, idsIn } from "./support.js";

const twoSkills = card({ skills: [skill(), skill({ id: "currents", name: "Currents" })] });

describe("reading as if --fix had run", () => {
  const right = card({ version: "1.10" });
  const slips = (patch) =>
    text({
      ...at({ protocolBinding: "json-rpc", protocolVersion: "NUMBER 1.0" }),
      version: "NUMBER 1.10",
      capabilities: { Streaming: "True", stateTransitionHistory: true },
      defaultInputModes: undefined,
      default_input_modes: "text",
      iconUrl: null,
      skills: [skill({ tags: "sea" })],
      ...patch,
    })
      .replace(/"NUMBER (.*)"/g, "$1")
      .replace(/\n}\n$/, ",\n}\n");

  test("slips are no change, in either direction", () => {
    expect(comparisonOf(slips(), right).changes).toEqual([]);
    expect(comparisonOf(right, slips()).changes).toEqual([]);
  });

  test("nor on a signed card", () => {
    const signatures = [signature()];
    expect(idsIn(slips({ signatures }), { ...right, signatures })).toEqual([]);
  });

  test("nor with every rule off", () => {
    const rules = Object.fromEntries(RULES.map(({ name }) => [name, "off"]));
    expect(idsIn(slips(), right, { rules, target: "0.3", migrateTo: "2.0" })).toEqual([]);
  });

  test("a pointer and a position are those of the text as it is", () => {
    const after = `\uFEFF${slips({ capabilities: { Streaming: "false" } }).replaceAll("\n", "\r\n")}`;
    const [{ pointer, position }] = changesIn(right, after);
    expect(pointer).toBe("/capabilities/Streaming");
    expect(after.split("\r\n")[position.line - 1].slice(position.column - 1, position.endColumn - 1)).toBe('"false"');
  });
});

test("what is gone has its old pointer, and the position of the nearest value that survives", () => {
  const line = text(card()).split("\n").indexOf('  "skills": [') + 1;
  expect(changesIn(twoSkills, card())).toMatchObject([
    { pointer: "/skills/1", position: { line, column: 3, endLine: line, endColumn: 11 } },
  ]);
});

describe("a missing or unreadable side", () => {
  test("a card is added or deleted", () => {
    expect(idsIn(undefined, card())).toEqual(["card-added"]);
    const [deletion] = changesIn(card(), undefined);
    expect(deletion).toMatchObject({ id: "card-removed", level: "breaking", pointer: "" });
    expect(deletion).not.toHaveProperty("position");
  });

  test.each(
    [
      ['{\n"name" 1}', "is not valid JSON at line 2"],
      ["", "is empty"],
      ["{}", "is not an A2A agent card"],
      [Buffer.from(text(card()), "utf16le").fill(0xff, 0, 1), "is not UTF-8"],
      [" ".repeat(2 ** 20 + 1), "is larger than 1 MiB"],
    ].map(([source, cause]) => [cause, source]),
  )("one that %s is not compared", (cause, source) => {
    expect(comparisonOf(source, card()).notCompared).toBe(`The old card ${cause}.`);
    expect(comparisonOf(source, source).notCompared).toBe(`The new card ${cause}.`);
  });

  test("another protocol's agent.json counts as no card", () => {
    const file = { isDiscovered: true, hasCurrentNameBeside: false };
    expect(comparisonOf({ a: 1 }, { a: 2 }, {}, file)).toEqual({ changes: [], suppressed: 0, bump: "none" });
    expect(comparisonOf(card(), { a: 2 }, {}, file).changes).toMatchObject([{ id: "card-removed" }]);
  });
});

test.each([
  ["major", card({ capabilities: {}, name: "Tides" })],
  ["minor", twoSkills],
  ["patch", card({ name: "Tides" })],
  ["none", card({ signatures: [signature()] })],
])("the bump is %s, and an unchanged version is reported if there is one to raise", (bump, after) => {
  const comparison = comparisonOf(card(), after);
  expect(comparison.bump).toBe(bump);
  expect(comparison.changes.some(({ id }) => id === "version-unchanged")).toBe(bump !== "none");
});

describe("the config", () => {
  test("rules set the levels, and the order and the bump follow", () => {
    const rules = { "url-changed": "error", "skill-removed": "warn", "version-unchanged": "off" };
    expect(comparisonOf(twoSkills, at({ url: URL_B }), { rules }).changes).toMatchObject([
      { id: "url-changed", level: "breaking", bump: "major" },
      { id: "skill-removed", level: "risky", bump: "minor" },
    ]);
  });

  test("ignore names a removed skill by its id", () => {
    const ignore = [{ rule: "skill-removed", files: ["beta/**"], pointer: "/skills/currents", reason: "unused" }];
    const compareAt = (path) => comparisonOf(twoSkills, card(), { ignore }, { path });
    expect(compareAt("beta/agent-card.json")).toEqual({ changes: [], suppressed: 1, bump: "none" });
    expect(compareAt("agent-card.json")).toMatchObject({ suppressed: 0, bump: "major" });
  });
});

test("no secret of either card is echoed", () => {
  const password = "k8Jq2vTzR5mW9xLp";
  const url = `https://admin:${password}@tides.example.com/a2a`;
  const leaky = { ...at({ url }), securitySchemes: { [url]: bearer }, securityRequirements: [needs({ [url]: [] })] };
  for (const changes of [changesIn(leaky, card()), changesIn(card(), leaky)]) {
    expect(changes).toHaveLength(3);
    expect(JSON.stringify(changes)).not.toContain(password);
  }
});

describe("the library's compare", () => {
  test("gives changes, and takes the config's keys", () => {
    const changes = compare(text(twoSkills), text(card()), { rules: { "version-unchanged": "off" } });
    expect(changes).toMatchObject([{ id: "skill-removed", level: "breaking" }]);
    expect(compare(text(card()), JSON.stringify(card()))).toEqual([]);
  });

  test("never gives an unreadable card as unchanged", () => {
    expect(compare("{", "{")).toMatchObject([{ id: "not-compared", level: "breaking" }]);
  });
});

describe("Markdown", () => {
  const file = (path, before, after) => ({ path, ...comparisonOf(before, after) });
  const files = [file("same", card(), card()), file("more", card(), twoSkills), file("less", twoSkills, card())];

  test("lists the worst card first, and leaves out unchanged ones", () => {
    const page = comparisonsMarkdown([...files, file("bad", "{", "{")]);
    expect(page).toMatch(/^1 card not compared\. 4 changes in 2 of 3 cards: 1 breaking, 2 risky and 1 compatible\./);
    expect(page.match(/(?<=^### `)\w+/gm)).toEqual(["bad", "less", "more"]);
  });

  test("says how much a limit leaves out", () => {
    expect(comparisonTables(files, 1).join()).toMatch(/skill-removed.*1 more change not shown.*1 more card not shown/s);
  });

  test("keeps card text and paths as text", () => {
    const hostile = "<img src=x> | [a](https://example.com)\n# `x`";
    const page = comparisonsMarkdown([file(hostile, card({ skills: [skill({ id: hostile })] }), card())]);
    const html = new MarkdownIt({ html: true, linkify: true }).render(page);
    expect(html).not.toMatch(/<(img|a|h1)\b/);
    expect(html.match(/<td>/g)).toHaveLength(6);
  });
});
