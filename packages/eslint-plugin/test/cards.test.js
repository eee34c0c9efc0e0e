import { readFileSync } from "node:fs";
import { join } from "node:path";
import js from "@eslint/js";
import tseslint from "typescript-eslint";
import { describe, expect, it } from "vitest";
import { at, card, iface, signature, skill, text, v03 } from "../../../test/support/cards.js";
import {
  agentCard,
  comparable,
  ESLINT_JSON,
  ESLINTS,
  findingsOf,
  PLUGIN_JSONC,
  runEslint,
} from "../../../test/support/eslint.js";
import { findingsIn, fixedText } from "../../../test/support/findings.js";
import { folderWith } from "../../../test/support/folder.js";

const NAME = "agent-card.json";
const { recommended } = agentCard.configs;

const SETUPS = {
  alone: [recommended],
  "before @eslint/json": [recommended, ESLINT_JSON],
  "after @eslint/json": [ESLINT_JSON, recommended],
  "before eslint-plugin-jsonc": [recommended, ...PLUGIN_JSONC],
  "after eslint-plugin-jsonc": [...PLUGIN_JSONC, recommended],
  "after JavaScript and TypeScript presets": [js.configs.recommended, ...tseslint.configs.recommended, recommended],
  "after a type-checked preset": [...tseslint.configs.strictTypeChecked, recommended],
};

const faulty = v03({ preferredTransport: "jsonrpc", iconUrl: null, capabilities: { push_notifications: true } });
const numbered = (count, build) => Array.from({ length: count }, (_, index) => build(index));

const CARDS = {
  "two spaces": text(faulty),
  "a byte order mark": `\uFEFF${text(faulty)}`,
  CRLF: text(faulty).replaceAll("\n", "\r\n"),
  CR: text(faulty).replaceAll("\n", "\r"),
  tabs: text(faulty, "\t"),
  "one line": JSON.stringify(faulty),
  "space before the card": `\n  ${JSON.stringify(faulty)}`,
  "U+2028 and an emoji in a string": JSON.stringify({ ...faulty, name: "Tide\u2028Agent 🌊" }),
  "braces in a value": text(at({ protocolBinding: "{{value}}" })),
  "a signature": text({ ...faulty, signatures: [signature()] }),
  "a real U+FFFD": text({ ...faulty, name: "Caf\uFFFD" }),
  "a duplicate key": text(faulty).replace("{", `{ "name": "Other",`),
  "no card": "[]",
};

