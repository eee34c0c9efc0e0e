// What the rest of a program means for a card's findings and fixes.
import { describe, expect, test } from "vitest";
import { edit } from "../code/harness.js";
import { cardsIn, DICT, findingsIn, fixedText, SDK_0, SDK_1 } from "./support.js";

const rulesIn = (text, options) => findingsIn(text, options).map(({ rule }) => rule);
const URL = `"https://tides.example.com"`;

test.each([
  'print(f"{title:=^40} {count:=+010d}")',
  "def total():\r\n    return (1 +\r\n2)",
  "type Items[T = int] = list[T]\ndef first[T: str = str](items): pass",
])("reads Python that the grammar refuses: %j", (code) => {
  expect(rulesIn(`${code}\n${edit(SDK_1, "JSONRPC", "jsonrpc")}`)).toEqual(["binding-case"]);
});

test.each([
  ["a line break in a string", edit(SDK_1, "tide times", "tide\ntimes")],
  ["a long last comment", `${SDK_1}def (\n${"#".repeat(300_000)}${":=".repeat(300_000)}`],
  ["a long open string", `${SDK_1}def ('${"\\'".repeat(20_000)}`],
])("still refuses Python with %s", (_, text) => expect(rulesIn(text)).toEqual(["valid-source"]));

test("reports a dict that lacks only its name", () => {
  expect(rulesIn(edit(DICT, `"name": "Tide Agent",`, ""))).toEqual(["required-fields"]);
});

describe("a blank URL", () => {
  const text = edit(SDK_0, 'f"https://{host}/a2a"', '""');
  const modifier = `from a2a.server.apps import A2AStarletteApplication
def fill(served): served.url = url
A2AStarletteApplication(build(host), card_modifier=fill)`;

  test.each([
    ['served = build(host).model_copy(update={"url": url})', {}],
    [modifier, {}],
    ["", { "main.py": "from server import build\ncard = build(host)\ncard.url = url" }],
  ])("is no error where other code fills it in (%#)", (after, files) => {
    expect(rulesIn(text + after, { files })).toEqual([]);
  });

  test.each([
    ["only mentions it", 'note = "**Tides**, see...the url"', {}],
    ["sets a URL of its own", "", { "db.py": "from server import build\nself.url = url" }],
    ["does not import the card", "", { "db.py": "# The server's\nrequest.url = url" }],
    ["spreads its arguments", 'run(app, **options, port=1)\nprint("url")', {}],
    ["signs the card", "from a2a.utils.signing import create_agent_card_signer as s\ns(key)(build(host))", {}],
  ])("is an error beside code that %s", (_, after, files) => {
    expect(rulesIn(text + after, { files })).toEqual(["interface-url"]);
  });
});

test.each([
  ['print(CARD["url"])', true],
  ['CARD["url"] = public_url', false],
  ['print({**CARD, "url": public_url})', false],
])("a dual card repeats its URL only where no code sets it: %s", (code, isRepeated) => {
  const text = DICT.replace(/"supportedInterfaces".*/, `"url": ${URL}, "protocolVersion": "0.3.0",`);
  const options = { files: { "main.py": `from server import CARD\n${code}` }, config: { target: "dual" } };
  expect(fixedText(text, options).includes("supportedInterfaces")).toBe(isRepeated);
});

test("a list that another file fills is open", () => {
  const text = `from registry import SKILLS\n${edit(SDK_1, "[skill]", "SKILLS")}`;
  const files = { "registry.py": "SKILLS = []", "plugin.py": "from registry import SKILLS\nSKILLS.append(skill)" };
  expect(cardsIn(text, { files })[0].open).toEqual(["/skills"]);
});

test.each([
  ['BASE = "a"\nfrom local import *', ["/supportedInterfaces/0/url"]],
  ['BASE = "a"\nfrom typing import *', []],
  ['from local import *\nBASE = "a"', []],
])("knows a name unless a later star import may replace it: %j", (head, unknown) => {
  const [card] = cardsIn(`${head}\n${edit(SDK_1, URL, "BASE")}`, { files: { "local.py": 'BASE = "b"' } });
  expect(card.unknown).toEqual(unknown);
});

test("a package's own modules do not hide the standard library or the SDK", () => {
  const files = { "app/__init__.py": "", "app/textwrap.py": "", "app/a2a/types.py": "class AgentCard: pass" };
  const text = `import textwrap\n${edit(SDK_1, '"1.0.0"', 'textwrap.dedent("  1.0.0")')}`;
  expect(cardsIn(text, { files, path: "app/server.py" })).toEqual(cardsIn(SDK_1));
});

test.each([
  [edit(DICT, `"version"`, `"provider": None, "version"`), `print(CARD["provider"])`],
  [edit(DICT, `"version"`, `"provider": None, "version"`), `line = "%(provider)s" % CARD`],
  [edit(DICT, `"version"`, `"provider": None, "version"`), `more = {"provider": owner}\nprint(CARD | more)`],
  [edit(SDK_1, "text/plain", "text"), `Mode = Literal["text", "file"]`],
])("a fix is only a suggestion where other code needs what it would change (%#)", (text, after) => {
  expect(findingsIn(text)).toMatchObject([{ fixable: true }]);
  expect(findingsIn(text + after)).toMatchObject([{ fixable: false, heldBack: { reason: "shared" } }]);
});
