import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { at, card, dual, skill, text, v03 } from "../../../test/support/cards.js";
import { folderWith } from "../../../test/support/folder.js";
import { compare, fix, lint } from "../src/index.ts";
import { keyPair, signedOver, trusting } from "../../core/test/signing/support.js";

const TYPO = text(at({ protocolBinding: "jsonrpc" }));
const rulesOf = (findings) => findings.map(({ rule }) => rule);

describe("lint", () => {
  it("gives plain findings, as the JSON report has them", () => {
    expect(lint(text(card()))).toEqual([]);
    expect(lint(TYPO)).toStrictEqual([
      {
        rule: "binding-case",
        severity: "error",
        message: expect.stringContaining('"JSONRPC"'),
        pointer: "/supportedInterfaces/0/protocolBinding",
        line: 7,
        column: 26,
        endLine: 7,
        endColumn: 35,
        fixable: true,
      },
    ]);
  });

  it("takes the config's keys", () => {
    expect(rulesOf(lint(text(v03())))).toContain("no-v03-fields");
    expect(rulesOf(lint(text(v03()), { target: "0.3" }))).not.toContain("no-v03-fields");
    expect(lint(TYPO, { rules: { "binding-case": "warn" }, target: undefined })).toMatchObject([
      { severity: "warning" },
    ]);
  });

  it.each([
    ["dev/a.json", []],
    ["./dev/a.json", []],
    [join(process.cwd(), "dev", "a.json"), []],
    ["prod/a.json", ["binding-case"]],
    [undefined, ["binding-case"]],
  ])("holds ignore entries against the path %s", (path, rules) => {
    const ignore = [{ rule: "binding-case", files: ["dev"], reason: "a test server" }];
    expect(rulesOf(lint(TYPO, { ignore, path }))).toEqual(rules);
  });

  it("takes a key set, or its path", () => {
    const signer = keyPair();
    const { jwks } = trusting(signer);
    for (const keys of [jwks, join(folderWith({ "keys.json": jwks }), "keys.json")]) {
      const rulesWith = (pair) => rulesOf(lint(text(signedOver(["spec"], card(), pair)), { jwks: keys }));
      expect(rulesWith(signer)).toEqual([]);
      expect(rulesWith(keyPair())).toEqual(["signature-verifies"]);
    }
  });
});

describe("fix", () => {
  it("gives the new text, and the findings that remain in it", () => {
    const { text: fixed, findings } = fix(text(v03()));
    expect(JSON.parse(fixed)).toEqual(dual());
    expect(rulesOf(findings)).toEqual(["prefer-v1-interface"]);
    expect(findings).toEqual(lint(fixed));
  });

  it("keeps a byte order mark and CRLF", () => {
    const saved = (source) => `\uFEFF${source.replaceAll("\n", "\r\n")}`;
    expect(fix(saved(TYPO))).toEqual({ text: saved(text(card())), findings: [] });
  });
});

describe("compare", () => {
  const before = text(card({ skills: [skill(), skill({ id: "waves", name: "Waves" })] }));
  const after = text(card({ version: "2.0.0" }));

  it("lists the changes, worst first, at the levels of the options", () => {
    expect(compare(before, before)).toEqual([]);
    expect(compare(before, after)[0]).toMatchObject({ id: "skill-removed", level: "breaking", bump: "major" });
    expect(compare(before, after, { rules: { "skill-removed": "off" } }).map(({ id }) => id)).not.toContain(
      "skill-removed",
    );
  });
});

describe("a parsed card", () => {
  it("gives the results of its text, and is not changed", () => {
    const parsed = JSON.parse(TYPO);
    expect(lint(parsed)).toEqual(lint(TYPO));
    expect(fix(parsed)).toEqual({ card: card(), text: text(card()), findings: [] });
    expect(parsed).toEqual(JSON.parse(TYPO));
    const other = card({ skills: [skill({ id: "waves" })] });
    expect(compare(card(), other)).toEqual(compare(text(card()), text(other)));
    expect(compare(card(), text(card()))).toEqual([]);
  });

  it("is read as a server would send it", () => {
    expect(
      lint({ toJSON: () => card({ iconUrl: undefined, documentationUrl: new URL("https://tides.example.com") }) }),
    ).toEqual([]);
  });

  it.each(["null", "[]", "7"])("that is %s is reported, as its text is", (source) => {
    expect(rulesOf(lint(JSON.parse(source)))).toEqual(["is-agent-card"]);
  });

  it.each([64, 65, 100_000])("with %i levels is judged as its text is", (depth) => {
    const source = `${"[".repeat(depth)}${"]".repeat(depth)}`;
    expect(rulesOf(lint(JSON.parse(source)))).toEqual(rulesOf(lint(source)));
  });
});

it.each(["", "{ not json", "[".repeat(100)])("reports the text %j, and does not throw", (source) => {
  expect(rulesOf(lint(source))).toEqual(["valid-json"]);
  expect(fix(source)).toEqual({ text: source, findings: lint(source) });
  expect(compare(text(card()), source)[0]).toMatchObject({ id: "not-compared", level: "breaking" });
});

describe.each([
  ["lint", lint],
  ["fix", fix],
  ["compare", (source, options) => compare(TYPO, source, options)],
])("%s refuses", (_, call) => {
  it("a mistake in the options", () => {
    expect(() => call(TYPO, { taget: "0.3" })).toThrow('options: unknown key "taget". Did you mean "target"?');
  });

  it("what is neither text nor a parsed card", () => {
    for (const value of [undefined, Buffer.from(TYPO), Promise.resolve(card())]) {
      expect(() => call(value)).toThrow("JSON text or a parsed object");
    }
  });
});