describe.each(ESLINTS)("ESLint $version", ({ ESLint, Linter }) => {
  const linter = new Linter();
  const lint = (source, config = [recommended]) => linter.verify(source, config, NAME);

  function expectAnswerOfCore(source, config = [recommended]) {
    expect(findingsOf(lint(source, config))).toEqual(findingsIn(source).map(comparable));
    expect(linter.verifyAndFix(source, config, NAME).output).toBe(fixedText(source));
  }

  describe.each(Object.entries(SETUPS))("%s", (_, config) => {
    it.each(Object.entries(CARDS))("reports and fixes as core does: %s", (_, source) => {
      expect(findingsIn(source)).not.toEqual([]);
      expectAnswerOfCore(source, config);
    });

    it("has nothing to say about a valid card", () => {
      expect(lint(text(card({ description: "Gives tide times up to 10\u00A0days ahead." })), config)).toEqual([]);
    });

    it("marks exactly the wrong value", () => {
      const source = text(at({ protocolBinding: "jsonrpc" }));
      const [{ line, column, endLine, endColumn }] = lint(source, config);
      expect(endLine).toBe(line);
      expect(source.split("\n")[line - 1].slice(column - 1, endColumn - 1)).toBe(`"jsonrpc"`);
    });

    it("lets no comment switch the check off", () => {
      const messages = lint(`/* eslint-disable */\n${text(card())}`, config);
      expect(messages.some(({ severity }) => severity === 2)).toBe(true);
    });
  });

  it("turns the fixes of a signed card into suggestions", () => {
    const source = text({ ...at({ protocolBinding: "jsonrpc" }), signatures: [signature()] });
    const { fix, suggestions } = lint(source).find(({ ruleId }) => ruleId === "agent-card/binding-case");
    expect(fix).toBeUndefined();
    expect(suggestions).toMatchObject([{ desc: expect.stringContaining("signed again"), fix: { text: `"JSONRPC"` } }]);
  });

  it("removes a trailing comma, and then fixes the card", () => {
    expectAnswerOfCore(text(faulty).replace(/\n\}\n$/, ",\n}\n"));
  });

  it.each([14, 15, 16, 499])("fixes %i neighbours within ESLint's ten passes", (count) => {
    const source = text(
      card({ supportedInterfaces: numbered(count + 1, () => iface({ protocolBinding: "jsonrpc" })) }),
    );
    expect(JSON.parse(fixedText(source)).supportedInterfaces).toEqual([iface()]);
    expectAnswerOfCore(source);
  });

  it("says how many findings it left out, and fixes those too", () => {
    const source = text(card({ supportedInterfaces: numbered(1501, () => iface({ protocolBinding: "jsonrpc" })) }));
    const messages = lint(source, [recommended]);
    expect(messages).toHaveLength(1000);
    expect(messages.at(-1).message).toContain("2001 more findings left out");
    expect(JSON.parse(linter.verifyAndFix(source, [recommended], NAME).output).supportedInterfaces).toEqual([iface()]);
  });

  it("keeps each quick fix small where fixes are many but apart", () => {
    const skills = numbered(40, (index) => skill({ id: `s${index}`, input_modes: ["text/plain"] }));
    const fixes = lint(text(card({ skills }))).flatMap(({ fix }) => fix?.text ?? []);
    expect(fixes).toEqual(numbered(40, () => `"inputModes"`));
  });

  it("gives an error for every half-typed card, and never throws", () => {
    const source = JSON.stringify(faulty);
    const cutShort = numbered(source.length, (index) => source.slice(0, index));
    const withGap = numbered(source.length, (index) => source.slice(0, index) + source.slice(index + 1));
    const unfinished = ["", "null", `""`, "{}", "[]", "[{}]", "tru", "-"].flatMap((value) =>
      Object.keys(faulty).map((key) => JSON.stringify({ ...faulty, [key]: "@" }).replace(`"@"`, value)),
    );
    for (const typed of [...cutShort, ...withGap, ...unfinished]) {
      const messages = lint(typed);
      const expected = findingsIn(typed).map(comparable);
      if (messages[0]?.fatal) expect(expected).toMatchObject([{ rule: "valid-json" }]);
      else expect(findingsOf(messages)).toEqual(expected);
    }
  });

  it.each([
    ["single quotes", text(card()).replace(`"Tide Agent"`, "'Tide Agent'")],
    ["a raw tab in a string", text(card()).replace("Tide Agent", "Tide\tAgent")],
    ["over 1 MiB", text(card({ description: "x".repeat(1024 * 1024) }))],
    ["65 levels", "[".repeat(65) + "]".repeat(65)],
  ])("refuses what only its parser accepts: %s", (_, source) => {
    expect(findingsOf(lint(source))).toMatchObject([{ rule: "valid-json", severity: "error" }]);
    expectAnswerOfCore(source);
  });

  it.each([1000, 100_000])("gives one error for %i levels", (depth) => {
    expect(lint("[".repeat(depth) + "]".repeat(depth))).toMatchObject([{ severity: 2 }]);
  });

  it("names the encoding of a Latin-1 file, and leaves its bytes alone", async () => {
    const bytes = Buffer.from(text({ ...faulty, name: "Café" }), "latin1");
    const folder = folderWith({ [NAME]: bytes });
    const results = await runEslint(ESLint, folder, [recommended], { fix: true });
    expect(results[NAME]).toMatchObject([{ ruleId: "agent-card/valid-json", messageId: "encoding" }]);
    expect(readFileSync(join(folder, NAME))).toEqual(bytes);
  });
});

it("switches off every rule of typescript-eslint that needs types", () => {
  expect(recommended.rules).toMatchObject(tseslint.configs.disableTypeChecked.rules);
});
