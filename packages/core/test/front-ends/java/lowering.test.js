import { describe, expect, test } from "vitest";
import { cardPathsOf, findingsOf, fixedFiles, rulesOf } from "../analysis/support.js";
import { asOnWindows, cardsIn, PLAIN, SECURE, servedBy, testFindings } from "../class-based/support.js";
import { current, old, PATH } from "./programs.js";

const HTTPS = ["require-https"];
const withUrl = (code, members = "", before = "") => [SECURE, code, "// members", members, "// before", before];

describe("strings", () => {
  test.each([
    [String.raw`"a\tb\u00e9\101\"\\"`, 'a\tbéA"\\'],
    ['"""\n    High \\\n    water  \n      now\n    """', "High water\n  now\n"],
    [`"a" + 'b' + 1`, "ab1"],
    ['String.format("%s is %d%%", "a", 5)', "a is 5%"],
    ['"%s tides".formatted("High")', "High tides"],
    ['String.join(", ", List.of("a", "b"))', "a, b"],
    ['" A ".trim().toLowerCase()', "a"],
  ])("%s", (code, value) => {
    expect(servedBy(current('"Gives tide times."', code)).description).toBe(value);
  });
});

describe("names", () => {
  testFindings(current, {
    "a constant of a nested class": [HTTPS, ...withUrl("Hosts.MAIN", `interface Hosts { String MAIN = ${PLAIN}; }`)],
    "a local that hides a field": [[], ...withUrl("url", `static String url = ${PLAIN};`, `String url = ${SECURE};`)],
    "a local of a block that has ended": [
      HTTPS,
      ...withUrl("url", `static String url = ${PLAIN};`, `{ String url = ${SECURE}; }`),
    ],
    "a method with the name of a local": [
      HTTPS,
      ...withUrl("url()", `static String url() { return ${PLAIN}; }`, "int url = 1;"),
    ],
    "an overload": [
      HTTPS,
      ...withUrl("url(1)", `static String url() { return ${SECURE}; } static String url(int n) { return ${PLAIN}; }`),
    ],
    "a field that is injected": [[], ...withUrl("url", `@Value("\${url}") String url = ${PLAIN};`)],
    "a field with a setter": [
      [],
      ...withUrl("url", `String url = ${PLAIN}; void setUrl(String url) { this.url = url; }`),
    ],
    "a method that is there to be overridden": [[], ...withUrl("url()", `protected String url() { return ${PLAIN}; }`)],
    "a list that a method reference fills": [
      [],
      'List.of("text/plain")',
      "modes",
      "// before",
      "List<String> modes = new ArrayList<>(); configured().forEach(modes::add);",
    ],
    "a string that grows": [[], ...withUrl("url", "", 'String url = "https://"; url += host();')],
    "an array as all of a list": [
      ["media-type"],
      "// members",
      'static final String[] MODES = {"json"};',
      '"text/plain"',
      "MODES",
    ],
    "a list that a loop fills": [
      [],
      'List.of("sea")',
      "tags",
      "// before",
      "var tags = new ArrayList<String>(); for (var t : all()) tags.add(t);",
    ],
    "a map that is filled": [
      HTTPS,
      ...["// more", ".securitySchemes(schemes)", "// before"],
      `Map<String, SecurityScheme> schemes = new HashMap<>(); schemes.put("id", new OpenIdConnectSecurityScheme(${PLAIN}, null));`,
      '.version("1.0.0")',
      '.version("1.0.0").securityRequirements(List.of(new SecurityRequirement(Map.of("id", List.of()))))',
    ],
  });

  const hosts = (header, url) => `${header} public class Hosts { public static final String MAIN = ${url}; }`;

  test.each([
    ["import shared.Hosts;", "Hosts.MAIN"],
    ["import shared.*;", "Hosts.MAIN"],
    ["import static shared.Hosts.MAIN;", "MAIN"],
    ["import static shared.Hosts.*;", "MAIN"],
  ])("%s", (statement, name) => {
    const files = {
      ...current("import java.util.Map;", statement, SECURE, name),
      "lib/shared/Hosts.java": hosts("package shared;", PLAIN),
    };
    expect(findingsOf(files)).toMatchObject([{ rule: "require-https" }]);
  });

  test("a class of the card's own module comes before its namesake in another", () => {
    const card = current(SECURE, "Hosts.MAIN")[PATH];
    const files = {
      "a/tides/Hosts.java": hosts("package tides;", PLAIN),
      "b/tides/Hosts.java": hosts("package tides;", SECURE),
      "b/tides/Tides.java": card,
    };
    expect(servedBy(files).supportedInterfaces[0].url).toBe(JSON.parse(SECURE));
  });

  test("folders lead to a package where the repository cannot be searched", () => {
    const files = {
      ...current("import java.util.Map;", "import shared.Hosts;", SECURE, "Hosts.MAIN"),
      "src/main/java/shared/Hosts.java": hosts("package shared;", PLAIN),
    };
    expect(findingsOf(files, {}, { isRemote: true })).toMatchObject([{ rule: "require-https" }]);
  });

  test("a constant that another builder takes too is not fixed", () => {
    const members = 'static final String MODE = "text"; void call() { Request.builder().accept(MODE).build(); }';
    const files = current("// members", members, '"text/plain"', "MODE");
    expect(rulesOf(files)).toEqual(["media-type"]);
    expect(fixedFiles(files)).toEqual(files);
  });
});

