import { describe, expect, test } from "vitest";
import { cardPathsOf, findingsOf, fixedFiles, rulesOf } from "../analysis/support.js";
import { asOnWindows, cardsIn, PLAIN, SECURE, servedBy, testFindings } from "../class-based/support.js";
import { current } from "./programs.js";

const HTTPS = ["require-https"];
const withUrl = (code, after = "", before = "") => [SECURE, code, "// after", after, "// before", before];

describe("strings", () => {
  test.each([
    [String.raw`"a\tb\u00e9\x41\"\\"`, 'a\tbéA"\\'],
    [String.raw`@"a\b ""c"""`, String.raw`a\b "c"`],
    ['@"""a"""', '"a"'],
    ['"""a "b" c"""', 'a "b" c'],
    ['"""\n    High\n      water\n    """', "High\n  water"],
    ['$"{{{1}}} {"a"}\\n"', "{1} a\n"],
    ['$$"""\n  {a} {{1}}\n  b\n  """', "{a} 1\nb"],
    ['string.Format("{1} {0}", "a", 5)', "5 a"],
    ['string.Join(", ", new[] { "a", "b" })', "a, b"],
    ["nameof(Harbour.Tides) + string.Empty", "Tides"],
    [`"a//".TrimEnd('/')`, "a"],
  ])("%s", (code, value) => {
    expect(servedBy(current('"Gives tide times."', code)).description).toBe(value);
  });
});

describe("names", () => {
  testFindings(current, {
    "a local function further down": [HTTPS, ...withUrl("Url()", `string Url() => ${PLAIN};`)],
    "an optional parameter": [HTTPS, ...withUrl("Url()", `string Url(string url = ${PLAIN}) => url;`)],
    "a getter": [HTTPS, ...withUrl("Hosts.Main", `static class Hosts { public static string Main => ${PLAIN}; }`)],
    "a primary constructor": [
      HTTPS,
      ...withUrl(
        "hosts.Main",
        "class Hosts(string url) { public string Main => url; }",
        `var hosts = new Hosts(${PLAIN});`,
      ),
    ],
    "a property that configuration may set": [
      [],
      ...withUrl("new Options().Url", `class Options { public string Url { get; set; } = ${PLAIN}; }`),
    ],
    "an out argument": [[], ...withUrl("url", "", `var url = ${PLAIN}; Read(out url);`)],
    "a default that is assigned": [[], ...withUrl("url", "", `var url = Read(); url ??= ${PLAIN};`)],
    "a spread": [
      ["media-type"],
      "// before",
      'List<string> more = new() { "json" };',
      '"text/plain"',
      '"text/plain", .. more',
    ],
    "a list that is added to without new": [["media-type"], '["text/plain"]', '{ "json" }'],
    "a skill whose type is its variable's": [
      ["required-fields"],
      "// before",
      'AgentSkill skill = new(); skill.Id = "a"; skill.Name = "A"; skill.Tags = ["a"];',
      "Skills = [",
      "Skills = [skill, ",
    ],
  });

  const hosts = `public static class Hosts { public const string Main = ${PLAIN}; }`;

  test.each([
    ["using Harbour.Shared;", "Hosts.Main", {}],
    ["using static Harbour.Shared.Hosts;", "Main", {}],
    ["using H = Harbour.Shared.Hosts;", "H.Main", {}],
    ["", "Hosts.Main", { "GlobalUsings.cs": "global using Harbour.Shared;" }],
  ])("%s %s", (directive, name, more) => {
    const files = {
      ...current("// before", directive, SECURE, name),
      "lib/Any.cs": `namespace Harbour.Shared;\n${hosts}`,
      ...more,
    };
    expect(rulesOf(files)).toEqual(HTTPS);
  });

  const initialiser = /\{[^]*\}/.exec(current(SECURE, "Hosts.Main", 'Version = "1.0.0",', "")["Program.cs"])[0];

  test.each([
    `AgentCard Card() => new() ${initialiser};`,
    `AgentCard AgentCard { get; } = new() ${initialiser};`,
    `async Task<AgentCard?> Card() { return new() ${initialiser}; }`,
    `Task<AgentCard> Card() => Task.FromResult<AgentCard>(new() ${initialiser});`,
    `List<AgentCard> cards = [new() ${initialiser}];`,
  ])("a target-typed card in a namespace within the SDK's: %#", (member) => {
    const files = {
      "Cards.cs": `namespace A2A.Tides { class Cards { ${member} } }`,
      "Hosts.cs": `namespace A2A;\n${hosts}`,
    };
    expect(rulesOf(files).sort()).toEqual(["require-https", "required-fields"]);
  });

  test("a server gets its card from the override of an abstract method", () => {
    const files = current(
      "var card = new",
      "class Tides : Agent { public override AgentCard Card() => new",
      "// after",
      "}",
    );
    const base = `using A2A;
abstract class Agent {
    public abstract AgentCard Card();
    public void Map(WebApplication app) => app.MapWellKnownAgentCard(Card());
}`;
    expect(rulesOf({ "Agent.cs": base })).toEqual(["unchecked-card"]);
    expect(rulesOf({ ...files, "Agent.cs": base })).toEqual([]);
  });

  test("an extension method may complete a card", () => {
    expect(rulesOf(current('Version = "1.0.0",', "", "// after", "card.WithVersion();"))).toEqual([]);
  });

  test("a constant that a far part of a partial class compares is not fixed", () => {
    const files = {
      ...current(
        '"text/plain"',
        "Modes.Text",
        "// after",
        'partial class Modes { public const string Text = "text"; }',
      ),
      "Modes.cs": "partial class Modes {}",
      "far/Modes.cs": "partial class Modes { bool IsText(string mode) => mode == Text; }",
      "far/More.cs": "partial class Modes {}",
    };
    expect(rulesOf(files)).toEqual(["media-type"]);
    expect(fixedFiles(files)).toEqual(files);
  });
});

