// What the rest of a program means for a card's findings and fixes.
import { describe, expect, it } from "vitest";
import { edit } from "./harness.js";
import * as js from "./javascript/support.js";
import * as python from "./python/support.js";

const { DICT, SDK_0, SDK_1 } = python;
const rulesOf = (findings) => findings.map(({ rule }) => rule);
const URL = `"https://tides.example.com"`;

it.each([
  'print(f"{title:=^40} {count:=+010d}")',
  "def total():\r\n    return (1 +\r\n2)",
  "type Items[T = int] = list[T]\ndef first[T: str = str](items): pass",
])("reads Python that the grammar refuses: %j", (code) => {
  expect(rulesOf(python.findingsIn(`${code}\n${edit(SDK_1, "JSONRPC", "jsonrpc")}`))).toEqual(["binding-case"]);
});

it("reports a dict that lacks only its name", () => {
  expect(rulesOf(python.findingsIn(edit(DICT, `"name": "Tide Agent",`, "")))).toEqual(["required-fields"]);
});

describe("a blank URL", () => {
  const inPython = edit(SDK_0, 'f"https://{host}/a2a"', '""');
  const inTypeScript = `${js.IMPORT}export const card: AgentCard = ${js.oldObject({ url: `""` })};\n`;

  it.each([
    [python, inPython, 'served = build(host).model_copy(update={"url": url})', {}],
    [python, inPython, "", { "main.py": "from server import build\ncard = build(host)\ncard.url = url" }],
    [js, inTypeScript, "export const cardAt = (url: string) => ({ url: url.trim(), ok: { ...card, url } });", {}],
    [
      js,
      inTypeScript,
      "",
      { "src/api/[[...path]]/route.ts": 'import { card } from "@/card";\nsend({ ...card, url });' },
    ],
    [js, inTypeScript, "", { "src/main.ts": 'import { card } from "./card";\ncard.url = url;' }],
  ])("is an error, unless other code fills it in (%#)", ({ findingsIn }, text, after, files) => {
    expect(rulesOf(findingsIn(`${text}note = "**Tides**, see...the url"`))).toEqual(["interface-url"]);
    expect(findingsIn(text + after, { files })).toEqual([]);
  });
});

it.each([
  ["sets a URL of its own", "", { "db.py": "from server import build\nself.url = url" }],
  ["does not import the card", "", { "db.py": "# The server's\nrequest.url = url" }],
  ["spreads its arguments", 'run(app, **options, port=1)\nprint("url")', {}],
])("reports a blank URL beside code that %s", (_, after, files) => {
  const text = edit(SDK_1, URL, '""') + after;
  expect(rulesOf(python.findingsIn(text, { files }))).toEqual(["interface-url"]);
});

it("moves no blank that another file fills in by its key", () => {
  const text = `export const card = ${js.oldObject({ url: `""` })};`;
  const files = { "src/main.ts": 'import { card } from "./card";\ncard.url = url;' };
  expect(js.fixedText(text, { files, config: { target: "1.0" } })).toBe(text);
});

it.each([
  ["a line break in a string", edit(SDK_1, "tide times", "tide\ntimes")],
  ["a long last comment", `${SDK_1}def (\n${"#".repeat(300_000)}${":=".repeat(300_000)}`],
  ["a long open string", `${SDK_1}def ('${"\\'".repeat(20_000)}`],
])("still refuses Python with %s", (_, text) => {
  expect(rulesOf(python.findingsIn(text))).toEqual(["valid-source"]);
});

it("does not know a list that another file fills", () => {
  const text = `from registry import SKILLS\n${edit(SDK_1, "[skill]", "SKILLS")}`;
  const files = { "registry.py": "SKILLS = []", "plugin.py": "from registry import SKILLS\nSKILLS.append(skill)" };
  expect(python.cardsIn(text, { files })[0].unknown).toEqual(["/skills"]);
});

it.each([
  ['BASE = "a"\nfrom local import *', ["/supportedInterfaces/0/url"]],
  ['from local import *\nBASE = "a"', []],
])("knows a name unless a later star import replaces it: %j", (head, unknown) => {
  const [card] = python.cardsIn(`${head}\n${edit(SDK_1, URL, "BASE")}`, { files: { "local.py": 'BASE = "b"' } });
  expect(card.unknown).toEqual(unknown);
});

describe("a fix is only a suggestion", () => {
  const withText = `const card = ${js.object({ defaultInputModes: `["text"]` })};\n`;
  const withHistory = `const card = ${js.object({ capabilities: "{ stateTransitionHistory: false }" })};\n`;

  it.each([
    [python, edit(DICT, `"version"`, `"provider": None, "version"`), `print(CARD["provider"])`],
    [python, edit(SDK_1, "text/plain", "text"), `Mode = Literal["text", "file"]`],
    [js, withHistory, "console.log(card.capabilities.stateTransitionHistory);"],
    [js, withText, "export const takes = (type) => card.defaultInputModes.includes(type);"],
    [js, withText, `type Mode = "text" | "file";`],
  ])("where other code needs what it would change (%#)", ({ findingsIn }, text, after) => {
    expect(findingsIn(text)).toMatchObject([{ fixable: true }]);
    expect(findingsIn(text + after)).toMatchObject([{ fixable: false, heldBack: { reason: "shared" } }]);
  });
});

it.each([
  ["", "print(build(host).url)", `uses its "url"`],
  ["from a2a.types import TransportProtocol\n", "OTHER = TransportProtocol.grpc", "uses TransportProtocol"],
])("migrates no Python card whose file would still fail (%#)", (before, after, reason) => {
  const findings = python.findingsIn(before + SDK_0 + after, python.requiring(">=1"));
  expect(findings).toMatchObject([{ fixable: false, message: expect.stringContaining(reason) }]);
});