describe("a builder in steps", () => {
  const held = (rest) => [
    "return new",
    "var builder = new",
    `.url(${SECURE})`,
    "",
    "// more\n            .build();",
    `; ${rest}`,
  ];
  const returned = (caller) => [
    "AgentCard card()",
    "AgentCard.Builder base()",
    "// more\n            .build();",
    ";",
    "// members",
    caller,
  ];

  testFindings(old, {
    "a later step": [HTTPS, ...held(`builder.url(${PLAIN}); return builder.build();`)],
    "steps before build": [HTTPS, ...held(`return builder.url(${PLAIN}).build();`)],
    "a step in a branch": [[], ...held(`if (isLocal()) builder.url(${PLAIN}); return builder.build();`)],
    "one that is finished elsewhere": [[], ...returned(""), `.url(${SECURE})`, ""],
    "the steps of its caller": [
      HTTPS,
      ...returned(`AgentCard card() { return base().url(${PLAIN}).build(); }`),
      `.url(${SECURE})`,
      "",
    ],
    "a blank that its caller replaces": [
      [],
      ...returned(`AgentCard card() { return base().url(url()).build(); }`),
      `.url(${SECURE})`,
      '.url("")',
    ],
    "a copy with a change": [
      HTTPS,
      "// members",
      `AgentCard other() { return new AgentCard.Builder(card()).url(${PLAIN}).build(); }`,
    ],
  });
});

describe("cards of no SDK", () => {
  const inClass = (code, rest = "") => ({
    "Tides.java": `import java.util.*; class Tides { Object card() { ${code} } } ${rest}`,
  });
  const FIELDS = {
    name: '"Tides"',
    description: '"Gives tide times."',
    url: PLAIN,
    version: '"1.0.0"',
    defaultInputModes: 'List.of("text/plain")',
  };
  const each = (write) => Object.entries(FIELDS).map(write).join("");
  const upper = (name) => name[0].toUpperCase() + name.slice(1);

  test.each([
    [
      "an own builder",
      inClass(
        `return AgentCard.builder()${each(([key, value]) => `.${key}(${value})`)}.build();`,
        "@Builder class AgentCard {}",
      ),
    ],
    [
      "setters",
      inClass(
        `var card = new lib.AgentCard(); ${each(([key, value]) => `card.set${upper(key)}(${value});`)} return card;`,
      ),
    ],
    [
      "a record",
      inClass(
        `return new AgentCard(${Object.values(FIELDS)});`,
        `record AgentCard(${Object.keys(FIELDS).map((key) => `Object ${key}`)}) {}`,
      ),
    ],
  ])("%s", (_, files) => {
    expect(rulesOf(files)).toEqual(HTTPS);
  });

  test("a map at the well-known route", () => {
    const puts = each(([key, value]) => `card.put("${key}", ${value});`);
    const method = `@GetMapping("/.well-known/agent-card.json") Map<String, Object> card() { var card = new HashMap<String, Object>(); ${puts} return card; }`;
    expect(servedBy({ "Tides.java": `class Tides { ${method} }` })).toMatchObject({
      name: "Tides",
      url: JSON.parse(PLAIN),
    });
  });
});

describe("files", () => {
  testFindings(current, {
    "syntax that the grammar lacks, away from the card": [[], "// members", "void later() { int x = 1 <=> 2; }"],
    "a compact source file": [HTTPS, "public class Tides {", `String URL = ${PLAIN};`, "    }\n}", "}", SECURE, "URL"],
    "a server that serves the card": [
      ["required-fields"],
      ...[
        '.version("1.0.0")',
        "",
        "import java.util.Map;",
        "import org.a2aproject.sdk.transport.JSONRPCHandler;",
        "// members",
      ],
      `JSONRPCHandler handler = new JSONRPCHandler(card(), null);
       @GetMapping("/.well-known/agent-card.json") AgentCard serve() { return handler.getAgentCard(); }`,
    ],
  });

  test("a card that does not parse is reported", () => {
    expect(rulesOf(current('"1.0.0")', '"1.0.0"'))).toEqual(["valid-source"]);
  });

  test("a BOM, CRLF and tabs stay", () => {
    expect(fixedFiles(asOnWindows(current('"text/plain"', '"text"')))).toEqual(asOnWindows(current()));
  });

  test("deep nesting and long chains are safe", () => {
    const members = `int a = ${"(".repeat(5000)}1${")".repeat(5000)}; Object b = x${".y(1)".repeat(5000)};`;
    expect(cardsIn(current("// members", members))).toHaveLength(1);
  });

  test("tests and generated code are not searched", () => {
    const paths = [
      "src/test/java/A.java",
      "src/integrationTest/java/A.java",
      "ATest.java",
      "target/generated-sources/A.java",
      "Latest.java",
    ];
    expect(cardPathsOf(Object.fromEntries(paths.map((path) => [path, current()[PATH]])))).toEqual(["Latest.java"]);
  });
});