describe("cards of no SDK", () => {
  testFindings(current, {
    "an own class has no defaults of the SDK": [
      HTTPS,
      'Version = "1.0.0",',
      "",
      SECURE,
      PLAIN,
      "// after",
      "class AgentCard {} class AgentInterface {}",
    ],
    "a new() whose type is not shown": [
      HTTPS,
      "var card = new AgentCard",
      "Host(new()",
      "\n};",
      "\n});",
      SECURE,
      PLAIN,
    ],
  });

  test("an anonymous object at the well-known route", () => {
    const program = `var version = "1.0.0";
      app.MapGet("/.well-known/agent-card.json", () => Results.Json(new { Name = "Tides", version, Skills = new[] { new { Id = "a" } } }));`;
    expect(servedBy({ "Program.cs": program })).toEqual({ name: "Tides", version: "1.0.0", skills: [{ id: "a" }] });
  });

  test("a card that is read at run time is not passed in silence", () => {
    expect(rulesOf({ "Program.cs": "var card = await Cards.Load(); app.MapWellKnownAgentCard(card);" })).toEqual([
      "unchecked-card",
    ]);
  });
});

describe("files", () => {
  testFindings(current, {
    "a region in the card": [["required-fields"], 'Version = "1.0.0",', "#region Rest", "// more", "#endregion"],
    "an #if in the card": [
      [],
      'Version = "1.0.0",',
      '#if DEBUG\nVersion = "0.1.0",\n#else\nVersion = "1.0.0",\n#endif',
    ],
    "syntax that the grammar lacks, away from the card": [[], "// after", "void Later() { var x = 1 <=> 2; }"],
  });

  test("a card that does not parse is reported", () => {
    expect(rulesOf(current('["sea"]', '["sea"'))).toEqual(["valid-source"]);
  });

  test("a finding about a target-typed card marks its new", () => {
    const files = current("var card = new AgentCard", "AgentCard card = new()", 'Version = "1.0.0",', "");
    expect(findingsOf(files)).toMatchObject([{ line: 4, column: 18, endColumn: 21 }]);
  });

  test("a BOM, CRLF and tabs stay", () => {
    expect(fixedFiles(asOnWindows(current('"text/plain"', '"text"')))).toEqual(asOnWindows(current()));
  });

  test("deep nesting and long chains are safe", () => {
    const after = `var a = ${"(".repeat(3000)}1${")".repeat(3000)}; var b = x${".Y(1)".repeat(3000)};`;
    expect(cardsIn(current("// after", after))).toHaveLength(1);
  });

  test("tests and generated code are not searched", () => {
    const paths = ["Tides.Tests/Cards.cs", "CardTests.cs", "obj/Debug/Cards.cs", "Cards.g.cs", "Latest/Cards.cs"];
    expect(cardPathsOf(Object.fromEntries(paths.map((path) => [path, current()["Program.cs"]])))).toEqual([
      "Latest/Cards.cs",
    ]);
  });
});
