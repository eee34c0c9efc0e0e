import { describe, expect, it } from "vitest";
import { card, text, v03 } from "../../../../../test/support/cards.js";
import { findingsIn, fixedText, marksIn, rulesIn, suggested } from "../../../../../test/support/findings.js";

const nested = (levels) => `${"[".repeat(levels)}${"]".repeat(levels)}`;
const withRaw = (raw) => text(card({ "x-raw": 0 })).replace('"x-raw": 0', `"x-raw": ${raw}`);
const ofSize = (bytes) => text(card()).padEnd(bytes);

describe("valid-json", () => {
  it.each([
    ["an empty file", " \n", /empty/],
    ["a comment", withRaw("1 // one"), /no comments/],
    ["single quotes", withRaw("'one'"), /double quotes, not single/],
    ["typographic quotes", withRaw("“one”"), /typographic/],
    ["a Python literal", withRaw("True"), /Python/],
    ["a raw tab", withRaw('"a\tb"'), /raw tab/],
    ["a no-break space", withRaw("\u00A01"), /invisible/],
    ["a merge conflict", withRaw("1,\n<<<<<<< ours"), /merge conflict/],
    ["an HTML page", "<!doctype html><html></html>", /HTML/],
    ["a code fence", `\`\`\`json\n${text(card())}\`\`\``, /code fence/],
    ["a code fence after prose", `Here is the card:\r\n\r\n~~~json\r\n${text(card())}~~~`, /code fence/],
    ["a closing fence alone", `${text(card())}\`\`\`\n`, /code fence/],
    ["curl -i", `HTTP/2 200\r\ncontent-type: application/json\r\n\r\n${text(card())}`, /curl -i/],
    ["curl -v", `* Trying ::1\n> GET / HTTP/1.1\n< HTTP/1.1 200 OK\n${text(card())}`, /curl -s/],
    ["a pasted command", `$ cat card.json\n${text(card())}`, /prompt/],
    ["a log line", `[INFO] Starting\n${text(card())}`, /log line/],
    ["Python", '"""Tides."""\n# The card\nfrom a2a.types import AgentCard\n', /Python code.*\.py file/],
    ["a Python assignment", 'card = AgentCard(\n    name="Tides",\n)\n', /Python code/],
    ["a printed dict", "{'name': 'Tides'}\n", /json\.dumps/],
    ["a printed model", "additional_interfaces=None name='Tides'\n", /model_dump_json/],
    ["a printed message", 'name: "Tides"\nskills {\n  id: "tides"\n}\n', /MessageToJson/],
    ["TypeScript", '// The card\nimport type { AgentCard } from "@a2a-js/sdk";\n', /TypeScript code/],
    ["Go", 'package main\n\nimport "fmt"\n', /Go code/],
    ["Java", "package tides;\n", /Java code/],
    ["C#", "using A2A;\n", /C# code/],
    ["YAML", "name: Tides\n", /YAML/],
    ["a comment before the card", `// Tides\n${text(card())}`, /no comments/],
    ["text that is cut short", text(card()).slice(0, -3), /cut short/],
    ["two values", text(card()) + text(card()), /more text follows/],
    ["Latin-1", Buffer.from(text(card({ name: "Marée" })), "latin1"), /not UTF-8/],
    ["UTF-16 with a byte order mark", Buffer.from(`\uFEFF${text(card())}`, "utf16le"), /not UTF-8/],
    ["UTF-16 without one", Buffer.from(text(card()), "utf16le"), /not UTF-8/],
    ["one byte over 1 MiB", ofSize(2 ** 20 + 1), /1 MiB/],
    ["65 levels", withRaw(nested(64)), /64 levels/],
    ["100,000 levels", nested(100_000), /64 levels/],
  ])("names %s as the one cause, and fixes nothing", (_, source, cause) => {
    expect(findingsIn(source)).toMatchObject([{ rule: "valid-json", fixable: false }]);
    expect(findingsIn(source)[0].message).toMatch(cause);
    expect(fixedText(source)).toBe(source);
  });

  it.each([
    ["exactly 1 MiB", ofSize(2 ** 20)],
    ["64 levels", withRaw(nested(63))],
    ["a byte order mark", `\uFEFF${text(card())}`],
    ["escaped quotes and backslashes", withRaw(String.raw`["\\", "\"", "\\\""]`)],
  ])("accepts %s", (_, source) => expect(rulesIn(source)).toEqual([]));

  it("removes trailing commas, and then goes on to the card's other faults", () => {
    const source = text(card({ defaultInputModes: ["text"] })).replace('"text"', '"text",');
    expect(marksIn(source)).toEqual(["valid-json ,"]);
    expect(fixedText(source)).toBe(text(card()));
  });
});

describe("no-duplicate-keys", () => {
  const twice = text(v03()).replace('"version": "1.0.0"', '"version": "0.9.0", "\\u0076ersion": "1.0.0"');

  it("sees through escapes, and offers either value", () => {
    expect(marksIn(twice)).toContain('no-duplicate-keys "\\u0076ersion"');
    expect(suggested(twice, "no-duplicate-keys").map(({ version }) => version)).toEqual(["1.0.0", "0.9.0"]);
  });

  it("withholds every fix", () => expect(fixedText(twice)).toBe(twice));

  it("counts __proto__ as a key like any other", () => {
    expect(rulesIn(withRaw('{ "__proto__": 1, "__proto__": 2 }'))).toEqual(["no-duplicate-keys"]);
  });
});

describe("is-agent-card", () => {
  it.each([
    [{}, /empty object/],
    [[card()], /a list/],
    ["null", /null/],
    [{ agentCard: card() }, /wrapped in "agentCard"/],
    [{ type: "https://example.com/eip-8004#registration-v1", name: "A" }, /ERC-8004/],
    [{ name: "A", url: "http://localhost", capabilities: ["search"] }, /manifest of another kind/],
  ])("says what %j looks like, and nothing else", (value, looks) => {
    expect(rulesIn(value)).toEqual(["is-agent-card"]);
    expect(findingsIn(value)[0].message).toMatch(looks);
  });

  it.each([
    { default_input_modes: [] },
    { capabilities: { streaming: true } },
    { url: "https://example.com", skills: [{}] },
  ])("takes %j for a card", (value) => expect(rulesIn(value)).toContain("required-fields"));
});

describe("positions", () => {
  const faulty = card({ name: "🌊 Tides", defaultInputModes: ["words"] });

  it.each([
    ["CRLF", text(faulty).replaceAll("\n", "\r\n")],
    ["tabs", text(faulty, "\t")],
    ["one line", JSON.stringify(faulty)],
  ])("count UTF-16 units in a file with %s", (_, source) => {
    expect(marksIn(source)).toEqual(['media-type "words"']);
  });

  it("do not count a byte order mark", () => {
    const source = JSON.stringify(faulty);
    expect(findingsIn(`\uFEFF${source}`)).toEqual(findingsIn(source));
  });
});

it("keeps card text from becoming a terminal or workflow command in a message", () => {
  const [{ message }] = findingsIn(card({ defaultInputModes: [`##[error]\n::x ${"y".repeat(500)}`] }));
  expect(message).toContain(String.raw`"##\u005berror]\n::x yyy`);
  expect(message.length).toBeLessThan(250);
});
